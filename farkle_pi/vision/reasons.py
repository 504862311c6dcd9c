"""Works out what would help, when a reading is unsure."""

from collections.abc import Sequence
from math import hypot
from statistics import median

import cv2
import numpy as np

from farkle_pi.events.camera_events import Reason
from farkle_pi.vision.confidence import Candidate
from farkle_pi.vision.net_io import Array, cut

BLACK = 22  # of 255: a picture with nothing brighter could hide dice
DIM = 60  # of 255, for the brightest parts of the dice
BURNT = 245  # of 255
SMALL = 22  # pixels to a die
LOW = 0.87  # the lean of a die, seen 60 degrees from overhead
SOFT = 0.43  # the share of its contrast that a die keeps in its finest detail
_SAMPLE = 32  # pixels to a die, for those measures
_MOST_SAMPLES = 6


def is_black(frame: Array) -> bool:
    """Whether the picture is so dark that finding no dice in it proves nothing."""
    step = max(frame.shape) // 160 + 1
    return min(frame.shape[:2]) >= _SAMPLE and int(frame[::step, ::step].max()) < BLACK


def _sharpness(sample: Array) -> float:
    grey = cv2.cvtColor(sample, cv2.COLOR_BGR2GRAY).astype(np.float32)
    fine, coarse = (cv2.GaussianBlur(grey, (0, 0), sigma) for sigma in (0.8, 2.4))
    fine_detail = fine - cv2.GaussianBlur(fine, (0, 0), 1)
    coarse_detail = coarse - cv2.GaussianBlur(coarse, (0, 0), 3)
    return float(fine_detail.std() / (coarse_detail.std() + 1e-3))


def _samples(frame: Array, dice: Sequence[Candidate]) -> list[Array]:
    return [
        cut(frame, np.array(die.look[:2]), np.eye(2) * _SAMPLE / die.look.width, _SAMPLE)
        for die in dice[:_MOST_SAMPLES]
    ]


def is_blurred(frame: Array, dice: Sequence[Candidate]) -> bool:
    """Whether these dice have lost their fine detail."""
    return bool(dice) and median(map(_sharpness, _samples(frame, dice))) < SOFT


def is_burnt_out(frame: Array, candidate: Candidate) -> bool:
    """Whether glare or overexposure has left much of this place blank."""
    (sample,) = _samples(frame, [candidate])
    return bool((sample.max(2) > BURNT).mean() > 0.3)


def reason_for_doubt(
    frame: Array, dice: Sequence[Candidate], faults: Sequence[Reason | None]
) -> Reason | None:
    """The likeliest cause of an unsure reading of these dice, or None if none stands out.

    A poor picture comes first, since it can also make a flat die look stacked or cocked.
    """
    if not dice:
        return Reason.TOO_DARK if is_black(frame) else None
    if np.percentile(np.max(_samples(frame, dice), axis=3), 98) < DIM:
        return Reason.TOO_DARK
    if median(die.look.width for die in dice) < SMALL:
        return Reason.TOO_FAR
    if Reason.STACKED in faults:
        return Reason.STACKED
    if is_blurred(frame, dice):
        return Reason.BLURRED
    for fault in (Reason.COCKED, Reason.TOO_LOW, Reason.TOO_FAR):
        if fault in faults:
            return fault
    return Reason.TOO_LOW if median(hypot(*die.lean) for die in dice) > LOW else None
