"""Turns the camera's frames into events, and keeps the latest for others to look at."""

from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from typing import TYPE_CHECKING

from farkle_pi.devices.cameras import Capture
from farkle_pi.events import Event
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.store.settings_store import SettingsStore

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array
    from farkle_pi.vision.watcher import Watcher


class CameraWorker:
    """OpenCV is slow to load, so it is not loaded until the camera has opened."""

    def __init__(
        self,
        settings_store: SettingsStore,
        picture_cache: PictureCache,
        clock: Callable[[], float],
        send: Callable[[Event], None],
    ) -> None:
        self._settings_store, self._picture_cache, self._clock, self._send = (
            settings_store,
            picture_cache,
            clock,
            send,
        )
        self._watcher: Watcher | None = None
        self.frame: Array | None = None
        self.aiming = False

    @contextmanager
    def using(self, camera: Callable[[bool], AbstractContextManager[Capture]]) -> Iterator[Capture]:
        """`camera` is told whether to lock its focus and exposure."""

        def frames() -> Generator["Array", None, None]:
            while True:
                with camera(locked := not self.aiming) as capture:
                    while locked != self.aiming:
                        yield capture()

        try:
            with closing(frames()) as opened:
                yield opened.__next__
        finally:
            self._watcher = self.frame = None

    def _new_watcher(self) -> "Watcher":
        from farkle_pi.vision.pictures import to_jpeg
        from farkle_pi.vision.reader import Reader
        from farkle_pi.vision.watcher import Watcher

        reader = Reader(self._settings_store.current.weights)
        return Watcher(
            reader,
            lambda picture, reading: self._picture_cache.add(
                to_jpeg(picture), tuple(reading.faces)
            ),
        )

    def watch(self, capture: Capture) -> None:
        frame = self.frame = capture()
        watcher = self._watcher = self._watcher or self._new_watcher()
        for event in watcher.feed(self._clock(), frame, self._settings_store.current.outline):
            self._send(event)

    def look_again(self) -> None:
        if watcher := self._watcher:
            watcher.look_again()

    def jpeg(self) -> bytes | None:
        if (frame := self.frame) is None:
            return None
        from farkle_pi.vision.pictures import to_jpeg

        return to_jpeg(frame)
