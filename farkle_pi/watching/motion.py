"""Tells motion on the table from flicker, noise and a moving camera, on small grey frames."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from farkle_pi.events.camera_events import Die
from farkle_pi.vision.net_io import Array, cut
from farkle_pi.watching.view_shift import UNMOVED, Scene, largest_move, tracked_shift

LONG_SIDE = 256  # pixels of a small frame
NEIGHBOURHOOD = (11, 11)
CONTRAST = 11  # In steps of `_LOG`. It is about a fifth brighter or darker.
FEWEST_PIXELS = 6
SLACK = 0.15
RIM = 3  # The small pixels at the edge, where shake brings new things into view.
PATCH = 28  # The side of the square in which a die is compared. The die is about 23 pixels of it.
PATCH_MARGIN = 6

# In logarithms a change of light is a constant, which taking the local mean away removes.
_LOG = (64 * np.log1p(np.arange(256) / 24)).astype(np.uint8)
_NEAR = np.ones((3, 3), np.uint8)


class SmallFrame(NamedTuple):
    """A frame's fine detail, and the least and most that each place may show without moving."""

    detail: Array
    least: Array
    most: Array


class Area(NamedTuple):
    """The part of a small frame that is watched, as masks."""

    inside: Array
    share: Array  # How much of each pixel's neighbourhood is inside.
    core: Array  # The inside without its rim.

    @classmethod
    def of(cls, inside: Array) -> "Area":
        """The area for a mask that is 255 inside the outline."""
        rim = np.ones((2 * RIM + 1, 2 * RIM + 1), np.uint8)
        return cls(inside, cv2.blur(inside, NEIGHBOURHOOD), cv2.erode(inside, rim))


class Movement(NamedTuple):
    """What happened between two small frames."""

    pixels: int  # How many changed, apart from the camera's own movement.
    view_shift: Array = UNMOVED  # The camera's own movement, as a 2 x 3 matrix.


class Likeness(NamedTuple):
    """How like itself a die must look in two frames, to count as lying still."""

    least_correlation: float
    most_slide: float  # pixels of a patch


def small_size(shape: tuple[int, ...], long_side: int = LONG_SIDE) -> tuple[int, int]:
    """The width and height of a small copy of a frame of this shape."""
    scale = long_side / max(shape[:2])
    return max(16, round(shape[1] * scale)), max(16, round(shape[0] * scale))


def small_frame(frame: Array, area: Area | None) -> SmallFrame:
    """Reduce a frame to what `movement` compares."""
    across, down = small_size(frame.shape)
    samples = cv2.resize(frame, (2 * across, 2 * down), interpolation=cv2.INTER_NEAREST)
    grey = cv2.cvtColor(samples, cv2.COLOR_BGR2GRAY)
    logs = cv2.LUT(cv2.resize(grey, (across, down), interpolation=cv2.INTER_AREA), _LOG)
    if area:
        logs = cv2.bitwise_and(logs, area.inside)
    mean = cv2.blur(logs, NEIGHBOURHOOD)
    if area:
        mean = cv2.bitwise_and(cv2.divide(mean, area.share, scale=255), area.inside)
    detail = cv2.addWeighted(logs, 1, mean, -1, 128)
    least, most = cv2.erode(detail, _NEAR), cv2.dilate(detail, _NEAR)
    # Shake and shadow change most where the contrast is greatest, so those places get more slack.
    return SmallFrame(
        detail,
        cv2.addWeighted(least, 1 + SLACK, most, -SLACK, -CONTRAST),
        cv2.addWeighted(most, 1 + SLACK, least, -SLACK, CONTRAST),
    )


def watched_mask(small: SmallFrame, area: Area | None) -> Array:
    """A mask that is 255 where a small frame is watched."""
    return area.core if area else np.full_like(small.detail, 255)


def movement(old: SmallFrame, new: SmallFrame, area: Area | None) -> Movement:
    """How much moved on the table between two frames, and how the view itself moved."""
    watched = watched_mask(old, area)
    as_seen = Movement(_changed_pixels(old, new, watched))
    if not as_seen.pixels:
        return as_seen
    shift = tracked_shift(Scene.of(old.detail, watched), new.detail, one_die_will_do=True)
    if shift is None:
        shift = _jolt(old, new)
    if largest_move(shift, old.detail.shape) < 0.5:
        return as_seen
    *parts, also_watched = (_shifted_back(part, shift) for part in (*new, watched))
    in_both = cv2.erode(cv2.min(watched, also_watched), np.ones((2 * RIM + 1,) * 2, np.uint8))
    pixels = _changed_pixels(old, SmallFrame(*parts), in_both)
    return Movement(pixels, shift) if pixels < as_seen.pixels else as_seen


def _changed_pixels(old: SmallFrame, new: SmallFrame, watched: Array) -> int:
    moved = (new.detail > old.most) | (new.detail < old.least)
    moved |= (old.detail > new.most) | (old.detail < new.least)
    moved &= watched == 255
    count = int(np.count_nonzero(moved[RIM:-RIM, RIM:-RIM]))
    return count if count >= FEWEST_PIXELS else 0


def _jolt(old: SmallFrame, new: SmallFrame) -> Array:
    """The best shift by a few whole pixels. It needs no corners, so it serves on an empty table."""
    before, now = (small.detail.astype(np.float32) - 128 for small in (old, new))
    fit = cv2.matchTemplate(now, before[RIM:-RIM, RIM:-RIM], cv2.TM_CCORR)
    x, y = cv2.minMaxLoc(fit)[3]
    return np.array([[1.0, 0, x - RIM], [0, 1, y - RIM]])


def _shifted_back(picture: Array, shift: Array) -> Array:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, shift, picture.shape[1::-1], flags=flags)


def unmoved(
    dice: Sequence[Die],
    before: Array,
    now: Array,
    likeness: Likeness,
    view_shift: Array = UNMOVED,
    allow_shake: bool = True,
) -> list[bool]:
    """Whether each die lay just so in an earlier frame. Small frames miss a die that only spins.

    Args:
        view_shift: How the view moved from `before` to `now`, in their pixels.
        allow_shake: Whether a slide that all the dice share is taken to be the camera's.
    """
    if not dice:
        return []
    back = cv2.invertAffineTransform(view_shift)
    correlations, slides = [], []
    for die in dice:
        centre = np.array([die.x, die.y])
        zoom = PATCH / (1.2 * die.size)
        earlier_centre = back @ (die.x, die.y, 1)
        around = _patch(before, earlier_centre, zoom * view_shift[:, :2], PATCH + 2 * PATCH_MARGIN)
        fit = cv2.matchTemplate(
            around, _patch(now, centre, zoom * np.eye(2), PATCH), cv2.TM_CCOEFF_NORMED
        )
        _, correlation, _, place = cv2.minMaxLoc(fit)
        correlations.append(correlation)
        slides.append((np.array(place) - PATCH_MARGIN) * die.size)
    shake = np.median(slides, axis=0) if allow_shake else 0
    return [
        correlation > likeness.least_correlation
        and float(np.hypot(*(slide - shake))) < likeness.most_slide * die.size
        for die, correlation, slide in zip(dice, correlations, slides, strict=True)
    ]


def _patch(frame: Array, centre: Array, linear: Array, side: int) -> Array:
    colour = cut(frame, centre, linear, side).astype(np.float32)
    grey: Array = cv2.transform(colour, np.ones((1, 3)))
    return cv2.blur(grey, (3, 3))
