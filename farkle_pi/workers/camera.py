"""The camera's thread: turns frames into events, and keeps the latest frame for others to show."""

from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from typing import TYPE_CHECKING

from farkle_pi.devices.cameras import Capture
from farkle_pi.errors import ReaderError
from farkle_pi.events import Event
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.store.settings_store import SettingsStore

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array
    from farkle_pi.vision.reader import Reading
    from farkle_pi.vision.watcher import Watcher


class CameraWorker:
    """Watches the tray. OpenCV is slow to load, so that waits until the camera has opened."""

    def __init__(
        self,
        settings_store: SettingsStore,
        picture_cache: PictureCache,
        clock: Callable[[], float],
        send: Callable[[Event], None],
    ) -> None:
        self._settings_store = settings_store
        self._picture_cache = picture_cache
        self._clock = clock
        self._send = send
        self._watcher: Watcher | None = None
        self.frame: Array | None = None
        self.aiming = False

    @contextmanager
    def using(self, camera: Callable[[bool], AbstractContextManager[Capture]]) -> Iterator[Capture]:
        """Open the camera, and open it again whenever aiming starts or ends.

        Args:
            camera: Opens the camera. It is told whether to lock the focus and the exposure.
        """

        def frames() -> Generator["Array", None, None]:
            while True:
                opened_for_aiming = self.aiming
                with camera(not opened_for_aiming) as capture:
                    while self.aiming == opened_for_aiming:
                        yield capture()

        try:
            with closing(frames()) as opened:
                yield opened.__next__
        finally:
            self._watcher = None
            self.frame = None

    def watch(self, capture: Capture) -> None:
        """Take one frame, and send the events that it brings.

        Raises:
            ReaderError: The camera works, but its frame could not be read.
        """
        frame = capture()
        self.frame = frame
        try:
            self._watcher = self._watcher or self._new_watcher()
            events = self._watcher.feed(self._clock(), frame, self._settings_store.current.outline)
        except Exception as error:
            raise ReaderError(f"The dice cannot be read: {error}") from error
        for event in events:
            self._send(event)

    def look_again(self) -> None:
        """Ask for a still from the next frame. Any thread may call this."""
        watcher = self._watcher
        if watcher:
            watcher.look_again()

    def jpeg(self) -> bytes | None:
        """The latest frame, if there is one. Any thread may call this."""
        frame = self.frame
        if frame is None:
            return None
        from farkle_pi.vision.pictures import to_jpeg

        return to_jpeg(frame)

    def _new_watcher(self) -> "Watcher":
        from farkle_pi.vision.reader import Reader
        from farkle_pi.vision.watcher import Watcher

        return Watcher(Reader(self._settings_store.current.weights), self._cache_picture)

    def _cache_picture(self, picture: "Array", reading: "Reading") -> str:
        from farkle_pi.vision.pictures import to_jpeg

        return self._picture_cache.add(to_jpeg(picture), tuple(reading.faces))
