"""Learns about the devices from the status that a running `play` writes, and touches none."""

import logging
import time
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from farkle_pi.doctor import advice
from farkle_pi.doctor.machine import NOT_A_PI
from farkle_pi.doctor.panel import NO_PANEL
from farkle_pi.doctor.results import Result, failed, ok, skipped, warning
from farkle_pi.events.button import Button
from farkle_pi.settings.settings import Settings
from farkle_pi.store.status import (
    Status,
    ask_for_frame,
    is_locked,
    read_frame,
    read_status,
    runtime_folder,
)
from farkle_pi.support.errors import PictureError
from farkle_pi.support.faults import Device

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array

START_WAIT = 20.0  # seconds; the installer runs the doctor before the camera has opened
HAVE_THEIR_OWN_CHECK = {
    Device.CAMERA,
    Device.READER,
    Device.PANEL,
    Device.BUTTONS,
    Device.BUZZER,
    Device.VOICE,
    *(Device.of_button(button) for button in Button),
}

log = logging.getLogger(__name__)


def is_playing(folder: Path) -> bool:
    """Whether a `play` is running on this data folder.

    Raises:
        StorageError: The status may not be read.
    """
    status = read_status(runtime_folder(folder))
    return is_locked(folder) or bool(status and status.fresh)


def latest_status(folder: Path) -> tuple[Status | None, bytes | None]:
    """A fresh status and its frame as a JPEG, after a wait if `play` has only just started."""
    runtime = runtime_folder(folder)
    deadline = time.monotonic() + START_WAIT
    while True:
        status = read_status(runtime)
        is_late = time.monotonic() >= deadline
        if status and status.fresh:
            jpeg = read_frame(runtime)
            if jpeg or is_late or not status.has_camera or _cannot_see(status):
                return status, jpeg
            ask_for_frame(runtime)
        elif is_late:
            return None, None
        time.sleep(0.2)


def _cannot_see(status: Status) -> bool:
    return any(device.is_needed_to_see_dice and device in status.faults for device in Device)


def _reported(device: Device, status: Status, settings: Settings) -> Result:
    if device not in status.faults:
        return ok(device, "The service reports no fault")
    reason = status.faults[device]
    return failed(device, reason, advice.for_fault(device, reason, settings))


def reported_camera(
    status: Status, jpeg: bytes | None, settings: Settings, pi_model: str | None
) -> Generator[Result, None, "Array | None"]:
    """Yield the results for the service's camera and reader, and return its frame."""
    if Device.CAMERA in status.faults:
        if not pi_model and "picamera2" in status.faults[Device.CAMERA]:
            yield skipped(Device.CAMERA, NOT_A_PI)
        else:
            yield _reported(Device.CAMERA, status, settings)
        return None
    if Device.READER in status.faults:
        yield _reported(Device.READER, status, settings)
        yield skipped(Device.CAMERA, "The service keeps no frame while its reader is down")
        return None
    if not status.has_camera:
        yield skipped(Device.CAMERA, 'The camera is "none"')
        return None
    if not jpeg:
        yield warning(
            Device.CAMERA, "It has given no frame yet", "Run the doctor again in a minute"
        )
        return None
    from farkle_pi.vision.pictures import open_picture

    try:
        frame = open_picture(jpeg, "The service's frame")
    except PictureError as error:
        log.info("The service's frame did not open", exc_info=True)
        yield warning(Device.CAMERA, str(error), "Run the doctor again")
        return None
    height, width = frame.shape[:2]
    yield ok(Device.CAMERA, f"The service gets frames of {width}x{height}")
    return frame


def reported_controls(status: Status, settings: Settings) -> Iterator[Result]:
    """The results for the service's panel, buttons and buzzer."""
    yield _reported(Device.PANEL, status, settings) if settings.has_panel else NO_PANEL
    for button in Button:
        switch = Device.of_button(button)
        if switch in status.faults:
            yield failed(switch, status.faults[switch], advice.for_button(button, settings))
    if Device.BUTTONS in status.faults:
        yield _reported(Device.BUTTONS, status, settings)
    else:
        why = "The button test needs the service stopped"
        yield skipped(Device.BUTTONS, why, advice.STOP_SERVICE)
    yield _reported(Device.BUZZER, status, settings)


def other_faults(status: Status, settings: Settings) -> Iterator[Result]:
    """The service's faults that no other check reports, such as the page's."""
    for name in sorted(status.faults.keys() - HAVE_THEIR_OWN_CHECK):
        reason = status.faults[name]
        is_known = name in list(Device)  # The service may be newer than this doctor.
        remedy = (
            advice.for_fault(Device(name), reason, settings) if is_known else advice.SEE_THE_LOG
        )
        yield failed(f"service's {name}", reason, remedy)
