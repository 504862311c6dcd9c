"""Tries the panel, the buttons and the buzzer, when no `play` has them."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from queue import Empty, SimpleQueue

from PIL import Image

from farkle_pi.announcement import AnnouncementKind
from farkle_pi.devices import gpio
from farkle_pi.devices.panel import open_panel
from farkle_pi.doctor import advice
from farkle_pi.doctor.machine import Machine
from farkle_pi.doctor.results import Result, failed, ok, skipped
from farkle_pi.events import Button
from farkle_pi.faults import Device
from farkle_pi.output.canvas import HEIGHT, MEDIUM, WIDTH, Canvas
from farkle_pi.output.tunes import TUNES
from farkle_pi.settings import LOUDEST, Settings

PUSH_WAIT = 15.0  # seconds for each button

log = logging.getLogger(__name__)


def bordered(text: str) -> Image.Image:
    """The text in a border. The wrong controller shifts the picture, and so cuts the border."""
    canvas = Canvas()
    right, bottom = WIDTH - 1, HEIGHT - 1
    for edge in ((0, 0, right, 0), (0, bottom, right, bottom)):
        canvas.box(*edge)
    for edge in ((0, 0, 0, bottom), (right, 0, right, bottom)):
        canvas.box(*edge)
    canvas.text(text, WIDTH // 2, 37, (MEDIUM,), align=0.5)
    return canvas.image


def check_controls(machine: Machine, settings: Settings) -> Iterator[Result]:
    """Check the panel, which stays lit to ask for each button, then the buttons and the buzzer."""
    show = None

    def write_on_panel(text: str) -> None:
        try:
            if show:
                show(bordered(text), False)
        except Exception:  # The terminal asks as well.
            log.info("The panel did not show a request", exc_info=True)

    panel = ExitStack()
    try:
        show = panel.enter_context(open_panel(settings, machine.bus))
        show(bordered("Farkle Pi"), False)
    except Exception as error:  # Drivers raise all kinds, and the other checks must go on.
        yield advice.device_failed(Device.PANEL, error, settings)
    else:
        found = "It answers"
        if machine.ask:
            found += f". If it shows no words in a whole border, it is not an {settings.panel}"
            found += ": change `panel` in settings.toml"
        yield ok(Device.PANEL, found)
    try:
        yield from _check_buttons(machine, settings, write_on_panel)
    except Exception as error:
        yield advice.device_failed(Device.BUTTONS, error, settings)
    finally:
        try:
            panel.close()
        except Exception:
            log.info("The panel did not close", exc_info=True)
    yield _check_buzzer(machine, settings)


def _check_buttons(
    machine: Machine, settings: Settings, write_on_panel: Callable[[str], None]
) -> Iterator[Result]:
    presses: SimpleQueue[Button] = SimpleQueue()
    held_down = gpio.held_down(settings, machine.pins)
    with gpio.buttons(settings, lambda button, _: presses.put(button), machine.pins):
        for button, pin in gpio.button_pins(settings).items():
            check = Device.of_button(button)
            if button in held_down:
                found = "It is down, though nobody was asked to push it"
                yield failed(check, found, advice.for_button(button, settings))
            elif machine.ask:
                while not presses.empty():  # The last button may have been pushed twice.
                    presses.get()
                write_on_panel(f"Push {button}")
                machine.ask(f"Push {button} now")
                yield _await_push(button, presses, settings)
            else:
                found = f"GPIO {pin} is not held down. To try a push, run the doctor in a terminal"
                yield skipped(check, found)


def _await_push(button: Button, presses: SimpleQueue[Button], settings: Settings) -> Result:
    check = Device.of_button(button)
    pin_of = gpio.button_pins(settings)
    try:
        pushed = presses.get(timeout=PUSH_WAIT)
    except Empty:
        found = f"No push came on GPIO {pin_of[button]} in {PUSH_WAIT:.0f} s"
        return failed(check, found, advice.for_button(button, settings))
    if pushed is button:
        return ok(check, f"Its push came on GPIO {pin_of[button]}")
    swap = f"Move its wire to GPIO {pin_of[button]}, or swap the two pins in settings.toml"
    return failed(check, f"Its push came on GPIO {pin_of[pushed]}, which is {pushed}'s", swap)


def _check_buzzer(machine: Machine, settings: Settings) -> Result:
    try:
        with gpio.buzzer(settings, machine.pins) as play:
            play(TUNES[AnnouncementKind.HOT_DICE], LOUDEST)
    except Exception as error:
        return advice.device_failed(Device.BUZZER, error, settings)
    return ok(
        Device.BUZZER,
        f"Four rising notes went to GPIO {settings.buzzer_pin}. If you heard none, check its "
        "wires, and that it is a passive buzzer",
    )
