"""Tries the panel with a test picture, which shows whether the settings name the right one."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from PIL import Image, ImageDraw

from farkle_pi.box.panels.drivers import open_panel
from farkle_pi.box.panels.lettering import fitted, font
from farkle_pi.doctor import advice
from farkle_pi.doctor.machine import Machine
from farkle_pi.doctor.results import Result, ok, skipped
from farkle_pi.settings.settings import Settings
from farkle_pi.support.faults import Device

NO_PANEL = skipped(Device.PANEL, 'The settings say panel = "none"')
COLOURS = {"red": "#ff0000", "green": "#00c000", "blue": "#3050ff"}

log = logging.getLogger(__name__)


def bordered(text: str, settings: Settings) -> Image.Image:
    """The text in a border. The wrong controller shifts the picture, and so cuts the border.

    A colour panel also gets each colour's name in that colour, since some swap red and blue.
    """
    width, height = settings.panel_size
    in_colour = settings.has_colour_panel
    picture = Image.new("RGB" if in_colour else "1", (width, height))
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 0, width - 1, height - 1), outline="white", width=3 if in_colour else 1)
    text, size = fitted(text, width * 7 // 8, range(height // 4, 9, -1))
    pen.text((width / 2, height / 2), text, "white", font(size), "mm")
    if in_colour:
        for place, (name, colour) in enumerate(COLOURS.items(), 1):
            pen.text((width * (0.3 * place - 0.1), height * 0.8), name, colour, font(24), "mm")
    return picture


@contextmanager
def lit_panel(
    machine: Machine, settings: Settings
) -> Iterator[tuple[Result, Callable[[str], None]]]:
    """Give the panel's result, and a function that writes on it. That function never fails."""
    show = None

    def write(text: str) -> None:
        try:
            if show:
                show(bordered(text, settings), False)
        except Exception:  # The terminal has the same words.
            log.info("The panel did not show a request", exc_info=True)

    opened = ExitStack()
    try:
        try:
            show = opened.enter_context(open_panel(settings, machine.bus, machine.gpio))
            show(bordered("Farkle Pi", settings), False)
        except Exception as error:  # Drivers raise all kinds, and the other checks must go on.
            result = advice.device_failed(Device.PANEL, error, settings)
        else:
            result = _judge_picture(machine, settings)
        yield result, write
    finally:
        try:
            opened.close()
        except Exception:
            log.info("The panel did not close", exc_info=True)


def _judge_picture(machine: Machine, settings: Settings) -> Result:
    if not settings.has_panel:
        return NO_PANEL
    if machine.builder:
        question = 'Does the panel show "Farkle Pi" upright, in a whole border'
        question += ", with red in red?" if settings.has_colour_panel else "?"
        return machine.builder.judge(Device.PANEL, question, advice.for_wrong_picture(settings))
    # Nothing comes back over SPI, so a panel that is not there looks the same as one that is.
    found = "It answers" if settings.bus == "i2c" else "A picture was sent to it"
    return ok(Device.PANEL, f"{found}. To check what it shows, run doctor --bench")
