"""Notices a hand that is held still in the tray: something large that reaches in from the edge."""

from collections.abc import Iterable

import cv2
import numpy as np

from farkle_pi.events import Die
from farkle_pi.vision.motion import Area, small_size
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.nets import shrink

LONG_SIDE = 128
CHANGED = 0.2  # in natural logarithms of brightness
TINTED = 0.1
SMALLEST_HAND = 3.0  # in the areas of dice
SHARPER = 1.3


def thumbnail(frame: Array) -> Array:
    small = cv2.blur(shrink(frame, small_size(frame.shape, 2 * LONG_SIDE)), (2, 2))[::2, ::2]
    return np.asarray(np.log(small + np.float32(16)))


def _edges(logs: Array) -> Array:
    return np.asarray(cv2.morphologyEx(logs, cv2.MORPH_GRADIENT, np.ones((3, 3))).max(2))


def has_hand(
    before: Array, now: Array, dice: Iterable[Die], scale: float, area: Area | None
) -> bool:
    """Compares two thumbnails. `scale` takes the dice, of either picture, to their size."""
    dice = list(dice)
    watched = (
        np.full(now.shape[:2], 255, np.uint8)
        if area is None
        else cv2.resize(area.inside, now.shape[1::-1])
    )
    change = now - before
    change -= np.median(change[watched > 200], axis=0)
    shadow = (change.max(2) < 0) & (np.ptp(change, axis=2) < TINTED - 0.25 * change.mean(2))
    changed = ((np.abs(change).max(2) > CHANGED) & ~shadow).astype(np.uint8)
    width = max((die.size * scale for die in dice), default=LONG_SIDE / 22)
    for die in dice:
        cv2.circle(
            changed, (round(die.x * scale), round(die.y * scale)), round(die.size * scale), (0,), -1
        )
    finger = np.ones((max(2, round(width * 0.6)),) * 2, np.uint8)
    count, parts = cv2.connectedComponents(cv2.morphologyEx(changed, cv2.MORPH_OPEN, finger))
    border = (
        cv2.erode(watched, np.ones((5, 5)), borderType=cv2.BORDER_CONSTANT, borderValue=(0,)) < 200
    )
    for part in (parts == label for label in range(1, count)):
        if part.sum() > SMALLEST_HAND * width**2 and (part & border).any():
            # A hand that has left is a change too. Its outline is in the picture that has it.
            outline = (
                cv2.morphologyEx(part.astype(np.uint8), cv2.MORPH_GRADIENT, np.ones((3, 3))) > 0
            )
            if _edges(now)[outline].mean() > SHARPER * _edges(before)[outline].mean():
                return True
    return False
