"""A live view, for aiming the camera."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from PIL import Image

from farkle_pi.devices.oled import oled
from farkle_pi.doctor import advice
from farkle_pi.doctor.bench import Bench
from farkle_pi.doctor.examination import refuse_closed
from farkle_pi.doctor.service import is_playing
from farkle_pi.errors import DeviceError, StorageError
from farkle_pi.output.viewfinder import viewfinder
from farkle_pi.store.settings_store import SETTINGS_FILE, read_settings


def aim(
    bench: Bench,
    folder: Path,
    camera: str | int | None,
    mirror: Callable[[Image.Image], None] | None,
) -> None:
    """Shows the view on the panel, and to `mirror`, until it is interrupted."""
    try:
        refuse_closed(folder)
        playing = is_playing(folder)
    except StorageError as error:
        if isinstance(error.__cause__, PermissionError):
            raise StorageError(f"{error}. {advice.LOG_IN_AGAIN}") from error
        raise
    if playing:
        raise DeviceError(
            "The service has the camera. Hold UNDO for the menu, and choose Box > Aim camera. "
            f"Or stop it first: {advice.STOP}"
        )
    settings = read_settings(folder / SETTINGS_FILE)
    with ExitStack() as devices:
        show = None
        try:
            show = devices.enter_context(oled(settings, bench.bus)) if bench.pi else None
        except DeviceError:
            if not mirror:
                raise
        if not (show or mirror):
            raise DeviceError("There is no panel or terminal to show the view on")
        capture = devices.enter_context(bench.camera(settings.camera if camera is None else camera))
        while True:
            picture = viewfinder(capture())
            if show:
                show(picture, False)
            if mirror:
                mirror(picture)
