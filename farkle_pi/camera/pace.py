"""Chooses which of a camera's frames are worth decoding, so that a quiet table costs little."""

import time
from collections.abc import Callable
from math import inf

import cv2

from farkle_pi.vision.net_io import Array

QUIET_AFTER = 3.0  # seconds with no change
QUIET_GAP = 0.2  # seconds between frames from then on
SMALL = (80, 60)  # A die is about three of these pixels wide.
CHANGE = 16  # of 255, in any of them


def differ(one: Array, other: Array) -> bool:
    """Whether two small pictures differ by more than noise."""
    return one.shape != other.shape or cv2.norm(one, other, cv2.NORM_INF) > CHANGE


class Pace:
    """Wants so many frames a second while anything changes, and fewer when nothing has."""

    def __init__(self, frames_a_second: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._busy_gap = 0.75 / frames_a_second
        self._clock = clock
        self._changed_at = self._due = -inf
        self._as_it_was: Array | None = None

    @property
    def early_by(self) -> float:
        """The seconds until the next frame is wanted, or 0 if it is now."""
        return max(0, self._due - self._clock())

    @property
    def is_quiet(self) -> bool:
        """Whether nothing has changed for a while."""
        return self._clock() - self._changed_at > QUIET_AFTER

    def took(self, frame: Array) -> Array:
        """Note a frame that was decoded, and return it."""
        now = self._clock()
        sampled = cv2.resize(frame, (2 * SMALL[0], 2 * SMALL[1]))
        small = cv2.resize(sampled, SMALL, interpolation=cv2.INTER_AREA)
        if self._as_it_was is None or differ(small, self._as_it_was):
            self._as_it_was, self._changed_at = small, now
        self._due = now + (QUIET_GAP if self.is_quiet else self._busy_gap)
        return frame
