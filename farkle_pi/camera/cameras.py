"""Cameras. Each gives BGR frames, and raises DeviceError with the cause when it cannot."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from farkle_pi.camera.calibration import CalibrationFile
from farkle_pi.camera.sources import (
    STREAM_SCHEMES,
    Source,
    SourceKind,
    kind_of,
    name_of,
)
from farkle_pi.camera.video_camera import VideoFile
from farkle_pi.support.errors import DeviceError

if TYPE_CHECKING:
    from cv2 import VideoCapture

    from farkle_pi.vision.net_io import Array

Capture: TypeAlias = "Callable[[], Array]"

FRAMES_A_SECOND = 15
STREAM_OPENS_WITHIN = 5.0  # seconds
STREAM_STALLS_AFTER = 2.0


def open_camera(
    source: Source, locked: bool = True, calibration: CalibrationFile | None = None
) -> AbstractContextManager[Capture]:
    """Open a camera, and give a function that waits for its next frame.

    Args:
        locked: Whether the Pi camera holds its exposure and focus. A webcam never does.
        calibration: Where the Pi camera keeps its focus and exposure between starts.

    Raises:
        DeviceError: The camera cannot be opened.
    """
    match kind_of(source):
        case SourceKind.PI:
            from farkle_pi.camera.pi_camera import pi_camera  # It loads OpenCV.

            return pi_camera(FRAMES_A_SECOND, locked, calibration=calibration)
        case SourceKind.WEBCAM:
            return _webcam(source)
        case SourceKind.STREAM:
            return _stream(str(source))
        case SourceKind.VIDEO:
            return nullcontext(VideoFile(Path(str(source)), FRAMES_A_SECOND).capture)
        case SourceKind.PHONE:
            raise DeviceError("A phone sends its pictures only to farkle-pi play")
        case SourceKind.NONE:
            raise DeviceError('The camera is set to "none"')


def ask_permission(source: Source) -> None:
    """Have macOS ask whether a webcam may be used. It can only do so for the main thread."""
    if sys.platform == "darwin" and kind_of(source) is SourceKind.WEBCAM:
        import cv2

        cv2.VideoCapture(source).release()


@contextmanager
def _webcam(source: Source) -> Iterator[Capture]:
    import cv2

    video = cv2.VideoCapture(source)
    try:
        if not video.isOpened():
            raise DeviceError(f"{name_of(source)} is missing, or another program has it")
        video.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
        video.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        video.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        yield _fresh_frames(video, f"{name_of(source)} sends no frames. Check its cable")
    finally:
        video.release()


@contextmanager
def _stream(url: str) -> Iterator[Capture]:
    import cv2

    if url.partition("://")[0] not in STREAM_SCHEMES:
        raise DeviceError("A camera's URL starts with http://, https:// or rtsp://")
    limits = [
        *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, round(1000 * STREAM_OPENS_WITHIN)),
        *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(1000 * STREAM_STALLS_AFTER)),
    ]
    video = cv2.VideoCapture(url, cv2.CAP_FFMPEG, limits)
    try:
        if not video.isOpened():
            raise DeviceError(f"{name_of(url)} sends no video. Check its address and password")
        yield _fresh_frames(video, f"{name_of(url)} has stalled")
    finally:
        video.release()


def _fresh_frames(video: "VideoCapture", failure: str) -> Capture:
    """Takes every frame, so that none goes stale in a buffer, but converts only those needed."""
    due = 0.0

    def capture() -> "Array":
        nonlocal due
        grabbed = video.grab()
        while grabbed and time.monotonic() < due:
            grabbed = video.grab()
        due = time.monotonic() + 0.75 / FRAMES_A_SECOND
        decoded, frame = video.retrieve() if grabbed else (False, None)
        if not decoded or frame is None:
            raise DeviceError(failure)
        return frame

    return capture
