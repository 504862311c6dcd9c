"""Learns about the devices from a running `play`, and touches none of them."""

import time
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from farkle_pi.doctor import advice
from farkle_pi.doctor.bench import NOT_A_PI
from farkle_pi.doctor.results import Result, failed, ok, skipped, warning
from farkle_pi.errors import PictureError
from farkle_pi.events import Button
from farkle_pi.settings import Settings
from farkle_pi.store.status import Status, is_locked, read_frame, read_status, runtime_folder

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array

STARTING = 20.0  # seconds; the installer runs the doctor before the camera has opened


def is_playing(folder: Path) -> bool:
    """Raises StorageError if the status may not be read."""
    status = read_status(runtime_folder(folder))
    return is_locked(folder) or bool(status and status.fresh)


def latest(folder: Path) -> tuple[Status | None, bytes | None]:
    """A fresh status and its frame, after a wait if `play` has only just started."""
    runtime, deadline = runtime_folder(folder), time.monotonic() + STARTING
    while True:
        status, late = read_status(runtime), time.monotonic() >= deadline
        if status and status.fresh:
            jpeg = read_frame(runtime)
            if jpeg or "camera" in status.faults or late:
                return status, jpeg
        elif late:
            return None, None
        time.sleep(0.2)


def _fault(device: str, status: Status, settings: Settings) -> Result:
    reason = status.faults[device]
    return failed(device, reason, advice.for_fault(device, reason, settings))


def reported_camera(
    status: Status, jpeg: bytes | None, settings: Settings, pi: str | None
) -> Generator[Result, None, "Array | None"]:
    if "camera" in status.faults:
        no_such = not pi and "picamera2" in status.faults["camera"]
        yield skipped("camera", NOT_A_PI) if no_such else _fault("camera", status, settings)
        return None
    if not jpeg:
        yield warning("camera", "It has given no frame yet", "Run the doctor again in a minute")
        return None
    from farkle_pi.vision.pictures import open_picture

    try:
        frame = open_picture(jpeg, "The service's frame")
    except PictureError as error:
        yield warning("camera", str(error), "Run the doctor again")
        return None
    yield ok("camera", f"The service gets frames of {frame.shape[1]}x{frame.shape[0]}")
    return frame


def reported_controls(status: Status, settings: Settings) -> Iterator[Result]:
    def device(name: str) -> Result:
        if name in status.faults:
            return _fault(name, status, settings)
        return ok(name, "The service reports no fault")

    yield device("panel")
    for button in Button:
        if reason := status.faults.get(f"{button} button"):
            yield failed(f"{button} button", reason, advice.for_button(button, settings))
    if "buttons" in status.faults:
        yield device("buttons")
    else:
        yield skipped("buttons", "The button test needs the service stopped", advice.STOP)
    yield device("buzzer")


def other_faults(status: Status, settings: Settings) -> Iterator[Result]:
    """Those that no other check reports, such as the page's."""
    told = {"camera", "panel", "buttons", "buzzer", "voice", *(f"{b} button" for b in Button)}
    for device in sorted(status.faults.keys() - told):
        yield _fault(device, status, settings)._replace(check=f"service's {device}")
