"""Follows thrown dice back from where they lie, to see what else rolled in with them."""

from collections.abc import Sequence
from math import hypot
from statistics import median

import cv2

from farkle_pi.events.camera_events import Die
from farkle_pi.watching.things import Shape

LONGEST_DIE = 1.5  # die widths, with its sides and its shadow
SAME_PLACE = 0.15  # die widths
TWO_DICE = 1.2  # times the room that any other die takes
LEAST_GROWTH = 1.06  # times the room
SMALLEST = 0.5
RAISED = 1.12  # A die on top of another looks up to so many times as wide.
FEWEST_FRAMES = 4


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
        usual = min((cv2.contourArea(shape.outline) for shape in own), default=0)
        near = [*frames[max(number - 1, 0) : number], *frames[number + 1 : number + 2]]
        return [
            shape
            for shape in self.strays[number]
            if cv2.contourArea(shape.outline) > SMALLEST * usual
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
            shares = any(each in taken.values() for each in clumps_at(n, 0))
            are_free = n not in taken and shape not in taken.values()
            if are_free and (gap((n, shape)) < self._width or not shares):
                taken[n] = shape
        self.strays.append([shape for shape in shapes if shape not in taken.values()])
        self._alone.append(taken if len(taken) == len(expected) else {})
        return [
            complex(taken[n].x, taken[n].y) if n in taken and taken[n] not in clumps else place
            for n, place in enumerate(expected)
        ]

    def doubled(self) -> list[Shape]:
        """A shape that was always too large for one die, as when one lands on another."""
        frames = [each for each in self._alone if len(each) > 1]
        for n, die in enumerate(self._dice if len(frames) >= FEWEST_FRAMES else ()):
            others = [other for other in range(len(self._dice)) if other != n]
            rooms = [
                cv2.contourArea(each[n].outline)
                / max(cv2.contourArea(each[other].outline) for other in others)
                for each in frames
            ]
            growth = die.size / max(self._dice[other].size for other in others)
            looks_raised = min(rooms[0], growth**2) > LEAST_GROWTH
            if looks_raised and median(rooms) > TWO_DICE * max(1, growth / RAISED) ** 2:
                return [frames[0][n]]
        return []
