"""The camera's thread: turns frames into events, and keeps the latest frame for others to show."""

import threading
import time
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from typing import TYPE_CHECKING, TypeAlias

from farkle_pi.camera.cameras import Capture
from farkle_pi.camera.switch import CameraSwitch
from farkle_pi.events import actions
from farkle_pi.events.events import Command, Event
from farkle_pi.events.lessons import Lesson
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.support.errors import ReaderError
from farkle_pi.support.supervisor import IDLE
from farkle_pi.view.sight import Sight

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array
    from farkle_pi.vision.reader import Reader, Reading
    from farkle_pi.watching.phone_watcher import PhoneWatcher
    from farkle_pi.watching.watcher import Watcher

# It gives None when the choice is to have no camera.
NextFrame: TypeAlias = "Callable[[], Array | None]"


class CameraWorker:
    """Watches the tray. OpenCV is slow to load, so that waits until the camera has opened.

    Args:
        switch: Says which source is chosen. With None, the camera never changes.
        reader: With None, one is made with the weights that the settings name.
    """

    def __init__(
        self,
        settings_store: SettingsStore,
        picture_cache: PictureCache,
        clock: Callable[[], float],
        send: Callable[[Event], None],
        switch: CameraSwitch | None = None,
        reader: "Reader | None" = None,
        lessons: Iterable[Lesson] = (),
    ) -> None:
        self._lessons = lessons
        self._settings_store = settings_store
        self._picture_cache = picture_cache
        self._clock = clock
        self._send = send
        self._switch = switch or CameraSwitch()
        self._reader = reader
        self._reader_in_use = threading.Lock()
        self._watcher: Watcher | PhoneWatcher | None = None
        self._view: Hashable = None  # Whose frames the watcher has had, and their size.
        self._outline = settings_store.current.outline
        self.frame: Array | None = None
        self.sight = Sight()
        self.aiming = False

    @property
    def is_off(self) -> bool:
        """Whether the choice is to have no camera."""
        return self._switch.is_off

    @contextmanager
    def using(
        self, camera: Callable[[bool], AbstractContextManager[Capture]]
    ) -> Iterator[NextFrame]:
        """Open the camera, and open it again when another is chosen, or aiming starts or ends.

        Args:
            camera: Opens the camera. It is told whether to lock the focus and the exposure.
        """

        def frames() -> Generator["Array | None", None, None]:
            while True:
                opened_for = (self.aiming, self._switch.source)
                if self._switch.is_off:
                    time.sleep(IDLE)
                    yield None
                    continue
                with camera(not self.aiming) as capture:
                    while opened_for == (self.aiming, self._switch.source):
                        yield capture()

        try:
            with closing(frames()) as opened:
                yield opened.__next__
        finally:
            self._lose_sight()

    def watch(self, next_frame: NextFrame) -> None:
        """Take one frame, and send the events that it brings.

        Raises:
            ReaderError: The camera works, but its frame could not be read.
        """
        frame = next_frame()
        if frame is None:
            self._lose_sight()
            return
        self.frame = frame
        try:
            with self._reader_in_use:
                events = self._events_in(frame, self._clock())
        except Exception as error:
            self._reader = self._watcher = None
            raise ReaderError(f"The dice cannot be read: {error}") from error
        for event in events:
            self._send(event)

    def read(self, picture: "Array") -> "Reading":
        """Read another picture, since a second reader would take much memory. Any thread may."""
        with self._reader_in_use:
            return self.reader().read(picture)

    def look_again(self) -> None:
        """Ask for a still from the next frame. Any thread may call this."""
        watcher = self._watcher
        if watcher:
            watcher.look_again()

    def jpeg(self) -> bytes | None:
        """The whole of the latest frame, to show and never to save. Any thread may call this."""
        frame = self.frame
        if frame is None:
            return None
        from farkle_pi.vision.pictures import to_jpeg

        return to_jpeg(frame)

    def jpeg_to_save(self) -> bytes | None:
        """The latest frame, black outside the outline. Any thread may call this."""
        frame = self.frame
        if frame is None:
            return None
        import numpy as np

        from farkle_pi.vision.pictures import to_jpeg
        from farkle_pi.watching.outline_mask import OutlineMask

        mask = OutlineMask(self._settings_store.current.outline, frame.shape)
        inside = mask.blanked(mask.crop(frame))
        left, top = mask.origin
        saved = np.zeros_like(frame)
        saved[top : top + inside.shape[0], left : left + inside.shape[1]] = inside
        return to_jpeg(saved)

    def _lose_sight(self) -> None:
        self.frame = None
        self.sight = Sight()
        if self._watcher:
            self._watcher.resume()

    def _events_in(self, frame: "Array", at: float) -> list[Event]:
        from farkle_pi.watching.coach import WORDS
        from farkle_pi.watching.outline_fit import is_in_frame
        from farkle_pi.watching.phone_watcher import PhoneWatcher

        outline = self._settings_store.current.outline
        if outline and outline != self._outline:
            self._picture_cache.clear()  # They show more, and a fix or a recording would save them.
        self._outline = outline
        view = (self._switch.standpoint, frame.shape)
        outline_is_lost = bool(outline) and not is_in_frame(outline, frame)
        events: list[Event] = []
        if self._view is not None and view != self._view:
            self._watcher = None
            outline_is_lost = True
            events.append(Command(at, actions.NewView()))
        self._view = view
        watcher = self._watcher = self._watcher or self._new_watcher()
        events += watcher.feed(at, frame, outline)
        if isinstance(watcher, PhoneWatcher):
            verdict = watcher.coach.verdict
            self.sight = Sight(verdict, WORDS[verdict], watcher.dice, outline)
            outline_is_lost = outline_is_lost or watcher.outline_is_lost
        if outline and outline_is_lost:
            events.append(Command(at, actions.NewView(lost_outline=outline)))
        return events

    def _new_watcher(self) -> "Watcher | PhoneWatcher":
        from farkle_pi.watching.phone_watcher import PhoneWatcher
        from farkle_pi.watching.watcher import Watcher

        # A camera on a mast does not move, so its outline outlasts a covered lens.
        kind = PhoneWatcher if self._switch.is_phone else Watcher
        return kind(self.reader(), self._cache_picture)

    def reader(self) -> "Reader":
        """The one reader, which is loaded on first use. Any thread may use it."""
        from farkle_pi.vision.reader import Reader

        self._reader = self._reader or Reader(self._settings_store.current.weights, self._lessons)
        return self._reader

    def _cache_picture(self, picture: "Array", reading: "Reading") -> str:
        from farkle_pi.vision.pictures import to_jpeg

        return self._picture_cache.add(to_jpeg(picture), tuple(reading.faces))
