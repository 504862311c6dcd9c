"""The camera's thread: turns frames into events, and keeps the latest frame for others to show."""

import threading
import time
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from typing import TYPE_CHECKING, TypeAlias

from farkle_pi.camera.cameras import Capture
from farkle_pi.camera.switch import CameraSwitch
from farkle_pi.events import actions
from farkle_pi.events.camera_events import Blind, Blindness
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
    from farkle_pi.watching.aiming import Aiming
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
        picture_cache: PictureCache | None,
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
        self._watcher: Watcher | None = None
        self._aiming: Aiming | None = None
        self._view: Hashable = None  # Whose frames the watcher has had, and their size.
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
        """The dice of the latest frame that lie inside the outline. Any thread may call this."""
        frame = self.frame
        if frame is None:
            return None
        import numpy as np

        from farkle_pi.vision.dice_only import dice_only_jpeg
        from farkle_pi.watching.outline_mask import OutlineMask

        mask = OutlineMask(self._settings_store.current.outline, frame.shape)
        inside = mask.blanked(mask.crop(frame))
        left, top = mask.origin
        saved = np.zeros_like(frame)
        saved[top : top + inside.shape[0], left : left + inside.shape[1]] = inside
        return dice_only_jpeg(saved, self.read(saved))

    def _lose_sight(self) -> None:
        self.frame = None
        self.sight = Sight()
        if self._watcher:
            self._watcher.resume()

    def _events_in(self, frame: "Array", at: float) -> list[Event]:
        from farkle_pi.watching.aiming import Aiming
        from farkle_pi.watching.outline_fit import is_in_frame
        from farkle_pi.watching.watcher import Watcher

        outline = self._settings_store.current.outline
        # A phone that opens its page again has another name, but it need not have moved.
        sender = self._switch.phone.captured_from if self._switch.is_phone else None
        view = (self._switch.source, sender and sender.angle, frame.shape)
        is_another_camera = self._view is not None and view != self._view
        self._view = view
        if is_another_camera or not self._watcher:
            keep = self._picture_cache.keep if self._picture_cache else None
            self._watcher = Watcher(self.reader(), keep)
            # A camera on a mast does not move, so its outline outlasts a covered lens.
            self._aiming = Aiming() if self._switch.is_phone else None
        seen = self._watcher.feed(at, frame, outline)
        outline_is_lost = bool(outline) and (is_another_camera or not is_in_frame(outline, frame))
        if self._aiming:
            self._aiming.see(at, frame, self._watcher.mask, seen)
            if outline_is_lost:
                self._aiming.lose_outline(at)
            verdict, advice = self._aiming.coach.verdict, self._aiming.advice(at)
            self.sight = Sight(verdict, advice, self._aiming.dice, outline)
            outline_is_lost = self._aiming.outline_is_lost
        break_in_sight = Blind(at, Blindness.NO_PICTURES)
        if outline and outline_is_lost:
            return [break_in_sight, Command(at, actions.DropOutline(lost_outline=outline))]
        return [break_in_sight, *seen] if is_another_camera else [*seen]

    def reader(self) -> "Reader":
        """The one reader, which is loaded on first use. Any thread may use it."""
        from farkle_pi.vision.reader import Reader

        self._reader = self._reader or Reader(self._settings_store.current.weights, self._lessons)
        return self._reader
