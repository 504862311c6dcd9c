"""The tray's outline, from a die put in each of its corners."""

from collections.abc import Sequence
from math import atan2, dist, hypot
from statistics import fmean
from typing import TypeAlias

from farkle_pi.errors import IllegalMoveError
from farkle_pi.events import Die

Corners: TypeAlias = tuple[tuple[int, int], ...]

SHORTEST_SIDE = 4  # die widths
SMALLEST = 32  # pixels across
MARGIN = 1.1  # die widths, outwards from the middle of a corner die


def checked(corners: Corners) -> Corners:
    xs, ys = [x for x, _ in corners], [y for _, y in corners]
    if corners and (len(corners) < 3 or min(max(xs) - min(xs), max(ys) - min(ys)) < SMALLEST):
        raise IllegalMoveError("An outline needs three corners or more, well apart")
    return corners


def around(dice: Sequence[Die]) -> Corners:
    if len(dice) < 3:
        raise IllegalMoveError(f"Put a die in each corner: I see {len(dice)}")
    x, y = fmean(die.x for die in dice), fmean(die.y for die in dice)
    corners = []
    for die in sorted(dice, key=lambda die: atan2(die.y - y, die.x - x)):
        stretch = 1 + MARGIN * die.size / max(hypot(die.x - x, die.y - y), 1)
        corners.append((round(x + (die.x - x) * stretch), round(y + (die.y - y) * stretch)))
    for a, b, c in zip(corners, corners[1:] + corners[:1], corners[2:] + corners[:2], strict=True):
        dented = (b[0] - a[0]) * (c[1] - b[1]) <= (b[1] - a[1]) * (c[0] - b[0])
        if dented or dist(a, b) < SHORTEST_SIDE * dice[0].size:
            raise IllegalMoveError("Leave dice in the corners only")
    return tuple(corners)
