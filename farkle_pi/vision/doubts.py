"""When a look counts as a die, and when a die counts as sure."""

from collections.abc import Sequence

from farkle_pi.vision.nets import Look

IS_A_DIE = 0.5
NEAR_MISS = 0.25
SURELY_A_DIE = 0.7
SURE_FACE = 0.9
AWKWARD = 0.5


def presence(look: Look) -> float:
    """How far the two networks agree that this is a die."""
    return float(look.heat**0.5 * (1 - look.odds[0]))


def confidence(look: Look) -> float:
    return float(look.odds[look.face] * (1 - look.awkward))


def trusted(dice: Sequence[Look], shape: tuple[int, ...]) -> list[bool]:
    return [
        bool(presence(die) > SURELY_A_DIE and die.odds[die.face] > SURE_FACE and die.awkward < AWKWARD)
        for die in dice
    ]
