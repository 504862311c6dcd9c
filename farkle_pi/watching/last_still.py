"""Remembers the table as it was at the last still, and follows the camera away from there."""

from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from farkle_pi.events.camera_events import Die, ViewShift
from farkle_pi.vision.net_io import Array
from farkle_pi.watching.motion import (
    Frame,
    Movement,
    SmallFrame,
    after_shift,
    best_slide,
    shifted_back,
)
from farkle_pi.watching.size_tracker import new_among
from farkle_pi.watching.view_shift import (
    UNMOVED,
    Scene,
    aligned_by_shading,
    largest_move,
    matched_shift,
    scaled,
    shift_of_dice,
    shift_of_one_die,
    then,
    tracked_shift,
    without_dice,
)

LEAST_SHIFT = 0.7  # Small pixels. A smaller shift is the error of measuring it.
LONGEST_DRIFT = 5.0  # small pixels
SAME_TABLE = 0.5  # a correlation
USUAL_SHIFT = 0.1  # Another must be so much better.
QUICKEST_THROW = 0.5  # Seconds. Nobody picks a die up and throws it in less.


class Comparison(NamedTuple):
    """How a picture relates to the last still."""

    view_shift: Array  # From the last still's pixels to this picture's.
    known_dice: tuple[Die, ...]  # The last still's dice, at their places in this picture.
    is_certain: bool  # The table's pattern or the dice vouch for the shift.

    @property
    def for_still(self) -> ViewShift | None:
        """The view's shift in the form that a `Still` carries, if the view has moved."""
        return None if self.view_shift is UNMOVED else as_event(self.view_shift)


def as_event(matrix: Array) -> ViewShift:
    """A 2 x 3 matrix as a `ViewShift`."""
    return ViewShift(*(round(float(number), 4) for number in matrix.ravel()))


