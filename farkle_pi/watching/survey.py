"""The table in a frame at rest: what hides it, how well it is seen, and whether it is the same."""

from collections.abc import Sequence
from functools import cached_property
from statistics import median

import cv2
import numpy as np

from farkle_pi.events.camera_events import Blindness, Die
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.reader import Reading
from farkle_pi.watching.dice_tracker import STEADY
from farkle_pi.watching.last_still import Comparison, LastStill
from farkle_pi.watching.motion import PLAIN, Frame
from farkle_pi.watching.things import Backdrop, Difference, Shape, around
from farkle_pi.watching.view_shift import largest_move, scaled

MOSTLY = 0.6  # The share of the view that may be hidden, or new, on the same table.
NEARLY_ALL = 0.8
LITTLE = 0.15  # A blur draws a tray's walls wider, by no more than this share of the view.
DIMMER = 8  # In steps of `motion.LOG`
BRIGHTER = 15  # More light than this has less noise, which is no loss of pattern.
SMALLEST_COVER = 3.0  # in the areas of dice

# In die widths
FINGER = 0.5
CLEARANCE = 0.8  # From the middle of a die to beyond its sides.


class Survey:
    """A frame and its reading, set against the table of the last still.

    Args:
        inside: Masks the part of the small frame that is watched.
        width: A die's width in the frame's pixels, if no dice show it.
        restless: Masks the part that never stops moving, if one does.
    """

    def __init__(
        self,
        frame: Frame,
        reading: Reading,
        last: LastStill,
        comparison: Comparison,
        inside: Array,
        width: float,
        restless: Array | None = None,
    ) -> None:
        self.frame = frame
        self.comparison = comparison
        self._reading = reading
        self._last = last
        self._restless = restless
        self._known = comparison.known_dice
        self._scale = frame.scale
        self._width = self._scale * median(
            [die.size for die in reading.dice or self._known] or [width]
        )
        self._inside = inside
        self._shift = scaled(comparison.view_shift, self._scale)
        self._backdrop = Backdrop(last.scenery_in(self._shift, frame.small.colours), inside)
        self._difference = Difference(frame.small.colours, self._backdrop)

    @cached_property
    def cover(self) -> Array:
        """A mask of the small frame, which marks what hides the table."""
        dice = self._discs(self._reading.dice)
        thickness = max(2, round(FINGER * self._width))
        return self._difference.covers(dice, thickness, SMALLEST_COVER * self._width**2)

    def share_hidden(self, apart_from: Array | None = None) -> float:
        """How much of the table is under something."""
        cover = self.cover if apart_from is None else cv2.subtract(self.cover, apart_from)
        return round(cv2.countNonZero(cover) / cv2.countNonZero(self._inside), 2)

    @property
    def hidden(self) -> float:
        """The same, without what never stops moving."""
        return self.share_hidden(self._restless)

    def _discs(self, dice: Sequence[Die], reach: float = CLEARANCE) -> Array:
        discs = np.zeros_like(self._inside)
        for die in dice:
            centre = (round(die.x * self._scale), round(die.y * self._scale))
            cv2.circle(discs, centre, round(reach * die.size * self._scale), (255,), -1)
        return discs

    @cached_property
    def is_another_view(self) -> bool:
        """Whether this cannot be taken for the table of the last still."""
        if self.comparison.is_certain:
            return False
        if self._difference.light_is_strange or self.share_hidden() > NEARLY_ALL:
            return True
        if not self._last.table_scene.is_recognisable:
            was_blank = not self._last.dice and self._last.frame.small.pattern.max() < PLAIN
            if was_blank and self._reading.dice and self.share_hidden() > 2 * LITTLE:
                return True  # It was a wall or the ceiling.
            is_all_new = bool(self._difference.edges.mean() > 255 * (1 - MOSTLY) / 2)
            return is_all_new and not self.cover.any()
        # What gave a plain table its corners may only have been taken away, or covered.
        changed = cv2.dilate(cv2.max(self._difference.edges, self.cover), np.ones((5, 5), np.uint8))
        is_local = changed.mean() < 255 * (1 - MOSTLY)
        return not (is_local and self._last.share_of_corners_in(changed) > MOSTLY)

    def _blindness(self, dice_have_faded: bool) -> Blindness | None:
        """Why a throw would not be seen. A die that is read for sure shows that it would."""
        now, before = self.frame.small, self._last.frame.small
        is_strange = self._difference.light_is_strange
        is_read = any(die.sure for die in self._reading.dice)
        # A black table is dark too, once its dice have been gathered.
        is_dimmer = self._difference.light.max() < -DIMMER or dice_have_faded
        if now.is_dark and not before.is_dark and (is_strange or (is_dimmer and not is_read)):
            return Blindness.DARK
        is_brighter = self._difference.light.min() > BRIGHTER
        if now.is_burnt_out and not before.is_burnt_out and (is_brighter or not is_read):
            return Blindness.GLARE
        if is_read:
            return None
        bare = self._bare
        is_covered = is_strange or self.share_hidden() > MOSTLY
        if is_covered and (np.median(now.pattern) < PLAIN or not bare.any()):
            return Blindness.COVERED
        is_in_the_open = self.share_hidden() < 2 * LITTLE
        if (
            is_in_the_open
            and before.is_sharper_than(now, bare)
            and self._difference.light.max() < BRIGHTER
        ):
            return Blindness.BLURRED
        if not self._reading.dice and self._difference.smudges(self._width, bare) > 1:
            return Blindness.BLURRED
        if self.is_another_view:
            return None if self._reading.dice else Blindness.AWAY
        still_in_view = cv2.warpAffine(self._inside, self._shift, self._inside.shape[::-1])
        is_elsewhere = still_in_view.mean() < MOSTLY * self._inside.mean()
        return Blindness.AWAY if is_elsewhere and self.comparison.is_certain else None

    @cached_property
    def _bare(self) -> Array:
        """A mask of the table itself, with nothing on it in either picture."""
        dice = self._discs([*self._known, *self._reading.dice], 1.5)
        return cv2.subtract(self._inside, cv2.max(dice, self.cover))

    @cached_property
    def has_found_focus(self) -> bool:
        """Whether the last still was blurred, dark or burnt out. More noise is no sign."""
        if self._last.frame.small.is_burnt_out and self._difference.light.max() < -BRIGHTER:
            return not self.frame.small.is_burnt_out
        if self._last.frame.small.is_dark and self._difference.light.max() > BRIGHTER:
            return True
        is_sharper = self.frame.small.is_sharper_than(self._last.frame.small, self._bare)
        is_as_lit = bool(self._difference.light.min() > -BRIGHTER)
        return is_sharper and is_as_lit and self.share_hidden() < LITTLE

    def _is_hidden(self, die: Die, reach: float = 0.1) -> bool:
        near = around(die.x * self._scale, die.y * self._scale, reach * self._width)
        return bool(self.cover[near].any())

    def _is_touched(self, die: Die) -> bool:
        return self._difference.is_touched(
            die.x * self._scale, die.y * self._scale, self._width / 2
        )

    @property
    def _is_steady(self) -> bool:
        has_moved = largest_move(self._shift, self._inside.shape) > STEADY
        return not has_moved and self._last.travelled < 10 * STEADY

    @cached_property
    def _new_things(self) -> list[Shape]:
        """What has come that is about as large as a die."""
        return [
            shape
            for shape in self._difference.shapes
            if (0.2 if shape.at_the_rim else 0.7) * self._width < shape.short - 1
            and 0.5 * self._width < shape.long < 2 * self._width + 2
            and (self._restless is None or not self._restless[int(shape.y), int(shape.x)])
            and self._difference.has_come(shape)
            # The grain of a cloth changes as the camera drifts, but its colour does not.
            and not self._difference.has_only_sharpened(shape.x, shape.y, self._width / 3)
        ]
