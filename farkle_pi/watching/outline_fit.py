"""Tells when a camera has moved so far that its outline is no longer round the tray."""

from math import dist, inf
from statistics import fmean

import numpy as np

from farkle_pi.events.camera_events import Die
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.reader import Reading
from farkle_pi.watching.last_still import LastStill
from farkle_pi.watching.motion import Frame, small_frame
from farkle_pi.watching.outline_mask import Outline
from farkle_pi.watching.survey import Survey

MOST_DRIFT = 0.03  # of the frame's longer side


def is_in_frame(outline: Outline, frame: Array) -> bool:
    """Whether the middle of the outline is in the frame. Its corners may reach past the edges."""
    height, width = frame.shape[:2]
    return 0 <= fmean(x for x, _ in outline) < width and 0 <= fmean(y for _, y in outline) < height


class OutlineFit:
    """Follows the whole view from still to still, since the felt alone may show no movement."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self._corners_now = [Die(1, x, y) for x, y in outline]  # A shift can carry only dice.
        self._last_still: LastStill | None = None

    def still_fits(self, frame: Array, dice: tuple[Die, ...]) -> bool:
        """Take the whole frame of a still, and its dice in that frame's pixels."""
        now = Frame(0, frame, small_frame(frame, None))
        last, everywhere = self._last_still, np.full_like(now.small.detail, 255)
        self._last_still = LastStill(dice, now, everywhere, now.small.colours)
        if not last:
            return True
        comparison = last.compare(now.small, dice, seconds_moved=inf)
        survey = Survey(
            now, Reading(dice, True), last, comparison, everywhere, max(frame.shape) / 20
        )
        shift = comparison.for_still
        if shift:
            self._corners_now = [shift.carry(corner) for corner in self._corners_now]
        pairs = zip(self.outline, self._corners_now, strict=True)
        drift = max(dist(corner, (now.x, now.y)) for corner, now in pairs)
        return not survey.is_another_view and drift <= MOST_DRIFT * max(frame.shape)
