"""Tries the panel, the buttons and the buzzer, when no `play` has them."""

from collections.abc import Callable, Iterator
from functools import partial
from queue import Empty, SimpleQueue

from farkle_pi.box import gpio
from farkle_pi.box.sound.tunes import TUNES
from farkle_pi.doctor import advice
from farkle_pi.doctor.machine import Machine
from farkle_pi.doctor.panel import lit_panel
from farkle_pi.doctor.results import Result, failed, ok, skipped
from farkle_pi.events.announcement import AnnouncementKind
from farkle_pi.events.button import Button
from farkle_pi.settings.boards import BOARDS
from farkle_pi.settings.settings import LOUDEST, Settings
from farkle_pi.support.faults import Device

PUSH_WAIT = 15.0  # seconds for each button


def check_controls(machine: Machine, settings: Settings) -> Iterator[Result]:
    """Check the panel, which stays lit to ask for each button, then the buttons and the buzzer."""
    with lit_panel(machine, settings) as (result, write_on_panel):
        yield result
        try:
            yield from _check_buttons(machine, settings, write_on_panel)
        except Exception as error:  # Drivers raise all kinds, and the other checks must go on.
            yield advice.device_failed(Device.BUTTONS, error, settings)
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
                marking = BOARDS[settings.board].markings.get(button)
                write_on_panel(f"Push {button}")
                machine.ask(f"Push {button} now ({marking})" if marking else f"Push {button} now")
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
            play_notes = partial(play, TUNES[AnnouncementKind.HOT_DICE], LOUDEST)
            play_notes()
            if machine.builder:
                question = "Did the buzzer play four rising notes?"
                remedy = advice.for_silent_buzzer(settings)
                return machine.builder.judge(Device.BUZZER, question, remedy, again=play_notes)
    except Exception as error:
        return advice.device_failed(Device.BUZZER, error, settings)
    return ok(
        Device.BUZZER,
        f"Four rising notes went to GPIO {settings.buzzer_pin}. If you heard none, check its "
        "wires, and that it is a passive buzzer",
    )
