"""Figures for a picture of dice. docs/doctor.md says how the reader fares at each."""

from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from farkle_pi.events import Die
from farkle_pi.output.viewfinder import sharpness
from farkle_pi.vision.net_io import Array, cut

JUDGED_AT = 40  # pixels to a die, since blur matters only in proportion to the pips
TOP = 0.75  # die widths; a square that stays on the top face, however it is turned
WHITE = 250


def _closeups(picture: Array, dice: Sequence[Die], widths: float) -> list[Array]:
    side = round(JUDGED_AT * widths)
    return [
        cut(picture, np.array([die.x, die.y]), np.eye(2) * JUDGED_AT / die.size, side)
        for die in dice
    ]


def die_width(dice: Sequence[Die]) -> float:
    return median(die.size for die in dice)


def focus(picture: Array, dice: Sequence[Die]) -> float:
    return median(map(sharpness, _closeups(picture, dice, 1.2)))


def brightness(picture: Array, dice: Sequence[Die]) -> float:
    """The lightest of a typical top face, or with no dice, of the picture."""
    parts = _closeups(picture, dice, TOP) or [picture[::4, ::4]]
    return median(float(np.percentile(part.max(axis=2), 99)) for part in parts)


def burnt(picture: Array, dice: Sequence[Die]) -> float:
    """The percentage of a typical top face that is pure white."""
    tops = _closeups(picture, dice, TOP)
    return 100 * median(float((top.min(axis=2) >= WHITE).mean()) for top in tops)


def glare(picture: Array, dice: Sequence[Die]) -> float:
    """The largest patch of pure white, in die faces."""
    white = cv2.inRange(picture, np.full(3, WHITE), np.full(3, 255))
    for die in dice:  # a white die is not glare
        cv2.circle(white, (round(die.x), round(die.y)), round(0.9 * die.size), (0,), -1)
    left, top, across, down, areas = cv2.connectedComponentsWithStats(white)[2][1:].T
    # Nor is a white table, which reaches the edge of the view.
    inner = (left > 0) & (top > 0) & (left + across < white.shape[1]) & (top + down < len(white))
    return float(areas[inner].max(initial=0)) / die_width(dice) ** 2
