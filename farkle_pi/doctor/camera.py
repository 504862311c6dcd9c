"""Opens the camera and takes a frame, when no `play` has it."""

from collections.abc import Generator
from typing import TYPE_CHECKING

from farkle_pi.devices.camera_sources import NONE, PHONE, name_of
from farkle_pi.doctor import advice
from farkle_pi.doctor.machine import NOT_A_PI, Machine
from farkle_pi.doctor.results import Result, ok, skipped
from farkle_pi.faults import Device
from farkle_pi.settings import Settings

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array

WARM_UP_FRAMES = 15  # A webcam needs these to find its exposure.


def check_camera(
    machine: Machine, settings: Settings, asked_for: str | int | None
) -> Generator[Result, None, "Array | None"]:
    """Yield the camera's result, and return its frame. `asked_for` is the `--camera` option."""
    choice = settings.camera if asked_for is None else asked_for
    if choice == "pi" and not (machine.pi_model or asked_for):
        yield skipped(Device.CAMERA, NOT_A_PI, "To check a webcam, use --camera 0")
        return None
    if choice in (PHONE, NONE):
        yield skipped("camera", f'The camera is "{choice}", so there is none here to check')
        return None
    try:
        with machine.camera(choice) as capture:
            for _ in range(WARM_UP_FRAMES):
                frame = capture()
    except Exception as error:  # Drivers raise all kinds, and the other checks must go on.
        yield advice.device_failed(Device.CAMERA, error, settings)
        return None
    name = name_of(choice)
    height, width = frame.shape[:2]
    yield ok(Device.CAMERA, f"{name} gives frames of {width}x{height}")
    return frame
