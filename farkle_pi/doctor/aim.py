"""`doctor --aim`: a live view, for aiming the camera."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from PIL import Image

from farkle_pi.box.panels.drivers import open_panel
from farkle_pi.box.panels.painters import painter_for
from farkle_pi.box.panels.viewfinder import viewfinder
from farkle_pi.doctor import advice
from farkle_pi.doctor.examination import require_readable, settings_in
from farkle_pi.doctor.machine import Machine
from farkle_pi.doctor.service import is_playing
from farkle_pi.support.errors import DeviceError, StorageError

log = logging.getLogger(__name__)


def aim(
    machine: Machine,
    folder: Path,
    camera: str | int | None,
    mirror: Callable[[Image.Image], None] | None,
) -> None:
    """Show the camera's view on the panel, and pass it to `mirror`, until interrupted.

    Raises:
        DeviceError: The camera fails or is in use, or there is nowhere to show the view.
        StorageError: The data folder cannot be read.
    """
    try:
        require_readable(folder)
        playing = is_playing(folder)
    except StorageError as error:
        if isinstance(error.__cause__, PermissionError):
            raise StorageError(f"{error}. {advice.LOG_IN_AGAIN}") from error
        raise
    if playing:
        raise DeviceError(
            "The service has the camera. Hold UNDO for the menu, and choose Box > Aim camera. "
            f"Or stop it first: {advice.STOP_SERVICE}"
        )
    settings = settings_in(folder)
    with ExitStack() as devices:
        show = None
        try:
            if machine.pi_model and settings.has_panel:
                show = devices.enter_context(open_panel(settings, machine.bus, machine.gpio))
        except DeviceError:
            if not mirror:
                raise
            log.info("The view is shown only in the terminal", exc_info=True)
        if not (show or mirror):
            raise DeviceError("There is no panel or terminal to show the view on")
        choice = settings.camera if camera is None else camera
        capture = devices.enter_context(machine.camera(choice))
        painter = painter_for(settings)
        while True:
            frame = capture()
            if show:
                show(painter.viewfinder(frame), False)
            if mirror:
                mirror(viewfinder(frame))
