"""When a look counts as a die, and when a die counts as sure. models/README.md has the method."""

from collections.abc import Sequence
from statistics import median

import numpy as np

from farkle_pi.vision.nets import Look

IS_A_DIE = 0.5
NEAR_MISS = 0.25
FINDER_INSISTS = 0.65
CLASSIFIER_INSISTS = 0.95
SURELY_A_DIE = 0.62
SURE_FACE = 0.9
AWKWARD = 0.4
COCKED = 0.3  # a lean this far from that of the other dice: about 17 degrees
NEAREST_CAMERA = 7  # die widths
ODD_SIZE = 2.0  # times the other dice
EDGE = 0.43  # die widths from the middle of a face to the far side of its outer pips

_NEARNESSES = np.linspace(0, 1 / NEAREST_CAMERA, 16)


def presence(look: Look) -> float:
    """How far the two networks agree that this is a die."""
    return float(look.heat**0.5 * (1 - look.odds[0]))


def near_miss(look: Look) -> bool:
    """Not counted as a die, but too like one for the count to be sure."""
    disputed = look.heat > FINDER_INSISTS and look.odds[0] < CLASSIFIER_INSISTS
    return presence(look) <= IS_A_DIE and bool(presence(look) > NEAR_MISS or disputed)


def confidence(look: Look) -> float:
    return float(look.odds[look.face] * (1 - look.awkward))


def odd_leans(dice: Sequence[Look]) -> list[float]:
    """How far each die's lean is from what the others' imply.

    One die cannot tell a cocked pose from a tilted camera. But the sides of flat dice all lean
    towards the spot under the camera, and the more so the further they are from it.
    """
    if len(dice) < 2:
        return [0.0] * len(dice)
    leans = np.array([die.lean for die in dice])
    places = np.array([(die.x, die.y) for die in dice]) / median(die.width for die in dice)
    tilts = leans + places * _NEARNESSES[:, None, None]
    misses = np.linalg.norm(tilts - np.median(tilts, axis=1, keepdims=True), axis=2)
    best = misses[misses.sum(1).argmin()]
    return [float(miss) * (2 if len(dice) == 2 else 1) for miss in best]


def trusted(dice: Sequence[Look], shape: tuple[int, ...]) -> list[bool]:
    usual = median(die.width for die in dice) if dice else 0

    def trust(die: Look, odd_lean: float) -> bool:
        plain = presence(die) > SURELY_A_DIE and die.odds[die.face] > SURE_FACE
        flat = die.awkward < AWKWARD and odd_lean < COCKED
        whole = min(die.x, die.y, shape[1] - 1 - die.x, shape[0] - 1 - die.y) > EDGE * die.width
        return bool(plain and flat and whole and 1 / ODD_SIZE < die.width / usual < ODD_SIZE)

    return list(map(trust, dice, odd_leans(dice)))
