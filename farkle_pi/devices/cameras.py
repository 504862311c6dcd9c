"""Cameras. Each gives BGR frames, and raises DeviceError with the cause when it cannot."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING, Any, TypeAlias

from farkle_pi.errors import DeviceError

if TYPE_CHECKING:
    from farkle_pi.vision.views import Array

Capture: TypeAlias = "Callable[[], Array]"

FRAMES_A_SECOND = 15
FRAME_WIDTH = 1536
CAPTURE_WAIT = 2.0  # seconds; picamera2 would otherwise wait for ever on a loose cable
CONTINUOUS_FOCUS = 2


def open_camera(choice: str | int) -> AbstractContextManager[Capture]:
    return webcam(choice) if isinstance(choice, int) else pi_camera()


def _full_view(camera: Any) -> Any:
    """Left to choose, picamera2 picks a sensor mode that crops off up to 61% of the view."""
    across, down = (side // 2 for side in camera.sensor_resolution)
    width = min(FRAME_WIDTH, across // 128 * 128)
    controls: dict[str, object] = {"FrameRate": FRAMES_A_SECOND}
    if "AfMode" in camera.camera_controls:
        controls["AfMode"] = CONTINUOUS_FOCUS
    return camera.create_video_configuration(
        main={"size": (width, round(width * down / across / 2) * 2), "format": "RGB888"},  # B, G, R
        sensor={"output_size": (across, down), "bit_depth": 10},
        controls=controls,
        buffer_count=3,
    )


@contextmanager
def pi_camera() -> Iterator[Capture]:
    try:
        from picamera2 import Picamera2
    except ImportError as error:
        raise DeviceError(
            f"picamera2 cannot be loaded ({error}). For a webcam, use --camera 0"
        ) from error
    except ValueError as error:
        raise DeviceError(f"picamera2 does not match the installed numpy ({error})") from error
    if not Picamera2.global_camera_info():
        raise DeviceError("No Pi camera was found. Check its ribbon cable")
    try:
        camera = Picamera2()
    except (RuntimeError, IndexError, OSError) as error:
        raise DeviceError(f"The Pi camera will not open: {error.__cause__ or error}") from error

    def capture() -> "Array":
        try:
            frame: Array = camera.capture_array("main", wait=CAPTURE_WAIT)
        except TimeoutError as error:
            camera.cancel_all_and_flush()  # or else stop() would queue behind the lost capture
            raise DeviceError("The Pi camera sends no frames. Check its ribbon cable") from error
        return frame

    try:
        camera.configure(_full_view(camera))
        camera.start()
        yield capture
    finally:
        try:
            camera.stop()
        finally:
            camera.close()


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
