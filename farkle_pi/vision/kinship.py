"""Weighs a top without pips by the dice around it.

Alone, a die with an emblem is much like a square of a board game. But it belongs to a set, so it has
the size and the colour of the dice that show pips.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import log2

import numpy as np

from farkle_pi.vision.confidence import FAINT_MISS, SURELY_A_DIE, Candidate
from farkle_pi.vision.net_io import Array, cut

SIDE = 10  # pixels to the middle of a top
SAME_COLOUR = 0.35  # the log of a ratio, in each channel
LEAST_BODY = 0.25  # the share of a top that its emblem leaves bare
SAME_SIZE = 0.35  # octaves
AKIN, ALIEN = 1.5, -1.5  # of presence


def _colours(frame: Array, die: Candidate) -> Array:
    middle = cut(frame, np.array(die.top), np.eye(2) * SIDE / (0.7 * die.look.width), SIDE)
    return np.asarray(np.log(middle.reshape(-1, 3) + 25.0))


def weighed_by_kin(frame: Array, candidates: Sequence[Candidate]) -> list[Candidate]:
    """The candidates, with more or less presence for each whose top has no pips."""
    dice = [c for c in candidates if c.presence > SURELY_A_DIE and not c.is_unknown]
    if not dice or not any(c.is_unknown and c.presence > FAINT_MISS for c in candidates):
        return list(candidates)
    bodies = [(die.look.width, np.median(_colours(frame, die), axis=0)) for die in dice]

    def weighed(candidate: Candidate) -> Candidate:
        colours = _colours(frame, candidate)
        has_kin = any(
            abs(log2(candidate.look.width / width)) < SAME_SIZE
            and (np.abs(colours - body).max(1) < SAME_COLOUR).mean() > LEAST_BODY
            for width, body in bodies
        )
        # Kinship is no reason to doubt what is plainly no die: the table may have that colour.
        gain = AKIN * candidate.look.is_die**2 if has_kin else ALIEN
        return replace(candidate, presence=candidate.presence + gain)

    return [weighed(c) if c.is_unknown and not c.is_a_rival else c for c in candidates]
