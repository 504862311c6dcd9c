"""Says what would make the camera's view good enough to play, for somebody who is aiming it."""

from collections import deque
from math import hypot

import cv2
import numpy as np

from farkle_pi.events.camera_events import Blind, Blindness, CameraEvent, Reason, Still
from farkle_pi.support.words import _
from farkle_pi.vision.net_io import Array
from farkle_pi.watching.motion import DARK_BELOW

SMALL = (128, 128)  # pixels
MUCH_HIDDEN = 0.3  # of the table
SHAKE = 0.5  # small pixels from one frame to the next
SHAKES_ARE_SHAKING = 3  # A single knock is not worth a word.
SHAKES_COUNT_FOR = 1.2  # seconds

SHAKING = "shaking"
LOOKING = "looking"
NO_DICE = "no_dice"
READY = "ready"
WORDS: dict[str, str] = {
    SHAKING: _("Shaking. Prop the phone on something"),
    LOOKING: _("Looking…"),
    NO_DICE: _("Put a die on the table, in view"),
    READY: _("Ready"),
    Reason.TOO_LOW: _("Too low. Raise the camera"),
    Reason.TOO_FAR: _("Too far. Move closer"),
    Reason.TOO_DARK: _("Too dark. More light"),
    Reason.BLURRED: _("Blurred. Steady the camera"),
    Blindness.COVERED: Blindness.COVERED.words,
    Blindness.FROZEN: Blindness.FROZEN.words,
    Blindness.GLARE: _("Too bright. Turn the light away from the table"),
    Blindness.AWAY: _("I have lost the table. Put a die on it, in view"),
}
_VERDICTS: dict[Blindness, str] = {
    Blindness.COVERED: Blindness.COVERED,
    Blindness.AWAY: Blindness.AWAY,
    Blindness.FROZEN: Blindness.FROZEN,
    Blindness.GLARE: Blindness.GLARE,
    Blindness.DARK: Reason.TOO_DARK,
    Blindness.BLURRED: Reason.BLURRED,
}


class Coach:
    """Judges one view. Light and shaking show in any frame, and the rest only in the dice."""

    def __init__(self) -> None:
        self._last_small: Array | None = None
        self._shaken_at: deque[float] = deque(maxlen=SHAKES_ARE_SHAKING)
        self._of_frames: str | None = None
        self._of_blindness: str | None = None
        self._of_dice: str = LOOKING

    @property
    def verdict(self) -> str:
        """A key of `WORDS`."""
        return self._of_frames or self._of_blindness or self._of_dice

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

    def see_event(self, event: CameraEvent) -> None:
        """Judge by what the watcher reports. Only a die that is read for sure makes it ready."""
        if isinstance(event, Blind):
            self._of_blindness = _VERDICTS.get(event.cause)
        if not isinstance(event, Still):
            return
        self._of_blindness = Blindness.COVERED if event.hidden > MUCH_HIDDEN else None
        if event.dice and event.reason and event.reason in WORDS:
            self._of_dice = event.reason
        elif event.dice and event.sure:
            self._of_dice = READY
        elif event.new_view or self._of_dice in (LOOKING, Reason.TOO_DARK, Reason.BLURRED):
            self._of_dice = NO_DICE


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
