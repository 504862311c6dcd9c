"""The buttons' thread: reports a button that sticks, and one that comes free."""

import threading
from collections.abc import Callable

from farkle_pi.events.button import Button
from farkle_pi.support.faults import Device
from farkle_pi.support.supervisor import IDLE
from farkle_pi.support.words import _


class ButtonsWorker:
    """Looks for stuck buttons. Presses themselves go straight from gpiozero to the queue."""

    def __init__(self, report: Callable[[Device, str | None], None], stop: threading.Event) -> None:
        self._report = report
        self._stop = stop
        self._stuck: set[Button] = set()

    def check(self, stuck_buttons: Callable[[], list[Button]]) -> None:
        """Wait a moment, and report each button that has stuck or come free since last time."""
        self._stop.wait(IDLE)
        stuck = set(stuck_buttons())
        for button in stuck - self._stuck:
            reason = _("{button} is stuck down. Check it and its wires", button=button)
            self._report(Device.of_button(button), reason)
        for button in self._stuck - stuck:
            self._report(Device.of_button(button), None)
        self._stuck = stuck
