"""Buttons and the buzzer. Each button joins its pin to ground; so does the passive buzzer."""

import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from math import inf
from threading import Lock
from typing import Any

from farkle_pi.errors import DeviceError
from farkle_pi.events import Button
from farkle_pi.output.tunes import Tune
from farkle_pi.settings import Settings

HOLD = 0.8  # seconds
BOUNCE = 0.02
STUCK = 10.0
CHATTER = 1.0  # a stuck button makes and breaks for a moment as it comes free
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


class _Contact:
    """Turns one switch's edges into presses, and notices when it sticks."""

    def __init__(
        self,
        switch: Any,
        button: Button,
        pressed: Callable[[Button, bool], None],
        clock: Callable[[], float],
    ) -> None:
        self._switch, self._button, self._pressed, self._clock = switch, button, pressed, clock
        # gpiozero has forgotten a hold by the release, so each push gives one token to spend.
        self._unspent: deque[bool] = deque(maxlen=1)
        self._since = clock()  # when it last went down
        self._pushed = False  # one that is down from the start was not
        self._deaf_until = -inf
        switch.when_held = lambda: self._act(True)
        switch.when_released = self._up
        switch.when_pressed = self._down

    def stuck(self) -> bool:
        return bool(self._switch.is_pressed) and self._clock() - self._since > STUCK

    def _down(self) -> None:
        self._since, self._pushed = self._clock(), True
        if self._since < self._deaf_until:
            return
        if self._button is Button.BANK:  # it has no hold, so it need not wait for the release
            self._pressed(self._button, False)
        else:
            self._unspent.append(True)

    def _up(self) -> None:
        now = self._clock()
        if not self._pushed or now - self._since > STUCK:
            self._unspent.clear()
            self._deaf_until = now + CHATTER
        self._act(False)

    def _act(self, held: bool) -> None:
        try:
            self._unspent.pop()
        except IndexError:
            return
        self._pressed(self._button, held)


@contextmanager
def buttons(
    settings: Settings,
    pressed: Callable[[Button, bool], None],
    pins: Any = None,
    clock: Callable[[], float] = time.monotonic,
) -> Iterator[Callable[[], list[Button]]]:
    """Gives a function that lists the stuck buttons.

    `pressed` must only queue the press: an exception in it would silence every button.
    """
    with ExitStack() as switches:
        contacts = {}
        for button, pin in button_pins(settings).items():
            switch = switches.enter_context(
                _open("Button", pin, pins, bounce_time=BOUNCE, hold_time=HOLD)
            )
            contacts[button] = _Contact(switch, button, pressed, clock)
        yield lambda: [button for button, contact in contacts.items() if contact.stuck()]


def held_down(settings: Settings, pins: Any = None) -> list[Button]:
    """The buttons that are down at this moment. Nothing else may have their pins."""
    down = []
    for button, pin in button_pins(settings).items():
        with _open("Button", pin, pins) as switch:
            down += [button] * switch.is_pressed
    return down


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
