"""Looks back over a spell of motion, once the dice are at rest.

When did each die leave its place, or come to it, and was that under a hand or among rolling dice?
And did more dice roll in than now lie there?
"""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

import cv2
import numpy as np

from farkle_pi.events.camera_events import Die
from farkle_pi.vision.net_io import Array
from farkle_pi.watching.headcount import HAND_REACH, Passing, missing
from farkle_pi.watching.last_still import as_event
from farkle_pi.watching.things import Shape, apart, around

LONGEST_PICK_UP = 8  # frames
SLOW_FRAMES = 0.15  # Seconds apart. A rolling die may then be in only one.
SAME_PATCH = 0.75  # The correlation of a die's patch with itself, while it is in its place.
ROOM_IN_A_CLUMP = 4  # for each die, in the areas of dice

# In die widths
NARROWEST_DIE = 0.7
LONGEST_BLUR = 3.2  # A longer shape is a hand, if it reaches in,
WIDEST_CLUMP = 2.5  # or is wider than dice that roll together.
THINNEST = 0.3
ROLL_REACH = 2.5
SAME_PLACE = 0.3
SAME_THING = 0.9


class Seen(NamedTuple):
    """One frame, lined up with the frame before the motion."""

    at: float
    detail: Array
    shapes: list[Shape]
    spotted: Sequence[Die] = ()  # The dice that the reader has found in those.
    is_steady: bool = True  # A camera that moves makes shapes of the table's own edges.


class Moving(NamedTuple):
    """The shapes of one frame."""

    hands: list[Shape]
    dice: list[Shape]


def sorted_out(shapes: Sequence[Shape], width: float, known: Sequence[Die]) -> Moving:
    """The hands, and the dice that are clear of them and not where a known die lay."""
    shapes = [
        each
        for each in shapes
        if each.long < LONGEST_BLUR * width or each.thickness > THINNEST * width
    ]
    hands = [
        shape
        for shape in shapes
        if shape.long > LONGEST_BLUR * width + 2
        and (shape.at_the_rim or shape.short > WIDEST_CLUMP * width)
    ]
    dice: list[Shape] = []
    for shape in sorted(shapes, key=lambda shape: -shape.short):
        is_a_clump = shape.long > WIDEST_CLUMP * width
        others: Sequence[Shape | Die] = dice if is_a_clump else (*dice, *known)
        if shape.short < NARROWEST_DIE * width + 1:
            continue
        if any(apart(shape, other) < SAME_THING * width for other in others):
            continue
        if not any(hand.distance_to(shape.x, shape.y) < HAND_REACH * width for hand in hands):
            dice.append(shape)
    return Moving(hands, dice)


