"""Turns the candidates in a picture into a reading: its dice, and what is doubted."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from farkle_pi.events.camera_events import About, Die, Doubt, Reason
from farkle_pi.vision.confidence import Candidate, doubt_about, faults
from farkle_pi.vision.net_io import Array, View
from farkle_pi.vision.reasons import is_black, is_blurred, is_burnt_out, reason_for_doubt

MOST_DICE = 60  # with more, some may have been left out of the search


@dataclass(frozen=True)
class Reading:
    """The dice in a picture, lowest face first.

    `sure` covers their faces and their count. An unsure reading has `doubts`, which say where, and
    a `reason` if the cause is one that a player can mend. `view` is where the camera is, if the
    dice showed it clearly.
    """

    dice: tuple[Die, ...]
    sure: bool
    reason: Reason | None = None
    view: View | None = field(default=None, compare=False, repr=False)
    doubts: tuple[Doubt, ...] = ()
    # Things with some likeness to a die that were not counted, the likeliest first
    lookalikes: tuple[Die, ...] = field(default=(), compare=False, repr=False)

    @property
    def faces(self) -> list[int]:
        """The face of each die. That of an `unknown` die is a guess."""
        return [die.face for die in self.dice]


def _near_misses(
    frame: Array, candidates: Sequence[Candidate], found: Sequence[Candidate]
) -> list[Candidate]:
    # Blur and glare make a die look like nothing much, so then a faint candidate raises doubt.
    blurred = any(candidate.is_faint for candidate in candidates) and is_blurred(frame, found)
    return [
        candidate
        for candidate in candidates
        if candidate.is_near_miss
        or (candidate.is_faint and found and (blurred or is_burnt_out(frame, candidate)))
    ]


def verdict(
    frame: Array, candidates: Sequence[Candidate], stacked: Candidate | None, view: View | None
) -> Reading:
    """`stacked` is a die that is already known to lie on another."""
    found = [candidate for candidate in candidates if candidate.is_a_die]
    found_faults = faults(found, stacked)
    dice, doubts = [], []
    for candidate, fault in zip(found, found_faults, strict=True):
        about = doubt_about(candidate, found, fault, frame.shape)
        die = candidate.as_die(sure=about is None)
        dice.append(die)
        if about:
            doubts.append(Doubt(about, die.x, die.y, die.size))
    dice.sort(key=lambda die: (die.face, die.x))
    near_misses = _near_misses(frame, candidates, found)
    for miss in (candidate.as_die(sure=False) for candidate in near_misses):
        doubts.append(Doubt(About.MAYBE_A_DIE, miss.x, miss.y, miss.size))
    if len(dice) > MOST_DICE or (not dice and is_black(frame)):
        height, width = frame.shape[:2]
        doubts.append(Doubt(About.WHOLE_PICTURE, width / 2, height / 2, min(width, height)))
    # Nothing is wrong with a picture whose only doubt is a face that has not been taught.
    is_poor = any(doubt.about is not About.UNKNOWN_FACE for doubt in doubts)
    reason = reason_for_doubt(frame, found or near_misses, found_faults) if is_poor else None
    others = sorted((c for c in candidates if not c.is_a_die), key=lambda c: -c.presence)
    lookalikes = tuple(candidate.as_die(sure=False) for candidate in others)
    return Reading(tuple(dice), not doubts, reason, view, tuple(doubts), lookalikes)
