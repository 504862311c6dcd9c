"""Reads a video file's frames with their times, and tells a file that was cut short."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from math import atan2, inf, tau
from pathlib import Path
from typing import TYPE_CHECKING

import cv2
import numpy as np

from farkle_pi.support.errors import PictureError
from farkle_pi.vision.net_io import Array

if TYPE_CHECKING:
    from av import VideoFrame
    from av.container import InputContainer
    from av.video.reformatter import VideoReformatter

MOST_PIXELS = 36_000_000  # in one frame
MOST_MISSING = 0.25  # seconds. A whole file's stated length is not exact.
UNCOUNTED = 2**30  # The count of frames in an AVI that was written as a stream.
USUAL_RATE = 30  # frames a second, for a file that gives no times
ROTATIONS = {1: cv2.ROTATE_90_CLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_COUNTERCLOCKWISE}
UNPLAYABLE = "not a video that can be played, or cut short"

# A screen recording makes no frames while nothing moves, so a long gap means a still picture.
STILL_GAP = 0.3  # seconds
REPEAT_EVERY = 1 / 15
LONGEST_REPEAT = 12.0  # By then the watcher has said all that it will.
LAST_FRAME_LASTS = 1.0

log = logging.getLogger(__name__)


def video_frames(path: Path, most_a_second: float = inf) -> Iterator[tuple[float, Array]]:
    """Each frame, upright, with its time in seconds. One that stays on show is given repeatedly.

    Args:
        most_a_second: Frames that come much quicker than this are left out, which saves time.

    Raises:
        PictureError: The file is no video, or is cut short. The frames before the cut come first.
    """
    import av  # It is large, and play with a live camera never needs it.

    if not path.is_file():
        raise PictureError(f"{path}: No such file or directory")
    try:
        with av.open(str(path.resolve()), metadata_errors="replace") as file:
            if not (file.streams.video and file.streams.video[0].codec_context):
                raise PictureError(f"{path}: {UNPLAYABLE}")
            yield from _with_gaps_filled(_pictures(file, path, 0.75 / most_a_second))
    except av.FFmpegError as error:
        raise PictureError(f"{path}: {UNPLAYABLE} ({error.strerror})") from error


def _pictures(
    file: "InputContainer", path: Path, least_gap: float
) -> Iterator[tuple[float, Array]]:
    from av.video.reformatter import VideoReformatter

    converter = VideoReformatter()
    step = 1 / float(file.streams.video[0].guessed_rate or USUAL_RATE)
    at, given_at, start, turns = -step, -inf, 0.0, 0
    for number, frame in enumerate(_frames(file, path)):
        if number == 0:
            start, turns = frame.time or 0.0, _quarter_turns(frame)
        stated = (frame.time or 0.0) - start
        at = stated if stated > at else at + step
        if at - given_at >= least_gap:
            given_at = at
            yield at, as_picture(frame, converter, turns)


def as_picture(frame: "VideoFrame", converter: "VideoReformatter", turns: int = 0) -> Array:
    """A decoded frame as BGR bytes, turned clockwise by so many quarters."""
    picture = converter.reformat(frame, format="bgr24").to_ndarray()
    return cv2.rotate(picture, ROTATIONS[turns]) if turns else np.ascontiguousarray(picture)


def _quarter_turns(frame: "VideoFrame") -> int:
    """How far clockwise the frame is to be turned. A phone stores its frames sideways."""
    matrix = frame.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return 0
    cosine, sine = np.frombuffer(matrix, np.int32)[:2]
    return round(4 * atan2(sine, cosine) / tau) % 4


def _frames(file: "InputContainer", path: Path) -> Iterator["VideoFrame"]:
    """The frames that can be decoded, and then an error if the last ones are missing."""
    from av import FFmpegError

    video = file.streams.video[0]
    video.thread_type = "AUTO"
    ends = defaultdict[int, float](float)  # The time that each stream's packets reach.
    packets = 0  # of video
    decoded_to, damaged, ends_in_mid_packet = -inf, False, False
    for packet in file.demux():
        if packet.size:
            ticks = (packet.pts or packet.dts or 0) + (packet.duration or 0)
            end = float(ticks * (packet.time_base or 0))
            ends[packet.stream.index] = max(end, ends[packet.stream.index])
            ends_in_mid_packet = packet.is_corrupt
        if packet.stream is not video:
            continue
        packets += bool(packet.size)
        if video.codec_context.width * video.codec_context.height > MOST_PIXELS:
            limit = f"{MOST_PIXELS // 10**6} megapixels"
            raise PictureError(f"{path}: a video's frames have {limit} at most")
        try:
            frames = video.decode(packet)
        except FFmpegError as error:
            if not damaged:
                log.warning("%s has damaged frames, which are skipped: %s", path, error.strerror)
            damaged, frames = True, []
        for frame in frames:
            decoded_to = frame.time or 0.0
            yield frame
    if decoded_to == -inf:
        raise PictureError(f"{path}: {UNPLAYABLE}")
    if (
        _seconds_missing(file, packets, ends) > MOST_MISSING
        # A live recording states no length, and stops wherever it is stopped.
        or (ends_in_mid_packet and file.duration)
        # A download has its full size, in zeros, before it is whole.
        or (damaged and decoded_to < ends[video.index] - MOST_MISSING)
    ):
        raise PictureError(f"{path}: cut short after {decoded_to:.1f} s")


def _seconds_missing(file: "InputContainer", packets: int, ends: dict[int, float]) -> float:
    """How far the packets fall short of the length that the file states, if it states one."""
    video = file.streams.video[0]
    if video.frames:  # The count can include frames that were trimmed off, so time decides.
        if packets >= video.frames or video.frames >= UNCOUNTED:
            return 0
        # FFmpeg scales an AVI's duration to the bytes that are there.
        ticks = video.frames if file.format.name == "avi" else video.duration or 0
        return float(((video.start_time or 0) + ticks) * (video.time_base or 0)) - ends[video.index]
    if video.duration and any(sound.bit_rate for sound in file.streams.audio):
        return 0  # FFmpeg has guessed the length from the sound's bit rate.
    return (file.duration or 0) / 1_000_000 - max(ends.values())  # The sound may be the longer.


def _with_gaps_filled(frames: Iterator[tuple[float, Array]]) -> Iterator[tuple[float, Array]]:
    previous: tuple[float, Array] | None = None
    has_gaps = False
    for at, frame in frames:
        if previous and at - previous[0] >= STILL_GAP:
            has_gaps = True
            yield from _repeated(*previous, seconds=at - previous[0])
        previous = (at, frame)
        yield previous
    if previous and has_gaps:
        yield from _repeated(*previous, seconds=LAST_FRAME_LASTS)


def _repeated(at: float, frame: Array, seconds: float) -> Iterator[tuple[float, Array]]:
    for count in range(1, int(min(seconds, LONGEST_REPEAT) / REPEAT_EVERY)):
        yield at + count * REPEAT_EVERY, frame
