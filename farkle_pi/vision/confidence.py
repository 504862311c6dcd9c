"""When a look counts as a die, and when a die counts as sure. models/README.md has the method."""

from collections.abc import Sequence
from math import log
from statistics import median

import numpy as np

from farkle_pi.vision.nets import Look

NEAR_MISS, IS_A_DIE, SURELY_A_DIE = -1.0, 1.0, 2.5  # of presence
FAINT_MISS = -1.5  # enough, for what looks half hidden
FINDER_INSISTS = 0.85
SURE_FACE = 0.9
AWKWARD = 0.25
COCKED = 0.34  # a lean this far from that of the other dice: about 19 degrees
NEAREST_CAMERA = 7  # die widths
ODD_SIZE = 2.0  # times the other dice
EDGE = 0.36  # die widths: any nearer the picture's edge, and outer pips are cut

_NEARNESSES = np.linspace(0, 1 / NEAREST_CAMERA, 16)


def agreement(look: Look) -> float:
    """High only if both networks take this for a die. It ranks rival looks."""
    return float(look.heat**0.5 * (1 - look.odds[0]))


def _logit(chance: float) -> float:
    return log((chance + 0.002) / (1.002 - chance))


def _face_chance(look: Look) -> float:
    """If it is a die at all."""
    return float(look.odds[look.face] / (1 - look.odds[0] + 1e-9))


def presence(look: Look) -> float:
    """The evidence for a die, like a log of odds. Clutter seldom shows one face clearly."""
    return _logit(look.heat) + 0.8 * _logit(1 - look.odds[0]) + 1.5 * log(_face_chance(look) + 1e-9)


def near_miss(look: Look) -> bool:
    """Not counted as a die, but too like one for the count to be sure."""
    least = FAINT_MISS if look.awkward > AWKWARD else NEAR_MISS
    return presence(look) <= IS_A_DIE and (presence(look) > least or look.heat > FINDER_INSISTS)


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
        plain = presence(die) > SURELY_A_DIE and _face_chance(die) > SURE_FACE
        flat = die.awkward < AWKWARD and odd_lean < COCKED
        whole = min(die.x, die.y, shape[1] - 1 - die.x, shape[0] - 1 - die.y) > EDGE * die.width
        return bool(plain and flat and whole and 1 / ODD_SIZE < die.width / usual < ODD_SIZE)

    return list(map(trust, dice, odd_leans(dice)))
