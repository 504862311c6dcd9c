"""The tray's outline, from a die put in each of its corners."""

from collections.abc import Sequence
from itertools import combinations
from math import atan2, dist, hypot
from statistics import fmean
from typing import TypeAlias

from farkle_pi.events.camera_events import Die
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.words import _

Point: TypeAlias = tuple[int, int]  # in pixels
Corners: TypeAlias = tuple[Point, ...]

FEWEST_CORNERS = 3
SHORTEST_SIDE = 4  # die widths
SMALLEST = 32  # pixels across
MARGIN = 1.1  # die widths, outwards from the middle of a corner die


def checked(corners: Corners) -> Corners:
    """The same corners, if they can be an outline. No corners at all mean the whole view.

    Raises:
        IllegalMoveError: There are too few corners, the edges cross, or nothing is inside.
    """
    if not corners:
        return corners
    width = max(x for x, _ in corners) - min(x for x, _ in corners)
    height = max(y for _, y in corners) - min(y for _, y in corners)
    if len(corners) < FEWEST_CORNERS or min(width, height) < SMALLEST:
        raise IllegalMoveError(_("An outline needs three corners or more, well apart"))
    edges = [(corners[index - 1], corner) for index, corner in enumerate(corners)]
    if any(_cross(*one, *other) for one, other in combinations(edges, 2)):
        raise IllegalMoveError(
            _("The outline's edges cross. Put the corners in order round the tray")
        )
    area = abs(sum(_turn((0, 0), start, end) for start, end in edges)) / 2
    if area < SMALLEST * max(width, height) / 2:
        raise IllegalMoveError(_("The outline is too thin to hold dice. Move its corners apart"))
    return corners


def _cross(start: Point, end: Point, other_start: Point, other_end: Point) -> bool:
    """Whether two edges cross, which they do if each has the other's ends on opposite sides."""
    splits_other = _turn(start, end, other_start) * _turn(start, end, other_end) < 0
    is_split = _turn(other_start, other_end, start) * _turn(other_start, other_end, end) < 0
    return splits_other and is_split


def around(dice: Sequence[Die]) -> Corners:
    """The outline that has one of these dice just inside each corner.

    Raises:
        IllegalMoveError: There are too few dice, or one of them is not in a corner.
    """
    if len(dice) < FEWEST_CORNERS:
        raise IllegalMoveError(_("Put a die in each corner: I see {count}", count=len(dice)))
    middle_x = fmean(die.x for die in dice)
    middle_y = fmean(die.y for die in dice)
    corners = []
    for die in sorted(dice, key=lambda die: atan2(die.y - middle_y, die.x - middle_x)):
        across, down = die.x - middle_x, die.y - middle_y
        stretch = 1 + MARGIN * die.size / max(hypot(across, down), 1)
        corners.append((round(middle_x + across * stretch), round(middle_y + down * stretch)))
    for index, after in enumerate(corners):
        before, corner = corners[index - 2], corners[index - 1]
        too_close = dist(before, corner) < SHORTEST_SIDE * dice[0].size
        if too_close or _turn(before, corner, after) <= 0:
            raise IllegalMoveError(_("Leave dice in the corners only"))
    return tuple(corners)


def _turn(before: Point, corner: Point, after: Point) -> int:
    """Twice the area of this triangle. It is positive if the path through it turns clockwise."""
    in_x, in_y = corner[0] - before[0], corner[1] - before[1]
    out_x, out_y = after[0] - corner[0], after[1] - corner[1]
    return in_x * out_y - in_y * out_x
