"""What a live camera sees, by the same path as in play, but with no game behind it."""

import time
from collections import deque
from collections.abc import Generator
from typing import NamedTuple

from farkle_pi.camera.switch import CameraSwitch
from farkle_pi.camera.worker import CameraWorker
from farkle_pi.events.events import Event, Tick
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.vision.reader import Reader


class Watching(NamedTuple):
    """A camera's worker, and the events that it has yet to hand over."""

    worker: CameraWorker
    seen: deque[Event]


def worker_for(switch: CameraSwitch, reader: Reader) -> Watching:
    """A worker that keeps no pictures, and has no outline."""
    seen: deque[Event] = deque()
    worker = CameraWorker(SettingsStore(), None, time.monotonic, seen.append, switch, reader)
    return Watching(worker, seen)


def live_events(watching: Watching, switch: CameraSwitch) -> Generator[Event, None, None]:
    """Open the camera, and give its events, with a tick for each frame, until it fails."""
    worker, seen = watching
    with worker.using(switch.open) as next_frame:
        while True:
            worker.watch(next_frame)
            while seen:
                yield seen.popleft()
            yield Tick(time.monotonic())
