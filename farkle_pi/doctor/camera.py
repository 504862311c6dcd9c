"""Opens the camera and takes a frame, when no `play` has it."""

from collections.abc import Generator
from typing import TYPE_CHECKING

from farkle_pi.camera.sources import NONE, PHONE, PI, Source, name_of
from farkle_pi.doctor import advice
from farkle_pi.doctor.machine import NOT_A_PI, Machine
from farkle_pi.doctor.results import Result, ok, skipped
from farkle_pi.settings.settings import Settings
from farkle_pi.support.faults import Device

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array

WARM_UP_FRAMES = 15  # A webcam needs these to find its exposure.


def why_no_camera(machine: Machine, settings: Settings, asked_for: Source | None) -> Result | None:
    """The skipped check, if there is no camera that the doctor could open."""
    choice = settings.camera if asked_for is None else asked_for
    if choice == PI and not (machine.pi_model or asked_for):
        return skipped(Device.CAMERA, NOT_A_PI, "To check a webcam, use --camera 0")
    if choice == PHONE:
        remedy = "To check a phone's picture, run the doctor while a game is running"
        return skipped(Device.CAMERA, "A phone sends its pictures only to play", remedy)
    if choice == NONE:
        return skipped(Device.CAMERA, 'The camera is "none"')
    return None


def check_camera(
    machine: Machine, settings: Settings, asked_for: Source | None
) -> Generator[Result, None, "Array | None"]:
    """Yield the camera's result, and return its frame. `asked_for` is the `--camera` option."""
    not_checked = why_no_camera(machine, settings, asked_for)
    if not_checked:
        yield not_checked
        return None
    choice = settings.camera if asked_for is None else asked_for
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
