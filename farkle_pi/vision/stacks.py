"""Spots a die on top of another, from above, by comparing it with the other dice of the throw.

From above, the lower die is all but covered, and the classifier cannot tell. But the upper die is
nearer to the camera, so it looks a little larger. And what shows of the lower die looks like a side
of the upper one, so it seems to lean more than the rest.
"""

from collections.abc import Sequence
from math import hypot, log
from statistics import median

from farkle_pi.vision.confidence import Candidate, expected_leans

# With fewer dice there is too little to compare. With six in sight, none is missing from the count.
DICE_IN_SIGHT = (4, 5)
STEEPEST_LEAN = 0.5  # 30 degrees: from lower down, the classifier sees a stack by itself
LEAST_GROWTH = 0.03  # over the next largest die, as a log of the ratio
USUAL_SPREAD = 0.08  # of the measured widths of equal dice, likewise
LEAST_EXTRA_LEAN = 0.14  # die widths


def stacked_die(dice: Sequence[Candidate]) -> Candidate | None:
    """The die that seems to lie on top of another, if there is one."""
    if len(dice) not in DICE_IN_SIGHT:
        return None
    usual_lean = median(hypot(*die.lean) for die in dice)
    by_size = sorted(dice, key=lambda die: -die.look.width)
    largest, second, *_, smallest = by_size
    flat_lean = max(usual_lean, hypot(*expected_leans(by_size)[0]))
    growth = log(largest.look.width / second.look.width)
    # Among dice of several sizes, one that is a little larger means less.
    spread = log(second.look.width / smallest.look.width)
    growth -= max(0, spread - USUAL_SPREAD) / 2
    # The classifier's own suspicion counts for a little.
    extra_lean = hypot(*largest.lean) - flat_lean + largest.look.stacked / 2
    if usual_lean < STEEPEST_LEAN and growth > LEAST_GROWTH and extra_lean > LEAST_EXTRA_LEAN:
        return largest
    return None
