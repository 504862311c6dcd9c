"""A phone as a camera. Its page posts JPEG frames, and only the newest one is kept."""

import threading
import time
from collections.abc import Callable
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from PIL import Image

from farkle_pi.support.errors import IllegalMoveError, NotReadyError, PictureError

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array

SILENT_AFTER = 1.5  # Seconds without a frame. The page sends at least one a second.
SHORTEST_SIDE, LONGEST_SIDE = 120, 1920  # pixels
WAITS_AT_MOST = 0.2  # seconds in one call, once the phone is known to be silent

NO_PHONE_YET = "Waiting for a phone to open the camera page"
HIDDEN = "The phone is locked, or its camera page is hidden"
SILENT = "The phone sends no pictures. Check its Wi-Fi"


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

        Raises:
            IllegalMoveError: Another phone is sending.
        """
        if self._sender and self._sender.id != sender_id and self.is_sending:
            raise IllegalMoveError("Another phone is the camera. Close its page to use this one")

    def receive(self, sender: Sender, jpeg: bytes) -> None:
        """Take a frame, in place of any that has not been captured yet.

        Raises:
            IllegalMoveError: Another phone is sending.
            PictureError: It is not a whole JPEG picture of an allowed size.
        """
        _check_frame(jpeg)
        with self._changed:
            self.check_is_free_for(sender.id)
            self._sender = sender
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
            raise NotReadyError("The phone sends pictures that cannot be read")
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
