"""The OLED panel, through luma."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from PIL import Image

from farkle_pi.errors import DeviceError
from farkle_pi.settings import Settings

BRIGHT, DIM = 0xCF, 0x01
NO_OPERATION = 0xE3


def _serial(settings: Settings, bus: Any, gpio: Any) -> Any:
    from luma.core.interface.serial import i2c, spi

    if settings.panel_bus == "i2c":
        return i2c(bus=bus, port=settings.i2c_port, address=settings.i2c_address)
    try:
        return spi(
            spi=bus,
            gpio=gpio,
            port=settings.spi_port,
            device=settings.spi_device,
            gpio_DC=settings.dc_pin,
            gpio_RST=settings.reset_pin,
            reset_hold_time=0.001,
            reset_release_time=0.01,
        )
    except ImportError as error:
        raise DeviceError(
            f"An SPI panel needs python3-spidev and python3-rpi-lgpio ({error})"
        ) from error


@contextmanager
def oled(
    settings: Settings, bus: Any = None, gpio: Any = None
) -> Iterator[Callable[[Image.Image, bool], None]]:
    """Gives a function that shows a picture, dim or not. `bus` and `gpio` replace the Pi's own."""
    import luma.oled.device
    from luma.core.error import Error as LumaError

    serial = None
    try:
        serial = _serial(settings, bus, gpio)
        # Each luma device lives until exit, so none is made until the panel is known to answer.
        serial.command(NO_OPERATION)
        panel = getattr(luma.oled.device, settings.panel)(
            serial, rotate=2 * settings.panel_upside_down
        )
        panel.cleanup = lambda: None  # luma's exit hook would write to a bus that is closed by then

        def show(picture: Image.Image, dim: bool) -> None:
            panel.contrast(DIM if dim else BRIGHT)
            panel.display(picture)

        yield show
        panel.hide()
    except (LumaError, OSError) as error:
        raise DeviceError(
            f"{settings.panel.upper()} on {settings.panel_bus.upper()}: {error}"
        ) from error
    finally:
        with suppress(OSError):
            if serial:
                serial.cleanup()
