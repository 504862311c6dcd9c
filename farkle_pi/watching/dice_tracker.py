"""Follows the dice from one still to the next, and gives the referee an account of them.

While the tray moves, it only keeps a tiny copy of each frame. At the still it looks back: when
did each die leave its place, or come to it, and was that under a hand or among rolling dice?
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from farkle_pi.events.camera_events import Account, Die, Place
from farkle_pi.vision.net_io import Array
from farkle_pi.watching.motion import small_size

LONG_SIDE = 160
FRAMES_EVERY = 0.06  # seconds
MOST_FRAMES = 120  # A longer motion gets no account.
LONGEST_PICK_UP = 8  # frames
SMALLEST_DIE = 4  # tiny pixels
CHANGED = 14  # steps of `_LOG`: about a quarter brighter or darker
TINTED = 8  # A shadow darkens all the colours alike, to within this.
OTHER_TINT = 6.0  # A shape whose tint is this far from every die's is no die.
SAME_PATCH = 0.12  # The share of a die's patch that may differ while the die is in its place.
MOST_CHANGED = 0.3  # If more of the view differs between the stills, the camera or light changed.
SMALLEST_HAND = 6.0  # in the areas of dice
HAND_REACH = 1.0  # Die widths. A hand that is this near may be holding the die.
ROLL_REACH = 2.5  # die widths
SAME_PLACE = 0.3  # die widths

_LOG = (64 * np.log1p(np.arange(256) / 24)).astype(np.uint8)


class _Moving(NamedTuple):
    """Masks of what is in one frame, but in neither still."""

    hand: Array
    dice: Array


def _tiny(picture: Array) -> Array:
    across, down = small_size(picture.shape, LONG_SIDE)
    samples = cv2.resize(picture, (2 * across, 2 * down), interpolation=cv2.INTER_NEAREST)
    return cv2.LUT(cv2.resize(samples, (across, down), interpolation=cv2.INTER_AREA), _LOG)


def _difference(frame: Array, still: Array) -> Array:
    """How much each colour of each pixel has changed, apart from a change of all the light."""
    difference = cv2.subtract(frame, still, dtype=cv2.CV_16S)
    return np.asarray(difference - np.int16(np.median(difference[::8, ::8, 1])))


def _is_changed(difference: Array) -> Array:
    """Where something else is in view. A shadow is not something else."""
    blue, green, red = difference[..., 0], difference[..., 1], difference[..., 2]
    most, least = np.maximum(np.maximum(blue, green), red), np.minimum(np.minimum(blue, green), red)
    shadow = (most < 0) & (least > -3 * CHANGED) & (most - least < TINTED - least // 4)
    return np.asarray(((most > CHANGED) | (least < -CHANGED)) & ~shadow)


def _tint(colours: Array) -> Array:
    """How much bluer and how much redder than green each colour is. Shade leaves that as it is."""
    colours = colours.astype(np.float32)
    return np.asarray(colours[..., ::2] - colours[..., 1:2])


class DiceTracker:
    """Follows one spell of motion. `before` is the picture just before it began."""

    def __init__(self, before: Array) -> None:
        self._frames = [_tiny(before)]
        self._next_frame_at = 0.0

    def add(self, at: float, picture: Array) -> None:
        """Take a frame in which something moves."""
        if at >= self._next_frame_at and len(self._frames) <= MOST_FRAMES:
            self._next_frame_at = at + FRAMES_EVERY
            self._frames.append(_tiny(picture))

    def account(self, picture: Array, old: Sequence[Die], new: Sequence[Die]) -> Account | None:
        """What became of the dice, or None if the frames show nothing of it.

        Args:
            picture: The picture of the new still.
            old: The dice of the still before, at their places in this picture.
            new: The dice of the new still.
        """
        frames = [*self._frames, _tiny(picture)]
        scale = len(frames[0]) / len(picture)
        width = float(np.median([die.size for die in (*old, *new)] or [0])) * scale
        if len(self._frames) > MOST_FRAMES or width < SMALLEST_DIE:
            return None
        spell = _Spell(frames, scale, width, new)
        if spell.share_changed > MOST_CHANGED:
            return None
        stayed = [die for die in new if _is_among(die, old)]
        gone = [die for die in old if not _is_among(die, new)]
        arrivals = [die for die in new if die not in stayed]
        if not gone and not arrivals:
            return None
        left_at = {die: spell.frame_of_leaving(die) for die in gone}
        came_at = {die: spell.frame_of_coming(die) for die in arrivals}
        rolled = [die for die in arrivals if spell.rolled_in(die, came_at[die])]
        # A fingertip can look like a rolling die, but no die comes to rest after it.
        last_landing = max((came_at[die] for die in rolled), default=0)
        in_the_way = [die for die in gone if left_at[die] <= last_landing]
        account = Account(
            lifted=_places([die for die in gone if spell.was_lifted(die, left_at[die])]),
            knocked=_places([die for die in in_the_way if spell.was_knocked(die, left_at[die])]),
            rolled=_places(rolled),
            placed=_places([die for die in arrivals if spell.was_placed(die, came_at[die])]),
            unmoved=_places([die for die in stayed if spell.never_moved(die)]),
        )
        return None if account == Account() else account


def _is_among(die: Die, others: Sequence[Die]) -> bool:
    return any(die.face == other.face and die.widths_from(other) < SAME_PLACE for other in others)


def _places(dice: Sequence[Die]) -> tuple[Place, ...]:
    return tuple((round(die.x, 1), round(die.y, 1)) for die in dice)


class _Spell:
    """The tiny frames from one still to the next. The first and the last are those stills."""

    def __init__(self, frames: list[Array], scale: float, width: float, new: Sequence[Die]) -> None:
        self._frames = frames
        self._scale = scale
        self._width = width  # of a die, in tiny pixels
        self._moving: dict[int, _Moving] = {}
        patches = (frames[-1][self._around(die, 0.4)].reshape(-1, 3) for die in new)
        tints = [_tint(patch).mean(0) for patch in patches if patch.size]
        self._tints_of_dice = np.reshape(tints, (-1, 2))

    @cached_property
    def share_changed(self) -> float:
        return float(_is_changed(_difference(self._frames[-1], self._frames[0])).mean())

    @cached_property
    def _light(self) -> Array:
        """How much brighter each frame is than the first."""
        samples = np.array([frame[::8, ::8, 1] for frame in self._frames], np.int16)
        return np.asarray(np.median(samples - samples[0], axis=(1, 2)))

    def _around(self, die: Die, reach: float) -> tuple[slice, slice]:
        x, y, side = die.x * self._scale, die.y * self._scale, reach * self._width
        rows = slice(max(0, round(y - side)), max(1, round(y + side)))
        return rows, slice(max(0, round(x - side)), max(1, round(x + side)))

    def _is_in_place(self, die: Die, still: int) -> Array:
        """For each frame, whether the die's place looks as it does in that still."""
        around = self._around(die, 0.5)
        patches = np.array([frame[around] for frame in self._frames], np.float32)
        if not patches.size:
            return np.ones(len(self._frames), bool)
        patches -= self._light[:, None, None, None]
        change = patches - patches[still]
        # A shadow darkens the whole patch, and leaves its pattern as it was.
        shade = np.clip(np.median(change, axis=(1, 2, 3)), -2 * CHANGED, 0)
        differs = np.abs(change - shade[:, None, None, None]).max(3) > CHANGED
        return np.asarray(differs.mean((1, 2)) <= SAME_PATCH)

    def frame_of_leaving(self, die: Die) -> int:
        """The first frame from which a die of the old still is never seen in its place again."""
        return int(np.flatnonzero(self._is_in_place(die, 0))[-1]) + 1

    def frame_of_coming(self, die: Die) -> int:
        """The first frame that shows a die of the new still in its place."""
        return int(np.argmax(self._is_in_place(die, -1)))

    def _moving_in(self, number: int) -> _Moving:
        if number not in self._moving:
            frame, before, after = self._frames[number], self._frames[0], self._frames[-1]
            changed = _is_changed(_difference(frame, before))
            changed &= _is_changed(_difference(frame, after))
            thick = np.ones((max(2, round(0.4 * self._width)),) * 2, np.uint8)
            shapes = cv2.morphologyEx(changed.astype(np.uint8), cv2.MORPH_OPEN, thick)
            _, numbered, stats, _ = cv2.connectedComponentsWithStats(shapes)
            labels = numbered.astype(np.intp)
            # Size and colour tell a hand, since its arm may not show against a wooden table.
            is_hand = stats[:, cv2.CC_STAT_AREA] > SMALLEST_HAND * self._width**2
            is_hand |= ~self._could_be_dice(frame, labels, len(stats))
            is_hand[0] = False
            hand = is_hand[labels]
            reach = np.ones((2 * round(self._width) + 1,) * 2, np.uint8)
            clear_of_hands = cv2.dilate(hand.astype(np.uint8), reach) == 0
            self._moving[number] = _Moving(hand, (labels > 0) & clear_of_hands)
        return self._moving[number]

    def _could_be_dice(self, frame: Array, labels: Array, count: int) -> Array:
        """For each shape, whether its tint is a die's, or a blur of that with the table's."""
        inside = labels > 0
        shapes = labels[inside]
        areas = np.maximum(np.bincount(shapes, minlength=count), 1)[:, None]

        def mean_tints(picture: Array) -> Array:
            tints = _tint(picture[inside])
            return np.stack([np.bincount(shapes, part, count) for part in tints.T], 1) / areas

        table = mean_tints(self._frames[-1])[:, None]
        seen, dice = mean_tints(frame)[:, None] - table, self._tints_of_dice - table
        share = np.clip((seen * dice).sum(2) / ((dice * dice).sum(2) + 1), 0, 1)
        misses = np.linalg.norm(seen - share[..., None] * dice, axis=2)
        return np.asarray((misses < OTHER_TINT).any(1))

    def _between(self, first: int, last: int) -> list[_Moving]:
        numbers = range(max(first, 1), min(last + 1, len(self._frames) - 1))
        return [self._moving_in(number) for number in numbers]

    def _hand_is_on(self, die: Die, moving: list[_Moving], reach: float) -> bool:
        return any(each.hand[self._around(die, reach)].any() for each in moving)

    def _dice_roll_by(self, die: Die, moving: list[_Moving]) -> bool:
        return any(each.dice[self._around(die, ROLL_REACH)].any() for each in moving)

    def was_lifted(self, die: Die, left_at: int) -> bool:
        """Whether a hand covered the die as it went, and moved off before any dice rolled.

        A hand that is throwing can hide a die at the moment when it is knocked.
        """
        if not self._hand_is_on(die, self._between(left_at, left_at + 1), 0.3):
            return False
        for number in range(left_at, left_at + LONGEST_PICK_UP):
            moving = self._between(number, number + 1)
            if self._dice_roll_by(die, moving):
                return False
            if not self._hand_is_on(die, self._between(number + 1, number + 1), 0.3):
                break
        return True

    def was_knocked(self, die: Die, left_at: int) -> bool:
        """Whether dice rolled by as the die went, with no hand near."""
        if not self._dice_roll_by(die, self._between(left_at - 1, left_at)):
            return False
        return not self._hand_is_on(die, self._between(left_at - 1, left_at + 3), ROLL_REACH)

    def rolled_in(self, die: Die, came_at: int) -> bool:
        """Whether the die was seen on its way, with no hand near."""
        if self._hand_is_on(die, self._between(came_at - 1, came_at), HAND_REACH):
            return False
        return self._dice_roll_by(die, self._between(came_at - 3, came_at))

    def was_placed(self, die: Die, came_at: int) -> bool:
        """Whether the die came out from under a hand, while no dice rolled anywhere."""
        if not self._hand_is_on(die, self._between(came_at - 1, came_at - 1), 0.3):
            return False
        return not any(each.dice.any() for each in self._between(came_at - 2, came_at))

    def never_moved(self, die: Die) -> bool:
        """Whether the die was in its place in every frame."""
        return bool(self._is_in_place(die, 0).all())