class LastStill:
    """The dice of the last still, and what the table around them looked like.

    Args:
        usable: Masks the part of the small frame that shows the table itself.
        scenery: The small frame's colours, with any hand painted out.
    """

    def __init__(self, dice: tuple[Die, ...], frame: Frame, usable: Array, scenery: Array) -> None:
        self.dice = dice
        self.frame = frame
        self.scenery = scenery
        self.followed = UNMOVED  # From its small frame to the latest, as far as that is sure.
        self.glide = UNMOVED  # How all that is in view has moved as one, up to the latest frame.
        self._guessed = UNMOVED  # Like `followed`, with every glide taken for the camera's.
        self.travelled = 0.0  # The small pixels that the view has moved, there and back.
        self._usable = usable
        self._table = without_dice(usable, dice, frame.scale)

    # The corners are found when they are first needed, so that they do not delay the still.

    @cached_property
    def table_scene(self) -> Scene:
        """The table without its dice."""
        return Scene.of(self.frame.small.detail, self._table)

    @cached_property
    def _whole_scene(self) -> Scene:
        return Scene.of(self.frame.small.detail, self._usable)

    def has_stayed(self, small: SmallFrame) -> bool | None:
        """Follow the table's pattern. Whether the camera has stayed, or None if none shows."""
        shift = tracked_shift(self.table_scene, small.detail, self._guessed)
        if shift is None:
            return None
        step = self._step_to(shift)
        if step > LONGEST_DRIFT and not self.table_scene.is_recognisable:
            return None  # A few corners can follow an arm that passes over them.
        self.followed = self._guessed = shift
        self.glide = UNMOVED
        self.travelled += step if step > 1 else 0
        return step < 0.5

    def guess(self, movement: Movement) -> None:
        """Follow a step for which the table gives no sign. A hand alone can look like one."""
        self.glide = then(self.glide, movement.view_shift) if movement.is_a_glide else UNMOVED
        if movement.is_a_glide:
            self.travelled += largest_move(movement.view_shift, movement.mask.shape)
            self._guessed = then(self._guessed, movement.view_shift)

    def follow(self, small: SmallFrame) -> None:
        """Keep up with a drifting view. Call this only while nothing moves on the table."""
        shift = tracked_shift(self._whole_scene, small.detail, self._guessed, one_die_will_do=True)
        if shift is not None and self._step_to(shift) < 2 * LONGEST_DRIFT:
            self.followed = self._guessed = shift

    def _step_to(self, shift: Array) -> float:
        return largest_move(UNMOVED + shift - self.followed, self._table.shape)

    def compare(self, small: SmallFrame, dice: tuple[Die, ...], seconds_moved: float) -> Comparison:
        """Find where the last still's dice would be in a new picture, which shows `dice`."""
        by_table = self._shift_of_table(small)
        likeliest = by_table
        if likeliest is None or not self.table_scene.is_recognisable:
            likeliest = self._likeliest(small, dice, by_table)
        by_table = by_table if likeliest is by_table else None
        shift = self.in_pixels(likeliest)
        known = self._carried(shift)
        arrivals = new_among(dice, known)
        # One or two dice can keep their pattern by chance, so the table has the last word.
        if arrivals and (by_table is None or len(dice) > 2):
            by_dice = shift_of_dice(self.dice, dice)
            if len(dice) == 1 and seconds_moved < QUICKEST_THROW:
                by_dice = shift_of_one_die(self.dice, dice[0])
            if by_dice is not None:
                return Comparison(by_dice, self._carried(by_dice), is_certain=True)
        is_certain = by_table is not None or len(arrivals) < len(dice)
        return Comparison(
            shift, known, is_certain or self._likeness(small, likeliest, self._table) > SAME_TABLE
        )

    def _likeness(self, small: SmallFrame, shift: Array, table: Array) -> float:
        """The correlation of the table's faint marks and edges, once they are lined up."""
        blank = np.full_like(small.detail, 128)
        before, now = (
            np.clip(cv2.blur(detail.astype(np.float32) - 128, (3, 3)), -5, 5)[table > 0]
            for detail in (self.frame.small.detail, shifted_back(small.detail, shift, blank))
        )
        return float(2 * before @ now / (before @ before + now @ now + 1))

    def scenery_in(self, small_shift: Array, now: Array) -> Array:
        """The scenery as a shifted camera would see it. The colours `now` fill in new parts."""
        if largest_move(small_shift, now.shape) < 0.2:
            return self.scenery
        return cv2.warpAffine(
            self.scenery,
            small_shift,
            now.shape[1::-1],
            now.copy(),
            borderMode=cv2.BORDER_TRANSPARENT,
        )

    def in_pixels(self, small_shift: Array) -> Array:
        """A shift of small frames as one of whole pictures."""
        if largest_move(small_shift, self._table.shape) < LEAST_SHIFT:
            return UNMOVED
        return scaled(small_shift, 1 / self.frame.scale)

    def share_covered(self, mask: Array) -> float:
        """How much of the part that a mask marks did not show the table."""
        return float(np.mean(self._usable[mask > 0] == 0))

    def share_of_corners_in(self, mask: Array) -> float:
        """How much of the table's pattern lies in the part of a small frame that a mask marks."""
        columns, rows = self.table_scene.corners.astype(int).T
        return float(np.mean(mask[rows, columns] > 0))

    def _likeliest(self, small: SmallFrame, dice: tuple[Die, ...], tracked: Array | None) -> Array:
        """The shift on a table with little pattern, by the dice that it explains, or its edges."""
        first = self.followed if tracked is None else tracked
        old, table = self.frame.small, without_dice(self._table, dice, self.frame.scale)
        if not after_shift(old, small, table, first).pixels and self._guessed is self.followed:
            return first

        def misfit(shift: Array) -> tuple[int, float]:
            benefit = USUAL_SHIFT if shift is first or shift is UNMOVED else 0
            arrivals = new_among(dice, self._carried(self.in_pixels(shift)))
            return len(arrivals), -round(self._likeness(small, shift, table) + benefit, 1)

        rough = min((first, UNMOVED, self._guessed, best_slide(old, small)), key=misfit)
        finer = aligned_by_shading(old.grey, small.grey, rough)
        return rough if finer is None else min(rough, finer, key=misfit)

    def _shift_of_table(self, small: SmallFrame) -> Array | None:
        for scene in (self.table_scene, self._whole_scene):
            shift = tracked_shift(scene, small.detail, self._guessed)
            if shift is None and self._guessed is not self.followed:
                shift = tracked_shift(scene, small.detail, self.followed)
            if shift is not None:
                return shift
        if self.table_scene.is_recognisable:
            return matched_shift(self.table_scene, small.detail, self._table)
        return None

    def _carried(self, shift: Array) -> tuple[Die, ...]:
        return self.dice if shift is UNMOVED else tuple(map(as_event(shift).carry, self.dice))
