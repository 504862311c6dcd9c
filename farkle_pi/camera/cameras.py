"""Cameras. Each gives BGR frames, and raises DeviceError with the cause when it cannot."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from farkle_pi.camera.calibration import CalibrationFile
from farkle_pi.camera.sources import Source, SourceKind, kind_of, name_of
from farkle_pi.camera.video_camera import VideoFile
from farkle_pi.support.errors import DeviceError
from farkle_pi.support.words import _

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array

Capture: TypeAlias = "Callable[[], Array]"

FRAMES_A_SECOND = 15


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
            from farkle_pi.camera.stream import open_stream  # So does this.

            return open_stream(str(source), FRAMES_A_SECOND)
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

    from farkle_pi.camera.pace import Pace

    video, pace, name = cv2.VideoCapture(source), Pace(FRAMES_A_SECOND), name_of(source)

    def capture() -> "Array":
        """Takes every frame, so that none goes stale in a buffer, but decodes only those needed."""
        grabbed = video.grab()
        while grabbed and pace.early_by:
            grabbed = video.grab()
        decoded, frame = video.retrieve() if grabbed else (False, None)
        if not decoded or frame is None:
            raise DeviceError(_("{camera} sends no frames. Check its cable", camera=name))
        return pace.took(frame)

    try:
        if not video.isOpened():
            raise DeviceError(_("{camera} is missing, or another program has it", camera=name))
        video.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
        video.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        video.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        yield capture
    finally:
        video.release()
