"""Notices a throw that lands and is gathered again before the tray comes to rest."""

from collections import Counter
from collections.abc import Sequence

from farkle_pi.events.camera_events import Die
from farkle_pi.vision.net_io import Array
from farkle_pi.watching.motion import Likeness, unmoved
from farkle_pi.watching.outline_mask import OutlineMask
from farkle_pi.watching.size_tracker import SizeTracker, new_among

READ_EVERY = 0.15  # seconds at least
ELSEWHERE = 0.5  # die widths
LYING = Likeness(0.9, 1.6)


class GlimpseFinder:
    """Follows one period of motion, and reads each frame that is quieter than its neighbours.

    Args:
        known: The dice of the last still.
    """

    def __init__(
        self, size_tracker: SizeTracker, mask: OutlineMask, known: tuple[Die, ...]
    ) -> None:
        self.saw_a_throw = False
        self._size_tracker = size_tracker
        self._mask = mask
        self._known = known
        self._next_reading = 0.0
        self._recent: list[tuple[Array, int]] = []

    def add(self, at: float, picture: Array, moved_pixels: int) -> None:
        """Take the next cropped frame, with the amount of motion that led to it."""
        recent = [*self._recent, (picture, moved_pixels)]
        self._recent = recent[-2:]
        if len(recent) < 3 or self.saw_a_throw or at < self._next_reading:
            return
        (before, moved_before), (quietest, moved_least), _ = recent
        if moved_before >= moved_least < moved_pixels:
            self._next_reading = at + READ_EVERY
            self.saw_a_throw = self._shows_a_throw(
                self._mask.blanked(before), self._mask.blanked(quietest)
            )

    def _shows_a_throw(self, before: Array, picture: Array) -> bool:
        seen = [die for die in self._size_tracker.glance(picture).dice if die.sure]
        # A die that a finger half covers shows another face, but in its old place.
        new = [die for die in seen if self._is_in_a_new_place(die)]
        gone = new_among(self._known, seen)
        # Dice that a hand sweeps up keep their faces, and those that it carries do not lie still.
        new_faces = _faces(new) - _faces(gone)
        return bool(new_faces) and 2 * sum(unmoved(new, before, picture, LYING)) > len(new)

    def _is_in_a_new_place(self, die: Die) -> bool:
        return all(die.widths_from(old) > ELSEWHERE for old in self._known)


def _faces(dice: Sequence[Die]) -> Counter[int]:
    return Counter(die.face for die in dice)
