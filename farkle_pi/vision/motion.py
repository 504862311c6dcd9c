"""Tells motion from flicker, noise and shake, on small grey frames."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from farkle_pi.events import Die
from farkle_pi.vision.views import Array, cut

LONG_SIDE = 256
NEIGHBOURHOOD = (11, 11)
CONTRAST = 11  # steps of `_LOG`: about a fifth brighter or darker
FEWEST_PIXELS = 3
RIM = 4  # small pixels at the edge, where shake brings things into view
MOST_SHAKE = 4.0  # small pixels
PATCH, PATCH_MARGIN = 28, 6
SAME_PATCH = 0.9
MOST_SLIDE = 1.6  # patch pixels, of which a die is about 23

# In logarithms a change of light is a constant, which taking the local mean away removes.
_LOG = (64 * np.log1p(np.arange(256) / 24)).astype(np.uint8)
_NEAR = np.ones((3, 3), np.uint8)


class Sketch(NamedTuple):
    """A frame's fine detail, and the least and most of it within a pixel of each place."""

    detail: Array
    least: Array
    most: Array


def small_size(shape: tuple[int, ...], long_side: int = LONG_SIDE) -> tuple[int, int]:
    scale = long_side / max(shape[:2])
    return max(8, round(shape[1] * scale)), max(8, round(shape[0] * scale))


def _sketch_of(detail: Array) -> Sketch:
    return Sketch(detail, cv2.erode(detail, _NEAR), cv2.dilate(detail, _NEAR))


def sketch(frame: Array, inside: Array | None) -> Sketch:
    """`inside` is a mask, of the small size, of the part to watch."""
    across, down = small_size(frame.shape)
    samples = cv2.resize(frame, (2 * across, 2 * down), interpolation=cv2.INTER_NEAREST)
    grey = cv2.resize(cv2.cvtColor(samples, cv2.COLOR_BGR2GRAY), (across, down), interpolation=cv2.INTER_AREA)
    logs = cv2.LUT(grey if inside is None else cv2.bitwise_and(grey, inside), _LOG)
    return _sketch_of(cv2.addWeighted(logs, 1, cv2.blur(logs, NEIGHBOURHOOD), -1, 128))


def _changed(old: Sketch, new: Sketch) -> int:
    brighter = cv2.max(cv2.subtract(new.detail, old.most), cv2.subtract(old.least, new.detail))
    darker = cv2.max(cv2.subtract(old.detail, new.most), cv2.subtract(new.least, old.detail))
    count = int(np.count_nonzero(cv2.max(brighter, darker)[RIM:-RIM, RIM:-RIM] > CONTRAST))
    return count if count >= FEWEST_PIXELS else 0


def motion(old: Sketch, new: Sketch) -> int:
    """How many small pixels moved. A jolt of the whole view is none."""
    if not (count := _changed(old, new)):
        return 0
    (x, y), _ = cv2.phaseCorrelate(*(s.detail.astype(np.float32) - 128 for s in (old, new)))
    if not 0.5 < np.hypot(x, y) < MOST_SHAKE:
        return count
    back = np.roll(new.detail, (-round(y), -round(x)), (0, 1))
    return min(count, _changed(old, _sketch_of(back)))


def unmoved(dice: Sequence[Die], before: Array, now: Array) -> list[bool]:
    """Whether each die lay just so in an earlier frame. Small frames miss a die that only spins."""
    likenesses, slides = [], []
    for die in dice:
        centre, zoom = np.array([die.x, die.y]), np.eye(2) * PATCH / (1.2 * die.size)
        around, patch = (
            cv2.blur(cut(frame, centre, zoom, side).sum(2, dtype=np.float32), (3, 3))
            for frame, side in ((before, PATCH + 2 * PATCH_MARGIN), (now, PATCH))
        )
        _, likeness, _, place = cv2.minMaxLoc(cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED))
        likenesses.append(likeness)
        slides.append((np.array(place) - PATCH_MARGIN) * die.size)
    shake = np.median(slides, axis=0) if dice else 0
    return [
        bool(likeness > SAME_PATCH and np.hypot(*(slide - shake)) < MOST_SLIDE * die.size)
        for die, likeness, slide in zip(dice, likenesses, slides, strict=True)
    ]
