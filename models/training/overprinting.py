"""Prints emblems over the 1s in photographs.

The photographs have counters with print on them, but no themed dice. Left at that, they would teach
that whatever looks real and has an emblem is no die.
"""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from farkle_pi.sim.paint import Array, blend, floats
from farkle_pi.vision.net_io import rotation
from models.training.marks import Mark, Scene
from models.training.tracing.textures import Artwork

COPIES = 3  # of each photograph
NARROWEST = 22  # pixels
LONGEST_LEAN = 0.75
PIP_REACH = 0.24  # die widths
LEAST_CONTRAST = 35  # of the pip, out of 255


def _overprint(rng: Generator, picture: Array, die: Mark, emblem: Array) -> bool:
    """Rub out a die's one pip, and print the emblem in its ink. Returns whether that was done."""
    if die.lean is None or die.ignored or die.width < NARROWEST:
        return False
    slant = float(np.hypot(*die.lean))
    if slant > LONGEST_LEAN:
        return False
    squash = np.eye(2) - np.outer(die.lean, die.lean) / (1 + np.sqrt(1 - slant**2))
    top, size = die.centre - die.lean * die.width / 2, picture.shape[1::-1]

    def laid_on_the_top(mask: Array, across: float, degrees: float = 0) -> Array:
        side = round(1.5 * across * die.width)
        small = cv2.resize(mask, (side, side), interpolation=cv2.INTER_AREA)
        warp = squash @ rotation(degrees) / 1.5
        return cv2.warpAffine(small, np.c_[warp, top - warp @ np.full(2, (side - 1) / 2)], size)

    disc = cv2.circle(np.zeros((65, 65), np.uint8), (32, 32), 32, (255,), -1)
    hole = (laid_on_the_top(disc, 2 * PIP_REACH) > 0).astype(np.uint8)
    if not hole.any():
        return False
    blank = cv2.inpaint(picture, hole, 2, cv2.INPAINT_TELEA)
    changes = cv2.absdiff(picture, blank)[hole > 0].max(1)
    if changes.max() < LEAST_CONTRAST:
        return False
    ink = picture[hole > 0][changes >= 0.8 * changes.max()].mean(0)
    cover = laid_on_the_top(emblem, rng.uniform(0.5, 0.78), rng.uniform(0, 360))
    cover = cv2.GaussianBlur(cover, (0, 0), rng.uniform(0.3, 0.7))
    picture[:] = blend(floats(blank), floats(ink), floats(cover) / 255)
    return True


def overprinted(rng: Generator, scenes: Sequence[Scene], artwork: Artwork) -> list[Scene]:
    """Copies of the scenes that have a plain 1, with an emblem in its place."""
    copies = []
    for scene in list(scenes) * COPIES:
        picture = scene.picture.copy()
        dice = [
            replace(die, strange=True)
            if die.face == 1 and _overprint(rng, picture, die, artwork.any_emblem(rng)[..., 3])
            else replace(die, ignored=True)  # The photograph itself teaches these.
            for die in scene.dice
        ]
        if any(die.strange for die in dice):
            copies.append(Scene(picture, dice))
    return copies
