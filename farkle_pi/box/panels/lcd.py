"""The colour panels, through luma.lcd. `drivers` opens their bus."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from PIL import Image, ImageEnhance, ImageOps

from farkle_pi.settings.settings import Settings

SOFTWARE_RESET = 0x01
RESET_SECONDS = 0.15
DIM = 0.3  # These panels have no contrast to set, so the picture itself is darkened.


@contextmanager
def lcd(
    settings: Settings, serial: Any, gpio: Any
) -> Iterator[Callable[[Image.Image, bool], None]]:
    """Set the panel up on luma's `serial`, and give a function that shows a picture, dim or not."""
    import luma.lcd.device

    # luma sends no reset of its own, and some boards have no reset pin.
    serial.command(SOFTWARE_RESET)
    time.sleep(RESET_SECONDS)
    backlight: dict[str, object] = {"gpio_LIGHT": settings.backlight_pin, "active_low": False}
    if settings.backlight_pin == "none":
        backlight = {"backlight": lambda on: None}
    width, height = settings.panel_size
    driver = getattr(luma.lcd.device, settings.panel)
    panel = driver(
        serial, width=width, height=height, rotate=settings.quarter_turns, gpio=gpio, **backlight
    )
    panel.cleanup = lambda: None  # luma's exit hook would write to a bus that is closed by then

    def show(picture: Image.Image, dim: bool) -> None:
        picture = ImageOps.pad(picture.convert("RGB"), panel.size)
        panel.display(ImageEnhance.Brightness(picture).enhance(DIM) if dim else picture)

    yield show
    panel.backlight(False)
    panel.hide()
