"""A video file as a camera."""

import logging
import time
from collections.abc import Iterator
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from farkle_pi.support.errors import DeviceError, PictureError

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array

MOST_BEHIND = 0.2  # seconds

log = logging.getLogger(__name__)


def _timed_frames(path: Path, frames_a_second: int) -> Iterator[tuple[float, "Array"]]:
    """A video's frames with their times, after a lead-in, and then its last frame over and over.

    Raises:
        PictureError: The file has no frame that can be read.
    """
    from farkle_pi.watching.video import LEAD_IN
    from farkle_pi.watching.video_file import video_frames

    frames = video_frames(path, frames_a_second)
    start, frame = next(frames)
    for number in range(round(LEAD_IN * frames_a_second)):
        yield number / frames_a_second, frame
    shown_at = LEAD_IN
    try:
        for at, frame in frames:
            shown_at = at + LEAD_IN - start
            yield shown_at, frame
    except PictureError:
        # Starting again would count its throws twice.
        log.warning("The video ends early", exc_info=True)
    while True:
        shown_at += 1 / frames_a_second
        yield shown_at, frame


class VideoFile:
    """Plays a video once, in real time, and then keeps showing its last frame."""

    def __init__(self, path: Path, frames_a_second: int) -> None:
        self._path = path
        self._frames_a_second = frames_a_second
        self._frames: Iterator[tuple[float, Array]] | None = None
        self._began = -inf

    def capture(self) -> "Array":
        """Wait until the next frame is due, and return it.

        Raises:
            DeviceError: The file is missing, or is no video.
        """
        self._frames = self._frames or _timed_frames(self._path, self._frames_a_second)
        try:
            at, frame = next(self._frames)
        except PictureError as error:
            self._frames = None
            raise DeviceError(str(error)) from error
        early_by = self._began + at - time.monotonic()
        if early_by < -MOST_BEHIND:  # A slow machine plays slower, and misses nothing.
            self._began = time.monotonic() - at
        time.sleep(max(0, early_by))
        return frame
