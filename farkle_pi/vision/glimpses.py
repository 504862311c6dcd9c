"""Notices a throw that lands and is gathered within one spell of motion."""

from collections import Counter

from farkle_pi.events import Die
from farkle_pi.vision.motion import unmoved
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.outline_mask import OutlineMask
from farkle_pi.vision.size_tracker import Eye, new_among

GLANCES_EVERY = 0.15  # seconds
ELSEWHERE = 0.5  # die widths


class GlimpseFinder:
    """Reads each frame that is quieter than those on either side of it."""

    def __init__(self, eye: Eye, window: OutlineMask, known: tuple[Die, ...]) -> None:
        self.saw_a_throw = False
        self._eye, self._window, self._known = eye, window, known
        self._next_glance = 0.0
        self._recent: list[tuple[Array, int]] = []

    def note(self, at: float, picture: Array, motion: int) -> None:
        recent = [*self._recent, (picture, motion)]
        self._recent = recent[-2:]
        if len(recent) < 3 or self.saw_a_throw or at < self._next_glance:
            return
        (before, earlier), (quietest, least), _ = recent
        if not earlier >= least < motion:
            return
        self._next_glance = at + GLANCES_EVERY
        before, quietest = map(self._window.blanked, (before, quietest))
        seen = [die for die in self._eye.glance(quietest).dice if die.sure]
        # A die that a finger half covers shows another face, but in its old place.
        new = [die for die in seen if all(die.widths_from(old) > ELSEWHERE for old in self._known)]
        gone = new_among(self._known, seen)
        # Dice that a hand sweeps up keep their faces, and those that it carries do not lie still.
        strange = Counter(die.face for die in new) - Counter(die.face for die in gone)
        self.saw_a_throw = bool(strange) and 2 * sum(unmoved(new, before, quietest)) > len(new)
