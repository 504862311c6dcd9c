"""A box with no hardware: a filmed tray for its camera, and mock pins for its buttons."""

import time
from collections.abc import Iterable, Iterator

from gpiozero.pins.mock import MockFactory, MockPWMPin

from farkle_pi.box.gpio import HOLD, button_pins
from farkle_pi.events.button import Button
from farkle_pi.settings.settings import Settings
from farkle_pi.sim.acts import Act, Push
from farkle_pi.sim.film import FRAME, Film
from farkle_pi.sim.paint import Array

FRAMES_AT_REST = 7  # the watcher has long been done by then, so later ones are skipped


class Rig:
    """Plays acts to a box, as frames and as presses on mock pins.

    Args:
        real_time: Whether frames come at a camera's pace. If not, the rig's clock runs as fast
            as its frames are taken.
    """

    def __init__(self, film: Film, real_time: bool = False) -> None:
        self.film, self.pins = film, MockFactory(pin_class=MockPWMPin)
        self._real_time, self._now = real_time, 0.0
        self._buttons = button_pins(Settings())

    def clock(self) -> float:
        """The time in seconds, for the box to use as its own."""
        return time.monotonic() if self._real_time else self._now

    def wired(self) -> bool:
        """Whether the box has opened its buttons yet."""
        return all(self.pins.pin(pin).when_changed for pin in self._buttons.values())

    def push(self, button: Button, held: bool = False) -> None:
        """Press a button and let it go."""
        pin = self.pins.pin(self._buttons[button])
        pin.drive_low()
        if held:
            time.sleep(HOLD + 0.15)  # here, so that later keys cannot overtake it
        pin.drive_high()
        for used in list(self.pins.pins.values()):
            used.clear_states()  # mock pins would remember every change for ever

    def _timed(self, frames: Iterable[Array]) -> Iterator[Array]:
        for frame in frames:
            if self._real_time:
                time.sleep(max(0, self._now + FRAME - time.monotonic()))
            self._now = time.monotonic() if self._real_time else self._now + FRAME
            yield frame

    def wait(self, seconds: float) -> Iterator[Array]:
        """The frames of the tray at rest, for this long."""
        frames = max(1, round(seconds / FRAME))
        shown = frames if self._real_time else min(frames, FRAMES_AT_REST)
        yield from self._timed([self.film.frame] * (shown - 1))
        self._now += (frames - shown) * FRAME
        yield from self._timed([self.film.frame])

    def act(self, act: Act) -> Iterator[Array]:
        """Carry out one act, and yield the frames of it and of the pause after it."""
        if isinstance(act, Push):
            self.push(act.button)
        else:
            yield from self._timed(self.film.frames(act))
        if isinstance(act, Push) or act.seen:
            yield from self.wait(act.pause)
