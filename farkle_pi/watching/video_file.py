"""Reads a video file's frames with their times, and tells a file that was cut short."""

from collections.abc import Generator, Iterator
from pathlib import Path
from typing import BinaryIO

import cv2

from farkle_pi.support.errors import PictureError
from farkle_pi.vision.net_io import Array

MOST_PIXELS = 36_000_000  # in one frame

# A screen recording makes no frames while nothing moves, so a long gap means a still picture.
STILL_GAP = 0.3  # seconds
REPEAT_EVERY = 1 / 15
LONGEST_REPEAT = 12.0  # By then the watcher has said all that it will.
LAST_FRAME_LASTS = 1.0

_MATROSKA = b"\x1a\x45\xdf\xa3"
_MP4_BOXES = (b"ftyp", b"moov", b"moof", b"mdat", b"wide", b"free")


def video_frames(path: Path) -> Iterator[tuple[float, Array]]:
    """Each frame with its time in seconds. A frame that stays on show is given repeatedly.

    Raises:
        PictureError: The file is no video, or is cut short. The frames before the cut come first.
    """
    if not path.is_file():
        raise PictureError(f"{path}: No such file or directory")
    video = cv2.VideoCapture(str(path.resolve()))
    try:
        video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        pixels = video.get(cv2.CAP_PROP_FRAME_WIDTH) * video.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if pixels > MOST_PIXELS:
            limit = f"{MOST_PIXELS // 10**6} megapixels"
            raise PictureError(f"{path}: a video's frames have {limit} at most")
        rate = video.get(cv2.CAP_PROP_FPS)
        stated_length = video.get(cv2.CAP_PROP_FRAME_COUNT) / rate if rate > 0 else 0
        last_time = yield from _with_gaps_filled(_decoded(video))
    finally:
        video.release()
    if last_time is None:
        raise PictureError(f"{path}: not a video that can be played, or cut short")
    # The stated length is only an estimate: it can count the sound, or frames that were trimmed.
    ends_early = last_time < 0.95 * stated_length - 0.25
    if _is_shorter_than_stated(path) or (ends_early and _ends_in_zeros(path)):
        raise PictureError(f"{path}: cut short after {last_time:.1f} s of {stated_length:.1f} s")


def _decoded(video: cv2.VideoCapture) -> Iterator[tuple[float, Array]]:
    while True:
        has_frame, frame = video.read()
        if not has_frame:
            return
        yield video.get(cv2.CAP_PROP_POS_MSEC) / 1000, frame


def _with_gaps_filled(
    frames: Iterator[tuple[float, Array]],
) -> Generator[tuple[float, Array], None, float | None]:
    """Yield the frames and their repeats, and return the time of the last real frame."""
    previous: tuple[float, Array] | None = None
    has_gaps = False
    for at, frame in frames:
        if previous and at - previous[0] >= STILL_GAP:
            has_gaps = True
            yield from _repeated(*previous, seconds=at - previous[0])
        # OpenCV 4.6 gives the time 0 to a video's last few frames.
        if previous and at <= previous[0]:
            at = previous[0] + REPEAT_EVERY / 2
        previous = (at, frame)
        yield previous
    if previous and has_gaps:
        yield from _repeated(*previous, seconds=LAST_FRAME_LASTS)
    return previous[0] if previous else None


def _repeated(at: float, frame: Array, seconds: float) -> Iterator[tuple[float, Array]]:
    for count in range(1, int(min(seconds, LONGEST_REPEAT) / REPEAT_EVERY)):
        yield at + count * REPEAT_EVERY, frame


def _is_shorter_than_stated(path: Path) -> bool:
    size = path.stat().st_size
    with path.open("rb") as file:
        return _stated_size(file, size) > size


def _ends_in_zeros(path: Path) -> bool:
    """A download reserves its room with zeros, so it has its full size before it is whole."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 1024))
        return not any(file.read())


def _stated_size(file: BinaryIO, size: int) -> int:
    """The bytes that an AVI, Matroska or MP4 file says that it has, or 0 if it does not say."""
    start = file.read(8)
    if start[:4] == b"RIFF":
        return 8 + int.from_bytes(start[4:], "little")
    if start[:4] == _MATROSKA:
        file.seek(4)
        header_size = _matroska_size(file)
        file.seek(header_size + 4, 1)  # The segment, which holds everything, follows the header.
        segment_size = _matroska_size(file)
        return file.tell() + segment_size
    if start[4:] in _MP4_BOXES:
        return _end_of_last_box(file, size)
    return 0


def _matroska_size(file: BinaryIO) -> int:
    """Read a size, whose leading zeros count its bytes. A live recording's is all ones."""
    first = file.read(1)
    length = 9 - int.from_bytes(first).bit_length()
    all_ones = (1 << 7 * length) - 1
    size = int.from_bytes(first + file.read(length - 1)) & all_ones
    return 0 if size == all_ones else size


def _end_of_last_box(file: BinaryIO, size: int) -> int:
    end = 0
    while end < size:
        file.seek(end)
        header = file.read(16)
        box_size = int.from_bytes(header[:4])
        if box_size == 1:  # The size of a box over 4 GB follows its name.
            box_size = int.from_bytes(header[8:])
        if box_size < 8:  # The box runs to the end of the file.
            return 0
        end += box_size
        if end > size and header[4:8] not in _MP4_BOXES:  # Some phones add notes of their own.
            return 0
    return end
