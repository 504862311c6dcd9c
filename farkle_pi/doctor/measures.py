"""Measures the quality of a picture of dice: its focus, its light and the size of its dice."""

from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from farkle_pi.box.panels.viewfinder import sharpness
from farkle_pi.events.camera_events import Die
from farkle_pi.vision.net_io import Array, cut

CLOSEUP_DIE_PIXELS = 40  # Dice are scaled alike, since blur matters in proportion to the pips.
TOP_FACE = 0.75  # In die widths: a square that stays on the top face, however it is turned.
WHOLE_DIE = 1.2
WHITE = 250


def _closeups(picture: Array, dice: Sequence[Die], widths: float) -> list[Array]:
    side = round(CLOSEUP_DIE_PIXELS * widths)
    return [
        cut(picture, np.array([die.x, die.y]), np.eye(2) * CLOSEUP_DIE_PIXELS / die.size, side)
        for die in dice
    ]


def die_width(dice: Sequence[Die]) -> float:
    """The width of a typical die, in pixels."""
    return median(die.size for die in dice)


def focus(picture: Array, dice: Sequence[Die]) -> float:
    """The sharpness of a typical die, from 0 to 100."""
    return median(map(sharpness, _closeups(picture, dice, WHOLE_DIE)))


def brightness(picture: Array, dice: Sequence[Die]) -> float:
    """The lightest part of a typical top face, from 0 to 255. With no dice, of the picture."""
    parts = _closeups(picture, dice, TOP_FACE) or [picture[::4, ::4]]
    return median(float(np.percentile(part.max(axis=2), 99)) for part in parts)


def burnt(picture: Array, dice: Sequence[Die]) -> float:
    """The percentage of a typical top face that is pure white."""
    tops = _closeups(picture, dice, TOP_FACE)
    return 100 * median(float((top.min(axis=2) >= WHITE).mean()) for top in tops)


def glare(picture: Array, dice: Sequence[Die]) -> float:
    """The largest patch of pure white, in die faces."""
    white = cv2.inRange(picture, np.full(3, WHITE), np.full(3, 255))
    for die in dice:  # A white die is not glare.
        cv2.circle(white, (round(die.x), round(die.y)), round(0.9 * die.size), (0,), -1)
    _, _, patches, _ = cv2.connectedComponentsWithStats(white)
    left, top, across, down, areas = patches[1:].T  # The first patch is all that is not white.
    height, width = white.shape
    # Nor is a white table, which reaches the edge of the view.
    inner = (left > 0) & (top > 0) & (left + across < width) & (top + down < height)
    return float(areas[inner].max(initial=0)) / die_width(dice) ** 2
