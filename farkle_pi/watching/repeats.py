"""Tells a picture that has frozen from a table on which nothing moves.

A sensor's noise makes every frame differ, so one that is the same again is no new frame. But a
video codec can smooth that noise away, and then a quiet table does repeat. Each camera shows
which kind it is.
"""

from math import inf

import cv2
import numpy as np

from farkle_pi.vision.net_io import Array

SAMPLES = (160, 90)
NOISY_SHARE = 0.3  # of the samples
NOISY_FRAMES = 4  # So many quiet frames in a row show that a camera has noise.
HICCUP = 0.5  # Seconds. Any link may repeat a frame for so long.
FROZEN_AFTER = 1.5  # Seconds. A throw could be missed in so long.


class Repeats:
    """Follows the frames of one camera.

    Attributes:
        since: When the latest new frame came.
    """

    def __init__(self) -> None:
        self.since = 0.0
        self._frame: Array | None = None
        self._samples: Array = np.zeros((*SAMPLES[::-1], 3), np.uint8)
        self._noisy_frames = 0
        self._repeated_for = 0.0
        self._longest_harmless = 0.0

    def is_stale(self, at: float, frame: Array, is_quiet: bool) -> bool:
        """Take a frame, and say whether it is only the last one again, and shows nothing."""
        # The very same array is a caller's word that the table is as it was.
        if frame is self._frame:
            self.since, self._noisy_frames = at, 0
            return False
        samples = cv2.resize(frame, SAMPLES, interpolation=cv2.INTER_NEAREST)
        changed = np.count_nonzero(samples != self._samples) / samples.size
        self._frame, self._samples = frame, samples
        has_noise = self._noisy_frames >= NOISY_FRAMES
        if changed:
            if is_quiet and not has_noise:
                self._noisy_frames = self._noisy_frames + 1 if changed > NOISY_SHARE else 0
            self.since = at
            return False
        self._repeated_for = at - self.since
        if not has_noise and self._repeated_for > HICCUP:
            self._longest_harmless = inf
        return has_noise and (self._longest_harmless < HICCUP or self.is_frozen(at))

    def is_frozen(self, at: float) -> bool:
        """Whether stale frames have come for too long."""
        return at - self.since >= max(FROZEN_AFTER, 2 * self._longest_harmless)

    def excuse(self) -> None:
        """The last repeats hid nothing, so they may be this camera's way."""
        self._longest_harmless = max(self._longest_harmless, self._repeated_for)
