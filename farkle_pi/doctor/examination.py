"""Runs every check, in order."""

import logging
import os
from collections.abc import Generator, Iterator
from pathlib import Path

from msgspec.structs import replace

from farkle_pi.camera.sources import source_from
from farkle_pi.doctor import advice, service
from farkle_pi.doctor.camera import check_camera, why_no_camera
from farkle_pi.doctor.controls import check_controls
from farkle_pi.doctor.machine import NOT_A_PI, Machine
from farkle_pi.doctor.power import check_power
from farkle_pi.doctor.report import without_urls
from farkle_pi.doctor.results import Result, failed, ok, skipped
from farkle_pi.doctor.software import can_read_pictures, check_software
from farkle_pi.doctor.storage import check_storage
from farkle_pi.doctor.voice import check_speaker, check_voice
from farkle_pi.settings.settings import Settings
from farkle_pi.store.settings_store import SETTINGS_FILE, read_settings
from farkle_pi.store.status import Status
from farkle_pi.support.errors import DeviceError, FarkleError, StorageError
from farkle_pi.support.faults import Device

log = logging.getLogger(__name__)


def require_readable(folder: Path) -> None:
    """Make sure that the data folder can be listed, since it shows whether a `play` is running.

    Raises:
        StorageError: It exists, and cannot be listed.
    """
    try:
        with os.scandir(folder):
            pass
    except FileNotFoundError:
        pass  # Nothing has been played yet.
    except OSError as error:
        raise StorageError(f"{folder}: {error.strerror}") from error


def examine(
    machine: Machine, folder: Path, camera: str | int | None, photo: Path
) -> Iterator[Result]:
    """Check the whole box, and yield each result as soon as it is known.

    Args:
        folder: The data folder.
        camera: The camera to try in place of the one in the settings.
        photo: Where to save what the camera sees.

    Raises:
        DeviceError: This is a bench test, and a `play` has the devices.
    """
    for result in _every_check(machine, folder, camera, photo):
        yield result._replace(found=without_urls(result.found))


def _every_check(
    machine: Machine, folder: Path, camera: str | int | None, photo: Path
) -> Iterator[Result]:
    software = list(check_software(machine.pi_model))
    yield from software
    try:
        require_readable(folder)
        playing = service.is_playing(folder)
        if playing and machine.builder:
            raise DeviceError(f"The bench test needs the devices. First run: {advice.STOP_SERVICE}")
        status, jpeg = service.latest_status(folder) if playing else (None, None)
    except StorageError as error:
        yield from _unreadable_folder(error)
    else:
        settings = yield from _check_settings(folder)
        if playing:
            yield from _check_service(status, camera)
        if status or not playing:
            yield from _check_controls(machine, settings, status)
            if machine.builder:
                yield check_speaker(machine.builder, settings)
            if can_read_pictures(software):
                yield from _check_sight(machine, settings, camera, status, jpeg, photo)
            else:
                yield skipped(Device.CAMERA, "It needs the libraries")
        voice_fault = status.faults.get(Device.VOICE) if status else None
        yield check_voice(settings.voice > 0, voice_fault)
        if status:
            yield from service.other_faults(status, settings)
        yield from check_storage(folder)
    yield check_power() if machine.pi_model else skipped("power", NOT_A_PI)


def settings_in(folder: Path) -> Settings:
    """A data folder's settings, with the camera's path taken from that folder as `play` takes it.

    Raises:
        FarkleError: The settings file cannot be read, or is not valid.
    """
    settings = read_settings(folder / SETTINGS_FILE)
    return replace(settings, camera=source_from(settings.camera, folder))


def settings_or_defaults(folder: Path) -> Settings:
    """The settings that the checks go by. `examine` says why if they are the defaults."""
    try:
        return settings_in(folder)
    except FarkleError:
        return Settings()


def _unreadable_folder(error: StorageError) -> Iterator[Result]:
    log.info("The data folder cannot be read", exc_info=error)
    is_forbidden = isinstance(error.__cause__, PermissionError)
    remedy = advice.LOG_IN_AGAIN if is_forbidden else "Name the data folder with --data-dir"
    yield failed(Device.STORAGE, str(error), remedy)
    yield skipped("devices", "A running service may have them, so none was tried")


def _check_settings(folder: Path) -> Generator[Result, None, Settings]:
    path = folder / SETTINGS_FILE
    try:
        settings = settings_in(folder)
    except FarkleError as error:
        log.info("The settings cannot be read", exc_info=True)
        remedy = "Mend or remove that line. Until then, the doctor goes by the defaults"
        yield failed("settings", str(error), remedy)
        return Settings()
    yield ok("settings", str(path) if path.exists() else f"The defaults, as there is no {path}")
    return settings


def _check_service(status: Status | None, camera: str | int | None) -> Iterator[Result]:
    if not status:
        remedy = f"Look at {advice.SERVICE_LOG}, and then: sudo systemctl restart farkle-pi"
        yield failed("service", "It runs, but has left no fresh status", remedy)
        yield skipped("devices", "The service has them, so none was tried", advice.STOP_SERVICE)
        return
    found = "It runs, so the devices are as it reports them"
    if camera is not None:
        found += ", and --camera is not used"
    yield ok("service", found)


def _check_sight(
    machine: Machine,
    settings: Settings,
    camera: str | int | None,
    status: Status | None,
    jpeg: bytes | None,
    photo: Path,
) -> Iterator[Result]:
    from farkle_pi.doctor.picture import check_picture, check_weights  # These load OpenCV.

    reader = yield from check_weights(settings.weights)
    builder = machine.builder
    throw_was_skipped = False
    if builder and not why_no_camera(machine, settings, camera):
        throw_was_skipped = not builder.is_ready("Throw six dice, take your hand away")
    if status:
        frame = yield from service.reported_camera(status, jpeg, settings, machine.pi_model)
    else:
        frame = yield from check_camera(machine, settings, camera)
    reading = yield from check_picture(frame, reader, settings.outline, photo)
    if not builder:
        return
    if throw_was_skipped or reading is None:
        yield skipped("throw", "It was skipped" if throw_was_skipped else "It needs a picture")
    elif not reading.dice:
        yield failed("throw", "No dice were seen", advice.CHECK_THE_THROW)
    else:
        faces = " ".join(map(str, reading.faces))
        yield builder.judge("throw", f"Did you throw {faces}?", advice.CHECK_THE_THROW)


def _check_controls(
    machine: Machine, settings: Settings, status: Status | None
) -> Iterator[Result]:
    if not machine.pi_model:
        for device in (Device.PANEL, Device.BUTTONS, Device.BUZZER):
            yield skipped(device, NOT_A_PI)
    elif status:
        yield from service.reported_controls(status, settings)
    else:
        yield from check_controls(machine, settings)
