"""Spots a die on top of another, from above, where the classifier cannot.

There are three signs. A die is missing from the count. The corners of the lower die show, which
the stack network looks for. And the upper die is nearer to the camera, so it looks a little larger.
"""

from collections.abc import Sequence
from math import log

from farkle_pi.vision.confidence import Candidate
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.nets import Nets

FULL_COUNT = 6
FEWEST_TO_COMPARE = 3

# Of the evidence for a stack, which is like a log of odds
WORTH_A_SECOND_LOOK = -1.0
IS_A_STACK = 0.5
GROWTH_WEIGHT = 20

# Of growth, which is the log of a die's width over that of the largest other die
LEAST_GROWTH, MOST_GROWTH = -0.03, 0.06
ANOTHER_SIZE = 0.2  # No stack makes a die look so much larger.


def _evidence_of_size(die: Candidate, dice: Sequence[Candidate]) -> float:
    if len(dice) < FEWEST_TO_COMPARE:
        return 0
    growth = log(die.look.width / max(other.look.width for other in dice if other is not die))
    if growth > ANOTHER_SIZE:
        return 0
    return GROWTH_WEIGHT * max(LEAST_GROWTH, min(growth, MOST_GROWTH))


def stacked_die(
    nets: Nets, frame: Array, dice: Sequence[Candidate], warps: Array
) -> Candidate | None:
    """The die that seems to lie on top of another, if any. `warps` are for a second look."""
    if not 0 < len(dice) < FULL_COUNT:
        return None
    signs = nets.signs_of_a_die_under(frame, [die.look.peak for die in dice])
    for die, sign in zip(dice, signs, strict=True):
        of_size = _evidence_of_size(die, dice)
        if sign + of_size > WORTH_A_SECOND_LOOK:
            (closer_sign,) = nets.signs_of_a_die_under(frame, [die.look.peak], warps)
            if closer_sign + of_size > IS_A_STACK:
                return die
    return None
