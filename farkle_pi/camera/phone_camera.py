"""A phone as a camera. Its page posts JPEG frames, and only the newest one is kept."""

import threading
import time
from collections import deque
from collections.abc import Callable
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from PIL import Image

from farkle_pi.support.errors import IllegalMoveError, NotReadyError, PictureError
from farkle_pi.support.words import _

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array

SILENT_AFTER = 1.5  # Seconds without a frame. The page sends at least one a second.
HELD_FOR = 120  # Seconds for which a phone that has gone away keeps its place as the camera.
SHORTEST_SIDE, LONGEST_SIDE = 120, 1920  # pixels
WAITS_AT_MOST = 0.2  # seconds in one call, once the phone is known to be silent

NO_PHONE_YET = _("Waiting for a phone to open the camera page")
HIDDEN = _("The phone is locked, or its camera page is hidden")
SILENT = _("The phone sends no pictures. Check its Wi-Fi")


class CameraTakenError(IllegalMoveError):
    """Another phone is the camera."""


class Sender(NamedTuple):
    """Who sends a frame. When any part of this changes, the view is another one."""

    id: str  # The camera page makes it up.
    angle: int = 0  # of the phone's screen, in degrees


class PhoneCamera:
    """The page's thread calls `receive` and `hide`, and the camera's thread calls `capture`."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._changed = threading.Condition()
        self._sender: Sender | None = None
        self._heard_at = float("-inf")
        self._held_until = float("-inf")
        self._ousted: tuple[str, float] | None = None  # A phone that may come back, and until when.
        self._turned_away = deque[str](maxlen=16)
        self._newest: bytes | None = None
        self._silence = NO_PHONE_YET  # Why no frames come, if none do.
        self.captured_from: Sender | None = None  # The sender of the frame last captured.

    @property
    def is_sending(self) -> bool:
        """Whether a phone has sent a frame just now."""
        return self._clock() - self._heard_at < SILENT_AFTER

    @property
    def has_ever_sent(self) -> bool:
        """Whether any phone has sent a frame since the program started."""
        return self._sender is not None

    def check_is_free_for(self, sender_id: str) -> None:
        """Refuse a second phone.

        One that was refused does not step in by itself while the first is only hidden. One that
        came while the first was away gives way when that comes back.

        Raises:
            CameraTakenError: Another phone is the camera.
        """
        now = self._clock()
        if not self._sender or self._sender.id == sender_id:
            return
        if self._ousted and self._ousted[0] == sender_id and now < self._ousted[1]:
            return
        is_held = self._silence is HIDDEN and now < self._held_until
        if self.is_sending or (is_held and sender_id in self._turned_away):
            if sender_id not in self._turned_away:
                self._turned_away.append(sender_id)
            raise CameraTakenError(_("Another phone is the camera"))

    def receive(self, sender: Sender, jpeg: bytes, takes_over: bool = False) -> None:
        """Take a frame, in place of any that has not been captured yet.

        Args:
            takes_over: Whether somebody has chosen this phone in place of any other.

        Raises:
            CameraTakenError: Another phone is the camera.
            PictureError: It is not a whole JPEG picture of an allowed size.
        """
        _check_frame(jpeg)
        with self._changed:
            if not takes_over:
                self.check_is_free_for(sender.id)
            if self._sender and self._sender.id != sender.id:
                was_away = not (takes_over or self.is_sending)
                self._ousted = (self._sender.id, self._held_until) if was_away else None
            self._sender = sender
            self._held_until = self._clock() + HELD_FOR
            self._newest = jpeg
            self._heard_at = self._clock()
            self._silence = SILENT
            self._changed.notify_all()

    def hide(self, sender_id: str) -> None:
        """Note that a page has stopped sending, so that the game can say so at once."""
        with self._changed:
            if self._sender and self._sender.id == sender_id:
                self._newest = None
                self._heard_at = float("-inf")
                self._silence = HIDDEN
                self._changed.notify_all()

    def capture(self) -> "Array":
        """Wait for the next frame.

        Raises:
            NotReadyError: No phone is sending.
        """
        jpeg = self._next_jpeg()
        import cv2
        import numpy as np

        frame = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
        if frame is None:
            raise NotReadyError(_("The phone sends pictures that cannot be read"))
        return frame

    def _next_jpeg(self) -> bytes:
        with self._changed:
            if not self.is_sending:
                self._changed.wait(WAITS_AT_MOST)
            while self.is_sending and self._newest is None:
                self._changed.wait(WAITS_AT_MOST / 4)
            jpeg = self._newest
            self._newest = None
            if jpeg is None or not self.is_sending:
                raise NotReadyError(self._silence)
            self.captured_from = self._sender
            return jpeg


def _check_frame(jpeg: bytes) -> None:
    """Reads only the header, so that a huge picture in a small file is never decoded."""
    try:
        with Image.open(BytesIO(jpeg), formats=["JPEG"]) as picture:
            size = picture.size
    except (OSError, Image.DecompressionBombError) as error:
        raise PictureError("A frame must be a JPEG picture") from error
    if min(size) < SHORTEST_SIDE or max(size) > LONGEST_SIDE:
        raise PictureError(f"A frame's sides must have {SHORTEST_SIDE} to {LONGEST_SIDE} pixels")
    if not jpeg.endswith(b"\xff\xd9"):
        raise PictureError("The frame is cut short")
