"""The 128x64 OLED panels, through luma.oled. `drivers` opens their bus."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from PIL import Image

from farkle_pi.settings.settings import Settings

BRIGHT, DIM = 0xCF, 0x01
NO_OPERATION, DISPLAY_OFF = 0xE3, 0xAE


@contextmanager
def oled(settings: Settings, serial: Any) -> Iterator[Callable[[Image.Image, bool], None]]:
    """Set the panel up on luma's `serial`, and give a function that shows a picture, dim or not.

    A dip in its power leaves a panel dark, though it still answers. So showing the same picture
    again also sets the panel up again.
    """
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
        panel = driver(serial, rotate=settings.quarter_turns)
    finally:
        del serial.command
    panel.cleanup = lambda: None  # luma's exit hook would write to a bus that is closed by then
    return panel, [byte for byte in sent[0] if byte != DISPLAY_OFF]
