"""Every check, in order."""

import os
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from farkle_pi.doctor import advice, devices, service
from farkle_pi.doctor.bench import NOT_A_PI, Bench
from farkle_pi.doctor.power import check_power
from farkle_pi.doctor.results import Result, Verdict, failed, ok, skipped
from farkle_pi.doctor.software import check_software
from farkle_pi.doctor.storage import check_storage
from farkle_pi.doctor.voice import check_voice
from farkle_pi.errors import FarkleError, StorageError
from farkle_pi.settings import Settings
from farkle_pi.store.settings_store import SETTINGS_FILE, read_settings
from farkle_pi.store.status import Status

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array


def refuse_closed(folder: Path) -> None:
    """Without a look inside, nothing shows whether the service has the devices."""
    try:
        with os.scandir(folder):
            pass
    except FileNotFoundError:
        pass
    except OSError as error:
        raise StorageError(f"{folder}: {error.strerror}") from error


def examine(bench: Bench, folder: Path, camera: str | int | None, photo: Path) -> Iterator[Result]:
    software = list(check_software(bench.pi))
    yield from software
    can_see = not any(
        result.verdict is Verdict.FAILED and result.found.startswith(("numpy", "OpenCV"))
        for result in software
    )
    try:
        refuse_closed(folder)
        playing = service.is_playing(folder)
        status, jpeg = service.latest(folder) if playing else (None, None)
    except StorageError as error:
        closed = isinstance(error.__cause__, PermissionError)
        remedy = advice.LOG_IN_AGAIN if closed else "Name the data folder with --data-dir"
        yield failed("storage", str(error), remedy)
        yield skipped("devices", "A running service may have them, so none was tried")
    else:
        settings = yield from _settings(folder / SETTINGS_FILE)
        if playing and not status:
            remedy = f"Look at {advice.LOG}, and then: sudo systemctl restart farkle-pi"
            yield failed("service", "It runs, but has left no fresh status", remedy)
            yield skipped("devices", "The service has them, so none was tried", advice.STOP)
        else:
            if status:
                unused = ", and --camera is not used" * (camera is not None)
                yield ok("service", f"It runs, so the devices are as it reports them{unused}")
            if can_see:
                yield from _sight(bench, settings, camera, status, jpeg, photo)
            else:
                yield skipped("camera", "It needs the libraries")
            yield from _controls(bench, settings, status)
        yield check_voice(settings.voice > 0, status.faults.get("voice") if status else None)
        yield from service.other_faults(status, settings) if status else ()
        yield from check_storage(folder)
    yield check_power() if bench.pi else skipped("power", NOT_A_PI)


def _settings(path: Path) -> Generator[Result, None, Settings]:
    try:
        settings = read_settings(path)
    except FarkleError as error:
        remedy = "Mend or remove that line. Until then, the doctor goes by the defaults"
        yield failed("settings", str(error), remedy)
        return Settings()
    yield ok("settings", str(path) if path.exists() else f"The defaults, as there is no {path}")
    return settings


def _sight(
    bench: Bench,
    settings: Settings,
    camera: str | int | None,
    status: Status | None,
    jpeg: bytes | None,
    photo: Path,
) -> Iterator[Result]:
    from farkle_pi.doctor.picture import check_picture, check_weights

    reader = yield from check_weights(settings.weights)
    frame: Array | None = yield from (
        service.reported_camera(status, jpeg, settings, bench.pi)
        if status
        else devices.check_camera(bench, settings, camera)
    )
    yield from check_picture(frame, reader, settings.outline, photo)


def _controls(bench: Bench, settings: Settings, status: Status | None) -> Iterator[Result]:
    if not bench.pi:
        yield from (skipped(name, NOT_A_PI) for name in ("panel", "buttons", "buzzer"))
    elif status:
        yield from service.reported_controls(status, settings)
    else:
        yield from devices.check_controls(bench, settings)
