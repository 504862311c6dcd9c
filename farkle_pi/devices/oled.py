"""The OLED panel, through luma."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from PIL import Image

from farkle_pi.errors import DeviceError
from farkle_pi.settings import Settings

BRIGHT, DIM = 0xCF, 0x01
NO_OPERATION, DISPLAY_OFF = 0xE3, 0xAE

log = logging.getLogger(__name__)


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


def _started(settings: Settings, serial: Any) -> tuple[Any, list[int]]:
    """luma's driver, and the set-up that it sent, less the command that blanks the panel."""
    import luma.oled.device

    sent: list[tuple[int, ...]] = []
    send = serial.command

    def noted(*command: int) -> None:
        sent.append(command)
        send(*command)

    serial.command = noted
    try:
        driver = getattr(luma.oled.device, settings.panel)
        panel = driver(serial, rotate=2 if settings.panel_upside_down else 0)
    finally:
        del serial.command
    panel.cleanup = lambda: None  # luma's exit hook would write to a bus that is closed by then
    return panel, [byte for byte in sent[0] if byte != DISPLAY_OFF]


@contextmanager
def oled(
    settings: Settings, bus: Any = None, gpio: Any = None
) -> Iterator[Callable[[Image.Image, bool], None]]:
    """Gives a function that shows a picture, dim or not. `bus` and `gpio` replace the Pi's own.

    A dip in its power leaves a panel dark, though it still answers. So showing the same picture
    again also sets the panel up again.
    """
    from luma.core.error import Error as LumaError

    serial = None
    try:
        serial = _serial(settings, bus, gpio)
        # Each luma device lives until exit, so none is made until the panel is known to answer.
        serial.command(NO_OPERATION)
        panel, set_up = _started(settings, serial)
        last = b""

        def show(picture: Image.Image, dim: bool) -> None:
            nonlocal last
            again = picture.tobytes() == last
            last = picture.tobytes()
            if again:
                panel.command(*set_up)
            panel.contrast(DIM if dim else BRIGHT)
            panel.display(picture)
            if again:
                panel.show()

        yield show
        panel.hide()
    except (LumaError, OSError) as error:
        raise DeviceError(
            f"{settings.panel.upper()} on {settings.panel_bus.upper()}: {error}"
        ) from error
    finally:
        try:
            if serial:
                serial.cleanup()
        except OSError:
            log.debug("The panel's bus did not close", exc_info=True)
