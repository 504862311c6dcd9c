"""Cuts dice out of the photographs, and lays them on one another.

The photographs have no stacks. Left at that, they would teach that no real die lies on another.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from farkle_pi.sim.paint import Array, blend, floats, log_uniform
from farkle_pi.vision.net_io import cut, rotation
from models.training.marks import Mark, Scene

DIE, SIDE = 36, 128  # pixels
NARROWEST = 24  # pixels in the photograph
LONGEST_LEAN = 0.4
LOWER, UPPER = 1, 2
_MIDDLE = np.full(2, (SIDE - 1) / 2)


class CutOut(NamedTuple):
    """A die in the middle of its surroundings, and a mask of its body."""

    picture: Array
    body: Array


def _cut_out(scene: Scene, die: Mark) -> CutOut | None:
    """None if the die cannot be told from its ground."""
    picture = cut(scene.picture, die.centre, np.eye(2) * DIE / die.width, SIDE)
    reach = np.hypot(*(np.indices((SIDE, SIDE)) - _MIDDLE[0])) / DIE
    kinds = [cv2.GC_FGD, cv2.GC_PR_FGD, cv2.GC_PR_BGD, cv2.GC_BGD]
    guess = np.choose(np.digitize(reach, (0.4, 0.58, 0.88)), kinds).astype(np.uint8)
    models = np.zeros((1, 65)), np.zeros((1, 65))
    cv2.grabCut(picture, guess, (0, 0, 0, 0), *models, 2, cv2.GC_INIT_WITH_MASK)
    solid = cv2.morphologyEx(guess % 2, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8))
    body = cv2.fillConvexPoly(np.zeros_like(solid), cv2.convexHull(cv2.findNonZero(solid)), (1,))
    return CutOut(picture, floats(body)) if 0.8 < body.sum() / DIE**2 < 1.3 else None


def cut_outs(scenes: Sequence[Scene]) -> list[CutOut]:
    """The dice that are seen from above, and touch no other."""

    def stands_out(scene: Scene, die: Mark) -> bool:
        if die.ignored or die.lean is None or die.width < NARROWEST:
            return False
        gaps = (np.hypot(*(other.centre - die.centre)) for other in scene.dice if other is not die)
        return bool(
            np.hypot(*die.lean) < LONGEST_LEAN and min(gaps, default=SIDE) > 1.3 * die.width
        )

    cv2.setRNGSeed(0)
    found = (_cut_out(each, die) for each in scenes for die in each.dice if stands_out(each, die))
    return [each for each in found if each]


class Lamp(NamedTuple):
    """A die's shadow. A hard one is much like a dark die under it."""

    fall: Array  # pixels
    softness: float
    depth: float

    @classmethod
    def any(cls, rng: Generator) -> "Lamp":
        fall = rotation(rng.uniform(0, 360))[0] * rng.uniform(0, 0.45) * DIE
        return cls(fall, log_uniform(rng, 0.4, 4), rng.uniform(0.1, 0.92))

    def shadow_of(self, body: Array) -> Array:
        """How much of the light is lost at each pixel."""
        moves = (np.c_[np.eye(2), self.fall * share] for share in (0.35, 0.7, 1))
        swept = np.max([cv2.warpAffine(body, move, (SIDE, SIDE)) for move in moves], axis=0)
        return np.asarray(self.depth * cv2.GaussianBlur(swept, (0, 0), self.softness))


def _laid(
    rng: Generator, die: CutOut, ground: Array, place: Array, zoom: float, lamp: Lamp
) -> CutOut:
    """The ground with the die and its shadow on it, and where that die is."""
    turn = rotation(rng.uniform(0, 360)) * zoom
    move = np.c_[turn, place - turn @ _MIDDLE]
    picture, body = (cv2.warpAffine(part, move, (SIDE, SIDE)) for part in die)
    shaded = ground * (1 - lamp.shadow_of(body))[..., None]
    edge = cv2.GaussianBlur(body, (0, 0), rng.uniform(0.3, 0.8))
    return CutOut(blend(floats(shaded), floats(picture), edge), body)


def pair(rng: Generator, dice: Sequence[CutOut], grounds: Sequence[Array], stacked: bool) -> Scene:
    """One die on another, or apart from it, so that the pasting itself is no sign of a stack."""
    first = dice[int(rng.integers(len(dice)))]
    second = first if rng.random() < 0.7 else dice[int(rng.integers(len(dice)))]
    lamp, ground = Lamp.any(rng), first.picture
    lower = CutOut(
        ground * (1 - lamp.shadow_of(first.body) * (1 - first.body))[..., None], first.body
    )
    if grounds and rng.random() < 0.6:
        ground = cv2.resize(grounds[int(rng.integers(len(grounds)))], (SIDE, SIDE))
        lower = _laid(rng, first, ground, _MIDDLE, 1, lamp)
    gap = rng.uniform(0.08, 0.45) if stacked else rng.uniform(1.05, 2)
    place = _MIDDLE + rotation(rng.uniform(0, 360))[0] * gap * DIE
    zoom = rng.uniform(1, 1.1) if stacked else 1
    # The upper die is so close above the lower that it shades little of it.
    close = lamp._replace(fall=lamp.fall * rng.uniform(0, 0.4), depth=lamp.depth * rng.random())
    upper = _laid(rng, second, lower.picture, place, zoom, close if stacked else lamp)
    tops = np.select([upper.body > 0.5, lower.body > 0.5], [UPPER, LOWER]).astype(np.uint8)
    on_top = Mark(1, place, DIE * zoom, tilt=0, stacked=True, number=UPPER, lies_on=LOWER)
    beside = Mark(1, _MIDDLE, DIE, tilt=0, number=LOWER)
    return Scene(upper.picture.astype(np.uint8), [on_top if stacked else beside], tops=tops)