class Spell:
    """The frames from one still to the next. The first and the last are those stills.

    Attributes:
        missed_a_throw: Dice landed, and were gathered before the table came to rest.
    """

    def __init__(
        self,
        frames: list[Seen],
        to_small: Array,
        width: float,
        old: Sequence[Die],
        new: Sequence[Die],
        missed_a_throw: bool,
    ) -> None:
        self.missed_a_throw = missed_a_throw
        self._frames = frames
        self._small = as_event(to_small).carry
        self._large = as_event(cv2.invertAffineTransform(to_small)).carry
        self._width = width  # of a die, in small pixels
        self._new = [*map(self._small, new)]
        self._old = old
        known = [*map(self._small, old)]
        self._moving = [sorted_out(frame.shapes, width, known) for frame in frames]
        self._in_place: dict[tuple[Die, int], Array] = {}

    def _is_in_place(self, die: Die, still: int) -> Array:
        """For each frame, whether the die's place looks as it does in that still."""
        if (die, still) not in self._in_place:
            small = self._small(die)
            near = around(small.x, small.y, 0.6 * self._width)
            patches = np.array([frame.detail[near].ravel() for frame in self._frames], np.float32)
            likeness = np.ones(len(patches))
            if patches.size:
                patches -= patches.mean(1, keepdims=True)
                energy = (patches * patches).sum(1) + 1
                likeness = 2 * (patches @ patches[still] + 1) / (energy + energy[still])
            self._in_place[die, still] = likeness > SAME_PATCH
        return self._in_place[die, still]

    def left_at(self, die: Die) -> int:
        """The first frame from which a die of the old still is never seen in its place again."""
        return int(np.flatnonzero(self._is_in_place(die, 0))[-1]) + 1

    def came_at(self, die: Die) -> int:
        """The first frame that shows a die of the new still in its place."""
        return int(np.argmax(self._is_in_place(die, -1)))

    def _between(self, first: int, last: int) -> list[Moving]:
        return self._moving[max(first, 0) : max(last + 1, 0)]

    def _hand_is_on(self, die: Die, moving: list[Moving], reach: float) -> bool:
        small = self._small(die)
        hands = (hand for each in moving for hand in each.hands)
        return any(hand.distance_to(small.x, small.y) < reach * self._width for hand in hands)

    def _rolling(self, moving: list[Moving]) -> list[Shape]:
        return [shape for each in moving for shape in each.dice if shape in self._on_their_way]

    @cached_property
    def _on_their_way(self) -> set[Shape]:
        return {
            shape
            for each in self._moving
            for shape in each.dice
            if not shape.at_the_rim
            and all(apart(shape, die) > 2 * SAME_PLACE * self._width for die in self._new)
        }

    def _dice_roll_by(self, die: Die, moving: list[Moving], reach: float = ROLL_REACH) -> bool:
        small = self._small(die)
        return any(
            apart(shape, small) < (reach + 0.5) * self._width for shape in self._rolling(moving)
        )

    def was_lifted(self, die: Die) -> bool:
        """Whether a hand covered the die as it went, and moved off before any dice rolled.

        A hand that is throwing can hide a die at the moment when it is knocked.
        """
        left_at = self.left_at(die)
        if not self._hand_is_on(die, self._between(left_at, left_at + 1), 0.3):
            return False
        for number in range(left_at, left_at + LONGEST_PICK_UP):
            if self._dice_roll_by(die, self._between(number, number + 1)):
                return False
            if not self._hand_is_on(die, self._between(number + 1, number + 1), 0.3):
                break
        return True

    def went_with_a_hand(self, die: Die) -> bool:
        """Whether a hand was ever on the place of a die that has gone."""
        return self._hand_is_on(die, self._between(0, self.left_at(die) + 1), 0.3)

    def was_knocked(self, die: Die) -> bool:
        """Whether dice rolled by as the die went, with no hand near."""
        left_at = self.left_at(die)
        if not self._dice_roll_by(die, self._between(left_at - 1, left_at)):
            return False
        return not self._hand_is_on(die, self._between(left_at - 1, left_at + 3), ROLL_REACH)

    def rolled_in(self, die: Die) -> bool:
        """Whether the die was seen on its way, and no hand was on its place."""
        came_at = self.came_at(die)
        if self._hand_is_on(die, self._between(came_at - 1, came_at), 0.3):
            return False
        reach = ROLL_REACH * (3 if self._is_slow else 1)
        before = self._between(came_at - 5, came_at)
        return self._dice_roll_by(die, before, reach) or self._moves_freely(die, before)

    def _moves_freely(self, die: Die, moving: list[Moving]) -> bool:
        """Whether the die was seen to move by itself near its place, as after a short roll."""
        small = self._small(die)
        near = [
            shape
            for each in moving
            if not each.hands
            for shape in each.dice
            if not shape.at_the_rim and apart(shape, small) < SAME_THING * self._width
        ]
        return len(near) > 1 and apart(near[0], near[-1]) > SAME_PLACE * self._width

    def was_placed(self, die: Die) -> bool:
        """Whether the die came with a hand, or out from under one."""
        came_at = self.came_at(die)
        return self._hand_is_on(die, self._between(came_at - 2, came_at), HAND_REACH)

    def never_moved(self, die: Die) -> bool:
        """Whether the die was in its place in every frame."""
        return bool(self._is_in_place(die, 0).all())

    @property
    def _is_slow(self) -> bool:
        times = [frame.at for frame in self._frames[1:-1]]
        return len(times) > 1 and float(np.median(np.diff(times))) > SLOW_FRAMES

    def lost(self, arrivals: Sequence[Die], gone: Sequence[Die]) -> list[Die]:
        """A die for each that rolled in beyond the arrivals, where it was last seen."""
        left_at = {die: self.left_at(die) for die in gone}
        # A die that was knocked is among the arrivals.
        taken_at = [number for die, number in left_at.items() if not self.was_knocked(die)]
        is_steady = all(frame.is_steady for frame in self._frames)
        frames = []
        for number, (frame, moving) in enumerate(zip(self._frames, self._moving, strict=True)):
            due = [die for die in self._old if number < left_at.get(die, inf)]
            there = [self._small(die) for die in due if self._is_in_place(die, 0)[number]]
            arms = [hand for hand in moving.hands if _is_an_arm(hand, frame.spotted, self._width)]
            blurs = moving.dice if is_steady else []
            departures, displaced = taken_at.count(number), len(due) - len(there)
            frames.append(Passing(frame.spotted, blurs, arms, there, departures, displaced))
        lost = missing(frames, [*map(self._small, arrivals)], self._width)
        return [self._large(Die(1, each.x, each.y, self._width)) for each in lost]


def _is_an_arm(hand: Shape, spotted: Sequence[Die], width: float) -> bool:
    """A clump of dice can be as large as a hand, but it is full of them."""
    dice = sum(hand.distance_to(die.x, die.y) < 0 for die in spotted)
    return cv2.contourArea(hand.outline) > ROOM_IN_A_CLUMP * dice * width**2
