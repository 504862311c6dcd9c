"""Follows thrown dice back from where they lie, to see what else rolled in with them."""

from collections.abc import Sequence
from math import hypot, log
from statistics import median

import cv2

from farkle_pi.events.camera_events import Die
from farkle_pi.watching.things import Shape

LONGEST_DIE = 1.5  # die widths, with its sides and its shadow
SAME_PLACE = 0.15  # die widths
SMALLEST = 0.5  # times the room that the smallest die takes
SLANTED = 0.4  # the lean of the dice
MOST_ROOM = 1.5  # times the usual, for a die on another
RAISED = 1.03  # It looks so many times as wide.
FEWEST_FRAMES = 3


class Paths:
    """The way that each die came. All lengths are small pixels.

    Args:
        frames: For each frame, the shapes that may be dice.

    Attributes:
        strays: For each frame, the shapes that are on no die's path.
    """

    def __init__(self, dice: Sequence[Die], frames: Sequence[list[Shape]], width: float) -> None:
        self._dice = dice
        self._width = width
        self._alone: list[dict[int, Shape]] = []  # Each die's own shape, the last frame first.
        self.strays: list[list[Shape]] = []
        places = [complex(die.x, die.y) for die in dice]
        steps = [0j] * len(dice)
        for shapes in reversed(frames):
            found = self._find([sum(pair) for pair in zip(places, steps, strict=True)], shapes)
            steps = [new - old for new, old in zip(found, places, strict=True)]
            places = found
        self.strays.reverse()
        self.strays = [self._moving_among(n, frames) for n in range(len(frames))]

    def _moving_among(self, number: int, frames: Sequence[list[Shape]]) -> list[Shape]:
        """A frame's strays, without those that lie in the same place in the next, or the last."""
        own = self._alone[-1 - number].values()
        usual = min(map(_room, own), default=0)
        near = [*frames[max(number - 1, 0) : number], *frames[number + 1 : number + 2]]
        return [
            shape
            for shape in self.strays[number]
            if _room(shape) > SMALLEST * usual
            and not any(
                hypot(shape.x - other.x, shape.y - other.y) < SAME_PLACE * self._width
                for frame in near
                for other in frame
            )
        ]

    def _find(self, expected: list[complex], shapes: list[Shape]) -> list[complex]:
        """Give each die the nearest shape. Several that roll together share a clump."""
        clumps = [each for each in shapes if each.long > LONGEST_DIE * self._width + 2]
        pairs = [(n, shape) for n in range(len(expected)) for shape in shapes]
        taken: dict[int, Shape] = {}

        def gap(pair: tuple[int, Shape]) -> float:
            return abs(expected[pair[0]] - complex(pair[1].x, pair[1].y))

        def clumps_at(n: int, reach: float) -> list[Shape]:
            x, y = expected[n].real, expected[n].imag
            return [each for each in clumps if each.distance_to(x, y) < reach]

        for n, shape in sorted(pairs, key=gap):
            if n in taken or shape in taken.values():
                continue
            if gap((n, shape)) < self._width or set(taken.values()).isdisjoint(clumps_at(n, 0)):
                taken[n] = shape
        self.strays.append([shape for shape in shapes if shape not in taken.values()])
        shared = [
            each
            for n in range(len(expected))
            if n not in taken
            for each in clumps_at(n, self._width)
        ]
        self._alone.append({n: shape for n, shape in taken.items() if shape not in shared})
        return [
            complex(taken[n].x, taken[n].y) if n in taken and taken[n] not in clumps else place
            for n, place in enumerate(expected)
        ]

    def bulks(self) -> list[float]:
        """How much each die outgrows the rest, as one does that has another under it.

        This is the logarithm of three ratios: its room in flight, its room at rest and its width.
        """
        return [self._bulk(n, die) for n, die in enumerate(self._dice)]

    def _bulk(self, n: int, die: Die) -> float:
        frames = [each for each in self._alone if n in each and len(each) > 1]
        if len(frames) < FEWEST_FRAMES:
            return 0
        rooms = [_room(each[n]) / median(_room(each[m]) for m in each if m != n) for each in frames]
        growth = die.size / median(other.size for other in self._dice if other is not die)
        # From the side, the nearest die is larger in any case.
        is_slanted = median(hypot(*each.lean) for each in self._dice) > SLANTED
        nearness = max(1, growth / RAISED) ** 5 if is_slanted else 1
        in_flight, at_rest = min(median(rooms), MOST_ROOM), min(rooms[0], MOST_ROOM)
        return log(min(in_flight, at_rest**2) * at_rest * growth / nearness)


def _room(shape: Shape) -> float:
    return max(1.0, cv2.contourArea(shape.outline))
