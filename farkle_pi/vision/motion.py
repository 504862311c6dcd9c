"""Tells motion from flicker, noise and shake, on small grey frames."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from farkle_pi.events import Die
from farkle_pi.vision.net_io import Array, cut

LONG_SIDE = 256
NEIGHBOURHOOD = (11, 11)
CONTRAST = 11  # steps of `_LOG`: about a fifth brighter or darker
FEWEST_PIXELS = 6
SLACK = 0.15
RIM = 3  # small pixels of shake, which also bring things into view at the edge
PATCH, PATCH_MARGIN = 28, 6
SAME_PATCH = 0.9
MOST_SLIDE = 1.6  # patch pixels, of which a die is about 23

# In logarithms a change of light is a constant, which taking the local mean away removes.
_LOG = (64 * np.log1p(np.arange(256) / 24)).astype(np.uint8)
_NEAR = np.ones((3, 3), np.uint8)


class Sketch(NamedTuple):
    """A frame's fine detail, and the least and most that each place may show without moving."""

    detail: Array
    least: Array
    most: Array


class Area(NamedTuple):
    """The part of a small frame that is watched."""

    inside: Array
    share: Array  # of each pixel's neighbourhood that is inside
    core: Array  # without its rim

    @classmethod
    def of(cls, inside: Array) -> "Area":
        rim = np.ones((2 * RIM + 1,) * 2, np.uint8)
        return cls(inside, cv2.blur(inside, NEIGHBOURHOOD), cv2.erode(inside, rim))


def small_size(shape: tuple[int, ...], long_side: int = LONG_SIDE) -> tuple[int, int]:
    scale = long_side / max(shape[:2])
    return max(16, round(shape[1] * scale)), max(16, round(shape[0] * scale))


def _sketch_of(detail: Array) -> Sketch:
    least, most = cv2.erode(detail, _NEAR), cv2.dilate(detail, _NEAR)
    # Shake and shadow change most where the contrast is greatest, so those places get more slack.
    return Sketch(
        detail,
        cv2.addWeighted(least, 1 + SLACK, most, -SLACK, -CONTRAST),
        cv2.addWeighted(most, 1 + SLACK, least, -SLACK, CONTRAST),
    )


def sketch(frame: Array, area: Area | None) -> Sketch:
    across, down = small_size(frame.shape)
    samples = cv2.resize(frame, (2 * across, 2 * down), interpolation=cv2.INTER_NEAREST)
    grey = cv2.cvtColor(samples, cv2.COLOR_BGR2GRAY)
    logs = cv2.LUT(cv2.resize(grey, (across, down), interpolation=cv2.INTER_AREA), _LOG)
    if area:
        logs = cv2.bitwise_and(logs, area.inside)
    mean = cv2.blur(logs, NEIGHBOURHOOD)
    if area:
        mean = cv2.bitwise_and(cv2.divide(mean, area.share, scale=255), area.inside)
    return _sketch_of(cv2.addWeighted(logs, 1, mean, -1, 128))


def _changed(old: Sketch, new: Sketch, area: Area | None) -> int:
    moved = (new.detail > old.most) | (new.detail < old.least)
    moved |= (old.detail > new.most) | (old.detail < new.least)
    if area:
        moved &= area.core > 0
    count = int(np.count_nonzero(moved[RIM:-RIM, RIM:-RIM]))
    return count if count >= FEWEST_PIXELS else 0


def motion(old: Sketch, new: Sketch, area: Area | None) -> int:
    """How many small pixels moved. A jolt of the whole view is none."""
    if not (count := _changed(old, new, area)):
        return 0
    before, now = (s.detail.astype(np.float32) - 128 for s in (old, new))
    fit = cv2.matchTemplate(now, before[RIM:-RIM, RIM:-RIM], cv2.TM_CCORR)
    x, y = cv2.minMaxLoc(fit)[3]
    if (x, y) == (RIM, RIM):
        return count
    back = Sketch(*(np.roll(part, (RIM - y, RIM - x), (0, 1)) for part in new))
    return min(count, _changed(old, back, area))


def unmoved(dice: Sequence[Die], before: Array, now: Array) -> list[bool]:
    """Whether each die lay just so in an earlier frame. Small frames miss a die that only spins."""
    likenesses, slides = [], []
    for die in dice:
        centre, zoom = np.array([die.x, die.y]), np.eye(2) * PATCH / (1.2 * die.size)
        around, patch = (
            cv2.blur(cut(frame, centre, zoom, side).sum(2, dtype=np.float32), (3, 3))
            for frame, side in ((before, PATCH + 2 * PATCH_MARGIN), (now, PATCH))
        )
        _, likeness, _, place = cv2.minMaxLoc(
            cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED)
        )
        likenesses.append(likeness)
        slides.append((np.array(place) - PATCH_MARGIN) * die.size)
    shake = np.median(slides, axis=0) if dice else 0
    return [
        bool(likeness > SAME_PATCH and np.hypot(*(slide - shake)) < MOST_SLIDE * die.size)
        for die, likeness, slide in zip(dice, likenesses, slides, strict=True)
    ]
