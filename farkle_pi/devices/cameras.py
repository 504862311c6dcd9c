"""Cameras. Each gives BGR frames, and raises DeviceError with the cause when it cannot."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING, TypeAlias

from farkle_pi.errors import DeviceError

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array

Capture: TypeAlias = "Callable[[], Array]"

FRAMES_A_SECOND = 15


def open_camera(choice: str | int, locked: bool = True) -> AbstractContextManager[Capture]:
    """Unless `locked`, the Pi camera keeps adjusting its exposure and focus, as a webcam does."""
    if isinstance(choice, int):
        return webcam(choice)
    from farkle_pi.devices.pi_camera import pi_camera  # which loads OpenCV

    return pi_camera(FRAMES_A_SECOND, locked)


@contextmanager
def webcam(number: int) -> Iterator[Capture]:
    import cv2

    video, due = cv2.VideoCapture(number), 0.0

    def capture() -> "Array":
        nonlocal due
        # Take every frame, so that none goes stale in the driver, but decode only those needed.
        while (grabbed := video.grab()) and time.monotonic() < due:
            pass
        due = time.monotonic() + 0.75 / FRAMES_A_SECOND
        decoded, frame = video.retrieve() if grabbed else (False, None)
        if not decoded or frame is None:
            raise DeviceError(f"Webcam {number} sends no frames. Check its cable")
        return frame

    try:
        if not video.isOpened():
            raise DeviceError(f"Webcam {number} is missing, or another program has it")
        video.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
        video.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        video.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        yield capture
    finally:
        video.release()
