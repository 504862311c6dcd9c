"""Remembers the last still, and compares a new picture with it, allowing for a moved camera."""

from dataclasses import dataclass
from functools import cached_property

import cv2

from farkle_pi.events.camera_events import Die, ViewShift
from farkle_pi.vision.net_io import Array
from farkle_pi.watching.hands import has_hand, thumbnail
from farkle_pi.watching.motion import Area, SmallFrame, watched_mask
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
    tracked_shift,
    without_dice,
)

LEAST_SHIFT = 0.7  # Small pixels. A smaller shift is the error of measuring it.
QUICKEST_THROW = 0.5  # Seconds. Nobody picks a die up and throws it in less.


@dataclass(frozen=True)
class Comparison:
    """How a picture relates to the last still."""

    view_shift: Array  # From the last still's pixels to this picture's.
    known_dice: tuple[Die, ...]  # The last still's dice, at their places in this picture.
    new_view: bool  # The table itself is not recognised.

    @property
    def for_still(self) -> ViewShift | None:
        """The view's shift in the form that a `Still` carries, if the view has moved."""
        return None if self.view_shift is UNMOVED else _as_event(self.view_shift)


def _as_event(matrix: Array) -> ViewShift:
    return ViewShift(*(round(float(number), 4) for number in matrix.ravel()))


class LastStill:
    """The dice of the last still, and what the table around them looked like."""

    def __init__(
        self, dice: tuple[Die, ...], picture: Array, small: SmallFrame, area: Area | None
    ) -> None:
        self.dice = dice
        self.scenery = thumbnail(picture)  # The table without a hand in it.
        self._area = area
        self._shape = picture.shape
        self._to_small = len(small.detail) / len(picture)
        self._small = small
        self._table = without_dice(watched_mask(small, area), dice, self._to_small)
        self._followed = UNMOVED

    # The corners are found when they are first needed, so that they do not delay the still.

    @cached_property
    def _table_scene(self) -> Scene:
        return Scene.of(self._small.detail, self._table)

    @cached_property
    def _whole_scene(self) -> Scene:
        return Scene.of(self._small.detail, watched_mask(self._small, self._area))

    def follow(self, small: SmallFrame) -> None:
        """Keep up with a drifting view. Call this only while nothing moves on the table."""
        shift = tracked_shift(self._whole_scene, small.detail, self._followed, one_die_will_do=True)
        if shift is not None:
            self._followed = shift

    def compare(self, small: SmallFrame, dice: tuple[Die, ...], seconds_moved: float) -> Comparison:
        """Find where the last still's dice would be in a new picture, which shows `dice`."""
        by_table = self._shift_of_table(small)
        shift = self._in_pixels(self._followed if by_table is None else by_table)
        known = self._carried(shift)
        arrivals = new_among(dice, known)
        # One or two dice can keep their pattern by chance, so the table has the last word.
        if arrivals and (by_table is None or len(dice) > 2):
            by_dice = shift_of_dice(self.dice, dice)
            if len(dice) == 1 and seconds_moved < QUICKEST_THROW:
                by_dice = shift_of_one_die(self.dice, dice[0])
            if by_dice is not None:
                return Comparison(by_dice, self._carried(by_dice), new_view=False)
        table_is_lost = by_table is None and self._table_scene.is_recognisable
        return Comparison(shift, known, new_view=table_is_lost and len(arrivals) == len(dice))

    def scenery_after(self, view_shift: Array, now: Array) -> Array:
        """The scenery as the camera would see it now. The thumbnail `now` fills in new parts."""
        return self._shifted_scenery(scaled(view_shift, len(now) / self._shape[0]), now)

    def shows_a_hand(self, picture: Array, dice: tuple[Die, ...], comparison: Comparison) -> bool:
        """Whether a hand has come into the picture since the last still."""
        if comparison.new_view:
            return False
        now = thumbnail(picture)
        all_dice, scale = (*comparison.known_dice, *dice), len(now) / len(picture)
        before = self.scenery_after(comparison.view_shift, now)
        if not has_hand(before, now, all_dice, scale, self._area):
            return False
        # The edge of a tray that has drifted into view looks like a hand, until it is lined up.
        shift = aligned_by_shading(self.scenery.mean(2), now.mean(2))
        if shift is None:
            return True
        return has_hand(self._shifted_scenery(shift, now), now, all_dice, scale, self._area)

    def _shift_of_table(self, small: SmallFrame) -> Array | None:
        for scene in (self._table_scene, self._whole_scene):
            shift = tracked_shift(scene, small.detail, self._followed)
            if shift is not None:
                return shift
        if self._table_scene.is_recognisable:
            return matched_shift(self._table_scene, small.detail, self._table)
        return None

    def _shifted_scenery(self, matrix: Array, now: Array) -> Array:
        return cv2.warpAffine(
            self.scenery, matrix, now.shape[1::-1], now.copy(), borderMode=cv2.BORDER_TRANSPARENT
        )

    def _in_pixels(self, small_shift: Array) -> Array:
        if largest_move(small_shift, self._table.shape) < LEAST_SHIFT:
            return UNMOVED
        return scaled(small_shift, 1 / self._to_small)

    def _carried(self, shift: Array) -> tuple[Die, ...]:
        return self.dice if shift is UNMOVED else tuple(map(_as_event(shift).carry, self.dice))
