"""Opens whichever panel the settings name, on its bus, through luma."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from PIL import Image

from farkle_pi.box.panels.lcd import SOFTWARE_RESET, lcd
from farkle_pi.box.panels.oled import oled
from farkle_pi.settings.settings import Settings
from farkle_pi.support.errors import DeviceError

OLED_HERTZ = 8_000_000
LCD_HERTZ = 32_000_000  # A whole colour picture then takes 58 ms, and not 230.
CLOCK_IDLES_HIGH = 3  # an SPI mode

Show = Callable[[Image.Image, bool], None]  # Shows a picture, dimmed or not.

log = logging.getLogger(__name__)


@contextmanager
def open_panel(settings: Settings, bus: Any = None, gpio: Any = None) -> Iterator[Show]:
    """Give a function that shows a picture. With `panel = "none"`, it does nothing.

    Args:
        bus: Replaces the Pi's own I2C or SPI bus.
        gpio: Replaces RPi.GPIO, for the other pins of an SPI panel.

    Raises:
        DeviceError: The panel cannot be opened, or fails later.
    """
    if not settings.bus:
        yield lambda picture, dim: None
        return
    from luma.core.error import Error as LumaError

    serial = None
    try:
        serial = _serial(settings, bus, gpio)
        panel = lcd(settings, serial, gpio) if settings.has_colour_panel else oled(settings, serial)
        with panel as show:
            yield show
    except (LumaError, OSError) as error:
        raise DeviceError(f"{settings.panel.upper()} on {settings.bus.upper()}: {error}") from error
    finally:
        try:
            if serial:
                serial.cleanup()
        except OSError:
            log.debug("The panel's bus did not close", exc_info=True)


def _serial(settings: Settings, bus: Any, gpio: Any) -> Any:
    from luma.core.interface.serial import i2c, spi

    if settings.bus == "i2c":
        return i2c(bus=bus, port=settings.i2c_port, address=settings.i2c_address)
    # Many loose st7789 modules have no chip select, and need this mode. The others accept it.
    may_lack_chip_select = settings.panel == "st7789" and settings.board == "none"
    open_and_reset = partial(
        spi,
        spi=bus,
        gpio=gpio,
        port=settings.spi_port,
        device=settings.spi_device,
        spi_mode=CLOCK_IDLES_HIGH if may_lack_chip_select else None,
        bus_speed_hz=LCD_HERTZ if settings.has_colour_panel else OLED_HERTZ,
        gpio_DC=settings.dc_pin,
        gpio_RST=None if settings.reset_pin == "none" else settings.reset_pin,
        reset_hold_time=0.001,
        reset_release_time=0.01,
    )
    try:
        if may_lack_chip_select:
            # Such a panel takes the clock's first rise to idle for a bit, so a reset must follow.
            first = open_and_reset()
            first.command(SOFTWARE_RESET)
            first.cleanup()
        return open_and_reset()
    except ImportError as error:
        raise DeviceError(
            f"An SPI panel needs python3-spidev and python3-rpi-lgpio ({error})"
        ) from error
