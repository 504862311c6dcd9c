"""Buttons and the buzzer. Each button joins its pin to ground; so does the passive buzzer."""

import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock
from typing import Any

from farkle_pi.errors import DeviceError
from farkle_pi.events import Button
from farkle_pi.screen.tunes import Tune
from farkle_pi.settings import Settings

HOLD = 0.8  # seconds
BOUNCE = 0.02
DUTY = (0, 0.02, 0.1, 0.5)  # at each volume

_opening = Lock()  # gpiozero makes its pin factory on first use, and not safely for two threads


def button_pins(settings: Settings) -> dict[Button, int]:
    return {button: getattr(settings, f"{button.lower()}_pin") for button in Button}


def _open(kind: str, pin: int, pins: Any, **options: object) -> Any:
    with _opening:
        import gpiozero

        warnings.filterwarnings("ignore", category=gpiozero.PinFactoryFallback)
        try:
            return getattr(gpiozero, kind)(pin, pin_factory=pins, **options)
        except gpiozero.BadPinFactory as error:
            raise DeviceError("No GPIO here. On a Pi, install python3-lgpio") from error
        except gpiozero.GPIOZeroError as error:
            raise DeviceError(f"GPIO {pin}: {error}") from error


def _wire(switch: Any, button: Button, pressed: Callable[[Button, bool], None]) -> None:
    if button is Button.BANK:  # it has no hold, so it need not wait for the release
        switch.when_pressed = lambda: pressed(button, False)
        return
    # gpiozero has forgotten a hold by the release, so each push gives one token to spend.
    unspent: list[bool] = []

    def act(held: bool) -> None:
        try:
            unspent.pop()
        except IndexError:
            return
        pressed(button, held)

    switch.when_pressed = lambda: unspent.append(True)
    switch.when_held = lambda: act(True)
    switch.when_released = lambda: act(False)


@contextmanager
def buttons(
    settings: Settings, pressed: Callable[[Button, bool], None], pins: Any = None
) -> Iterator[None]:
    """`pressed` must only queue the press: an exception in it would silence every button."""
    with ExitStack() as switches:
        for button, pin in button_pins(settings).items():
            switch = switches.enter_context(
                _open("Button", pin, pins, bounce_time=BOUNCE, hold_time=HOLD)
            )
            _wire(switch, button, pressed)
        yield


@contextmanager
def buzzer(
    settings: Settings, pins: Any = None, sleep: Callable[[float], object] = time.sleep
) -> Iterator[Callable[[Tune, int], None]]:
    with _open("PWMOutputDevice", settings.buzzer_pin, pins) as output:

        def play(tune: Tune, volume: int) -> None:
            for hertz, seconds in tune if volume else ():
                output.frequency = hertz or output.frequency
                output.value = DUTY[volume] if hertz else 0
                sleep(seconds)
            output.off()

        yield play
