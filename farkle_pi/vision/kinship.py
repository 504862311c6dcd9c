"""Weighs a doubtful thing by the dice around it.

From straight above, a die with an emblem is much like a key or a square of a board game. But it
belongs to a set, so it has the size and the colour of the other dice.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import inf, log2

import numpy as np

from farkle_pi.vision.confidence import FAINT_MISS, IS_A_DIE, SURELY_A_DIE, Candidate
from farkle_pi.vision.net_io import Array, cut

SIDE = 10  # pixels to the middle of a top
SAME_COLOUR = 0.35  # the log of a ratio, in each channel
LEAST_BODY = 0.25  # the share of a top that its emblem leaves bare
SAME_SIZE = 0.35  # octaves
ALONE = 1.0  # of presence. It is too little to make a reading sure.
AKIN, OF_THE_KNOWN_SIZE, ALIEN = 4.0, 1.2, -1.5  # of presence


def _colours(frame: Array, die: Candidate) -> Array:
    middle = cut(frame, np.array(die.top), np.eye(2) * SIDE / (0.7 * die.look.width), SIDE)
    return np.asarray(np.log(middle.reshape(-1, 3) + 25.0))


def with_a_lone_die(candidates: Sequence[Candidate]) -> list[Candidate]:
    """People photograph dice, so if none is found, the likeliest thing with pips may be one."""
    best = max(candidates, key=lambda candidate: candidate.presence)
    if best.is_a_die or best.is_unknown:
        return list(candidates)
    # With no clear face, it can only raise doubt.
    presence = min(best.presence + ALONE, inf if best.has_a_clear_face else IS_A_DIE)
    return [replace(c, presence=presence) if c is best else c for c in candidates]


def weighed_by_kin(
    frame: Array, candidates: Sequence[Candidate], die_size: float | None
) -> list[Candidate]:
    """The candidates, with more or less presence for each whose top has no pips."""
    dice = [c for c in candidates if c.presence > SURELY_A_DIE]
    strange = [c.is_unknown and c.presence > FAINT_MISS and not c.is_a_rival for c in candidates]
    if not any(strange):
        return list(candidates)
    bodies = [(die, np.median(_colours(frame, die), axis=0)) for die in dice]
    some_have_pips = any(not die.is_unknown for die in dice)

    def weighed(candidate: Candidate) -> Candidate:
        colours = _colours(frame, candidate)
        has_kin = any(
            abs(log2(candidate.look.width / die.look.width)) < SAME_SIZE
            and (np.abs(colours - body).max(1) < SAME_COLOUR).mean() > LEAST_BODY
            for die, body in bodies
            if die is not candidate
        )
        if has_kin:  # The table may have the colour of the dice, so the finder must see a body.
            gain = AKIN * candidate.look.heat**3
        elif some_have_pips:
            gain = ALIEN
        elif die_size and abs(log2(candidate.look.width / die_size)) < SAME_SIZE:
            gain = OF_THE_KNOWN_SIZE
        else:
            gain = 0
        return replace(candidate, presence=candidate.presence + gain)

    return [weighed(c) if is_so else c for c, is_so in zip(candidates, strange, strict=True)]
