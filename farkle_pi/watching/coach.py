"""Says what would make the camera's view good enough to play, for somebody who is aiming it."""

from collections import deque
from math import hypot

import cv2
import numpy as np

from farkle_pi.events.camera_events import Reason, Still
from farkle_pi.vision.net_io import Array

SMALL = (128, 128)  # pixels
DARK_BELOW = 40  # The level that the brightest hundredth of the view must reach, out of 255.
SHAKE = 0.5  # small pixels from one frame to the next
SHAKES_ARE_SHAKING = 3  # A single knock is not worth a word.
SHAKES_COUNT_FOR = 1.2  # seconds

SHAKING = "shaking"
LOOKING = "looking"
READY = "ready"
WORDS = {
    SHAKING: "Shaking. Prop the phone on something",
    LOOKING: "Looking…",
    READY: "Ready",
    Reason.TOO_LOW: f"Too low. {Reason.TOO_LOW.advice}",
    Reason.TOO_FAR: f"Too far. {Reason.TOO_FAR.advice}",
    Reason.TOO_DARK: f"Too dark. {Reason.TOO_DARK.advice}",
    Reason.BLURRED: f"Blurred. {Reason.BLURRED.advice}",
}


class Coach:
    """Judges one view. Light and shaking show in any frame, and the rest only in the dice."""

    def __init__(self) -> None:
        self._last_small: Array | None = None
        self._shaken_at: deque[float] = deque(maxlen=SHAKES_ARE_SHAKING)
        self._of_frames: str | None = None
        self._of_dice: str = LOOKING

    @property
    def verdict(self) -> str:
        """A key of `WORDS`."""
        return self._of_frames or self._of_dice

    @property
    def is_dark(self) -> bool:
        """Whether the last frame was too dark to show anything for sure."""
        return self._of_frames == Reason.TOO_DARK

    def see_frame(self, at: float, frame: Array) -> None:
        """Judge the light, and whether the whole view moves."""
        samples = cv2.resize(frame, (2 * SMALL[0], 2 * SMALL[1]), interpolation=cv2.INTER_NEAREST)
        grey = cv2.cvtColor(samples, cv2.COLOR_BGR2GRAY)
        small = cv2.resize(grey, SMALL, interpolation=cv2.INTER_AREA)
        if self._last_small is not None and _whole_view_moved(self._last_small, small):
            self._shaken_at.append(at)
        self._last_small = small
        recent_shakes = sum(at - shaken < SHAKES_COUNT_FOR for shaken in self._shaken_at)
        if np.percentile(small, 99) < DARK_BELOW:
            self._of_frames = Reason.TOO_DARK
        elif recent_shakes == SHAKES_ARE_SHAKING:
            self._of_frames = SHAKING
        else:
            self._of_frames = None

    def see_still(self, still: Still) -> None:
        """Judge by how the dice were read. An emptied table says nothing new of the view."""
        if still.reason and still.reason in WORDS:
            self._of_dice = still.reason
        elif still.dice or still.new_view or self._of_dice not in (Reason.TOO_LOW, Reason.TOO_FAR):
            self._of_dice = READY


def _whole_view_moved(before: Array, now: Array) -> bool:
    """Whether most corners moved the same way. Dice and hands move only some of them."""
    corners = cv2.goodFeaturesToTrack(before, maxCorners=40, qualityLevel=0.02, minDistance=10)
    if corners is None:
        return False
    places, found, _ = cv2.calcOpticalFlowPyrLK(
        before, now, corners, corners.copy(), winSize=(9, 9)
    )
    starts = corners[found.ravel() == 1].reshape(-1, 2)
    # An arm can have most of a plain table's corners, but they lie along a line.
    if len(starts) < 4 or np.ptp(starts, axis=0).min() < SMALL[0] / 3:
        return False
    steps = places[found.ravel() == 1].reshape(-1, 2) - starts
    usual = np.median(steps, axis=0)
    agreeing = np.hypot(*(steps - usual).T) < hypot(*usual) / 2
    return hypot(*usual) > SHAKE and bool(agreeing.mean() > 0.7)
