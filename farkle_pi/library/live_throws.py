"""Each throw that a camera sees, with no game around it."""

import threading
from collections.abc import AsyncIterator, Generator, Iterable, Iterator
from contextlib import closing, suppress
from itertools import takewhile
from math import dist
from os import PathLike
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Self

from farkle_pi.camera.sources import Source, SourceKind, checked_source, kind_of
from farkle_pi.camera.switch import CameraSwitch
from farkle_pi.events.camera_events import Account, Blind, Die, Motion, Place, Still
from farkle_pi.events.events import Event, Tick
from farkle_pi.library.live_events import live_events, worker_for
from farkle_pi.support.errors import InvalidInputError
from farkle_pi.vision.reader import Reader, Reading
from farkle_pi.watching.size_tracker import new_among
from farkle_pi.watching.video import Playback
from farkle_pi.watching.watcher import LAST_LOOK, Watcher

CLOSES_WITHIN = 5.0  # seconds, for a camera that has stalled
POLLS_EVERY = 0.01


class Throws(Generator[Reading, None, None], AsyncIterator[Reading]):
    """A camera's throws. It is watched on a thread of its own, so they wait for their turn."""

    def __init__(self, source: Source, reader: Reader) -> None:
        self._source, self._reader = source, reader
        self._seen: SimpleQueue[Reading | Exception] = SimpleQueue()
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None

    def _start(self) -> None:
        if self._thread or self._closed.is_set():
            return
        events = _events_from(self._source, self._reader)
        self._thread = threading.Thread(
            target=_watch, args=(events, self._seen, self._closed), name="throws", daemon=True
        )
        self._thread.start()

    def _taken(self, seen: Reading | Exception) -> Reading:
        if isinstance(seen, Exception):
            self._closed.set()
            raise seen
        return seen

    def send(self, value: None) -> Reading:
        """Wait for the next throw."""
        self._start()
        while not self._closed.is_set():
            with suppress(Empty):  # A wait with no end could not be interrupted on Windows.
                return self._taken(self._seen.get(timeout=0.2))
        raise StopIteration

    def throw(self, *error: object) -> Reading:
        """Close the camera, and raise an error, as a generator does."""
        self.close()
        return super().throw(*error)  # type: ignore[call-overload,no-any-return]

    def close(self) -> None:
        """Close the camera."""
        self._closed.set()
        if self._thread:
            self._thread.join(CLOSES_WITHIN)

    def __del__(self) -> None:
        self.close()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Reading:
        import asyncio

        self._start()
        with suppress(StopIteration):
            while not self._closed.is_set():
                with suppress(Empty):
                    return self._taken(self._seen.get_nowait())
                await asyncio.sleep(POLLS_EVERY)  # A cancelled wait then takes no throw with it.
        raise StopAsyncIteration

    async def aclose(self) -> None:
        """Close the camera, and let other tasks run meanwhile."""
        import asyncio

        await asyncio.to_thread(self.close)


def throws(camera: int | str | PathLike[str] = 0, *, reader: Reader | None = None) -> Throws:
    """Give each throw as its dice come to rest. Dice that were lying there already are left out.

    The camera opens when the first throw is asked for, by `for` or `async for`. From then until
    it is closed, none is missed. A video file is read as fast as it can be, to its end.

    Args:
        camera: A webcam's number, a device path, a stream's URL, a video file, "pi" or "phone".
        reader: One with other weights, if the usual ones will not do.

    Raises:
        InvalidInputError: `camera` names no camera, or the file is no video.
        FarkleError: The camera cannot be opened, or stops sending frames.
    """
    source = checked_source(camera)
    if kind_of(source) is SourceKind.NONE:
        raise InvalidInputError('"none" is no camera, so it has no throws')
    return Throws(source, reader or Reader())


def _events_from(source: Source, reader: Reader) -> Generator[Event, None, None]:
    match kind_of(source):
        case SourceKind.PHONE:
            from farkle_pi.library.phone_events import phone_events

            return phone_events(reader)
        case SourceKind.VIDEO:
            frames = Playback(Watcher(reader)).whole(Path(str(source)))
            return (event for shown in frames for event in (*shown.events, Tick(shown.at)))
    switch = CameraSwitch(source)  # It asks for the camera, which only the main thread may do.
    return live_events(worker_for(switch, reader), switch)


def _watch(
    events: Generator[Event, None, None],
    seen: SimpleQueue[Reading | Exception],
    closed: threading.Event,
) -> None:
    end: Exception = StopIteration()
    try:
        with closing(events):
            for reading in throws_among(takewhile(lambda _: not closed.is_set(), events)):
                seen.put(reading)
    except Exception as error:  # It is raised again for the caller, after the throws before it.
        end = error
    seen.put(end)


def throws_among(events: Iterable[Event]) -> Iterator[Reading]:
    """The throws in a watcher's events. An unsure one waits, since a later look may settle it."""
    lying: tuple[Die, ...] | None = None
    waiting: Still | None = None
    is_whole = True  # No die of the waiting throw has rolled out of sight.
    for event in events:
        if isinstance(event, Still):
            account = event.account or Account()
            is_first = lying is None or (event.new_view and not account.rolled)
            revealed = [die for die in event.dice if _is_at(die, account.revealed)]
            lying = event.dice if is_first else (*event.carried(lying or ()), *revealed)
            waiting, is_whole = event, is_whole and not account.lost
        if waiting is None or lying is None:
            continue
        if waiting.sure or isinstance(event, Motion | Blind) or event.at - waiting.at > LAST_LOOK:
            yield from _thrown(lying, waiting, is_whole)
            lying, waiting, is_whole = waiting.dice, None, True
    if waiting and lying is not None:
        yield from _thrown(lying, waiting, is_whole)


def _is_at(die: Die, places: Iterable[Place]) -> bool:
    return any(dist((die.x, die.y), place) < 1 for place in places)


def _thrown(lying: tuple[Die, ...], still: Still, is_whole: bool) -> Iterator[Reading]:
    arrived = new_among(still.dice, lying)
    gone = new_among(lying, still.dice)
    # Dice that show the faces of those that went were only moved, as a keep is moved aside.
    only_moved = sorted(die.face for die in arrived) == sorted(die.face for die in gone)
    if arrived and not only_moved:
        yield Reading(tuple(arrived), still.sure and is_whole, still.reason)
