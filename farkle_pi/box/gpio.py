"""The four buttons and the passive buzzer. Each is wired between its pin and ground."""

import os
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from math import inf
from pathlib import Path
from threading import Lock
from typing import Any

from farkle_pi.box.sound.tunes import Tune
from farkle_pi.events.button import Button
from farkle_pi.settings.settings import Settings
from farkle_pi.support.errors import DeviceError

HOLD = 0.8  # seconds
BOUNCE = 0.02
STUCK_AFTER = 10.0
CHATTER = 1.0  # A stuck button opens and closes for a moment as it comes free.
DUTY = (0, 0.02, 0.1, 0.5)  # at each volume
GPIO_CHIPS = Path("/sys/bus/gpio/devices")
PI_5_HEADER = b"raspberrypi,rp1-gpio"

_opening = Lock()  # gpiozero makes its pin factory on first use, and not safely for two threads.


def button_pins(settings: Settings) -> dict[Button, int]:
    """The BCM number of each button's pin."""
    return {button: getattr(settings, f"{button.lower()}_pin") for button in Button}


def header_chip() -> int:
    """The number of the GPIO chip behind the header. On a Pi 5 it depends on the kernel."""
    for compatible in sorted(GPIO_CHIPS.glob("gpiochip*/of_node/compatible")):
        if PI_5_HEADER in compatible.read_bytes().split(b"\0"):
            return int(compatible.parents[1].name.removeprefix("gpiochip"))
    return 0


def _use_header_chip(gpiozero: Any) -> None:
    """Make gpiozero's default pin factory. Left to itself, it tries only chips 4 and 0."""
    wants_lgpio = os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio") == "lgpio"
    if gpiozero.Device.pin_factory is not None or not wants_lgpio:
        return
    try:
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory
    except ImportError:
        return  # gpiozero then tries its other libraries, and `open_pin` reports if none works.
    chip = header_chip()
    try:
        gpiozero.Device.pin_factory = LGPIOFactory(chip)
    except lgpio.error as error:
        raise DeviceError(f"/dev/gpiochip{chip} will not open: {error}") from error


def open_pin(kind: str, pin: int, pins: Any, **options: object) -> Any:
    """Make a gpiozero device, such as a "Button", on the pin with this BCM number.

    Args:
        pins: A gpiozero pin factory, or None for the Pi's own.

    Raises:
        DeviceError: There is no GPIO, or the pin is in use.
    """
    with _opening:
        import gpiozero

        warnings.filterwarnings("ignore", category=gpiozero.PinFactoryFallback)
        try:
            if pins is None:
                _use_header_chip(gpiozero)
            return getattr(gpiozero, kind)(pin, pin_factory=pins, **options)
        except gpiozero.BadPinFactory as error:
            raise DeviceError("No GPIO here. On a Pi, install python3-lgpio") from error
        except DeviceError:
            raise
        except Exception as error:  # gpiozero passes on each pin library's own errors.
            raise DeviceError(f"GPIO {pin}: {error}") from error


class _Switch:
    """Turns one switch's edges into presses, and notices when it sticks.

    It goes by the edges alone. The pin's level is not debounced, and so runs ahead of them.
    """

    def __init__(
        self,
        switch: Any,
        button: Button,
        pressed: Callable[[Button, bool], None],
        clock: Callable[[], float],
    ) -> None:
        self._button = button
        self._pressed = pressed
        self._clock = clock
        # The hold and the release come on two threads, and only the first may report the push.
        # A deque is used since its pop is atomic.
        self._unreported_push: deque[bool] = deque(maxlen=1)
        self._down_since = clock() if switch.is_pressed else inf
        self._was_pushed = False  # A switch that is down from the start was not.
        self._ignored_until = -inf
        switch.when_held = lambda: self._report_push(held=True)
        switch.when_released = self._up
        switch.when_pressed = self._down

    def is_stuck(self) -> bool:
        return self._clock() - self._down_since > STUCK_AFTER

    def _down(self) -> None:
        self._down_since = self._clock()
        self._was_pushed = True
        if self._down_since < self._ignored_until:
            return
        if self._button is Button.BANK:  # It has no hold, so it need not wait for the release.
            self._pressed(self._button, False)
        else:
            self._unreported_push.append(True)

    def _up(self) -> None:
        if not self._was_pushed or self.is_stuck():
            self._unreported_push.clear()
            self._ignored_until = self._clock() + CHATTER
        self._down_since = inf
        self._report_push(held=False)

    def _report_push(self, held: bool) -> None:
        try:
            self._unreported_push.pop()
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
    """Listen to the buttons, and give a function that lists the stuck ones.

    Args:
        pressed: Is told each button that is pressed, and whether it was held. It must only queue
            the press, since an exception in it would silence every button.
        pins: A gpiozero pin factory, or None for the Pi's own.

    Raises:
        DeviceError: There is no GPIO, or a pin is in use.
    """
    with ExitStack() as switches:
        contacts = {}
        for button, pin in button_pins(settings).items():
            switch = switches.enter_context(
                open_pin("Button", pin, pins, bounce_time=BOUNCE, hold_time=HOLD)
            )
            contacts[button] = _Switch(switch, button, pressed, clock)
        yield lambda: [button for button, contact in contacts.items() if contact.is_stuck()]


def held_down(settings: Settings, pins: Any = None) -> list[Button]:
    """The buttons that are down at this moment. Nothing else may have their pins."""
    down = []
    for button, pin in button_pins(settings).items():
        with open_pin("Button", pin, pins) as switch:
            if switch.is_pressed:
                down.append(button)
    return down


@contextmanager
def buzzer(
    settings: Settings, pins: Any = None, sleep: Callable[[float], object] = time.sleep
) -> Iterator[Callable[[Tune, int], None]]:
    """Give a function that plays a tune at a volume, and returns when the tune ends."""
    with open_pin("PWMOutputDevice", settings.buzzer_pin, pins) as output:

        def silence() -> None:
            output.off()
            output.frequency = None  # At zero duty, lgpio would still wake once a period.

        def play(tune: Tune, volume: int) -> None:
            if not volume:
                return
            for hertz, seconds in tune:
                output.frequency = hertz or output.frequency
                output.value = DUTY[volume] if hertz else 0
                sleep(seconds)
            silence()

        silence()
        yield play
