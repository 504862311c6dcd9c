"""Tells motion on the table from flicker, noise and a moving camera, on small grey frames."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from farkle_pi.events.camera_events import Die
from farkle_pi.vision.net_io import Array, cut
from farkle_pi.watching.view_shift import UNMOVED, Scene, largest_move, tracked_shift

LONG_SIDE = 256  # pixels of a small frame
NEIGHBOURHOOD = (11, 11)
CONTRAST = 11  # In steps of `LOG`. It is about a fifth brighter or darker.
FEWEST_PIXELS = 6
SLACK = 0.15
DARK_BELOW = 40  # The level that the brightest hundredth of the view must reach, out of 255.
BURNT = 250
TILE = 16  # small pixels
PLAIN = 0.6  # The grain of a table with no pattern, in steps of `LOG`.
FAINTER = 0.6  # The share of the pattern that is left in a blurred picture, at most.
ANOTHER_LIGHT = 0.7  # a natural logarithm: twice as bright, or half
RIM = 3  # The small pixels at the edge, where shake brings new things into view.
PATCH = 28  # The side of the square in which a die is compared. The die is about 23 pixels of it.
PATCH_MARGIN = 6

# In logarithms a change of light is a constant, which taking the local mean away removes.
LOG = (64 * np.log1p(np.arange(256) / 24)).astype(np.uint8)
_NEAR = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class SmallFrame:
    """A frame's fine detail, and the least and most that each place may show without moving."""

    detail: Array
    least: Array
    most: Array
    grey: Array
    samples: Array  # Its colours, at twice the size.

    @property
    def is_dark(self) -> bool:
        """Whether it is too dark to show anything for sure."""
        return bool(np.mean(self.grey[::2, ::2] >= DARK_BELOW) < 0.01)

    @property
    def is_burnt_out(self) -> bool:
        """Whether most of it is pure white, on which dice would not show."""
        return bool(np.mean(self.grey[::2, ::2] >= BURNT) > 0.6)

    @cached_property
    def pattern(self) -> Array:
        """How much fine pattern each tile shows, in steps of `LOG`."""
        fine = np.abs(cv2.blur(self.detail.astype(np.float32), (2, 2)) - 128)
        tiles = max(1, fine.shape[1] // TILE), max(1, fine.shape[0] // TILE)
        return cv2.resize(fine, tiles, interpolation=cv2.INTER_AREA)

    def is_sharper_than(self, other: "SmallFrame", within: Array | None = None) -> bool:
        """Whether the other has lost most of this one's pattern, in the part that a mask marks."""
        patterned = self.pattern > PLAIN
        if within is not None:
            tiles = self.pattern.shape[::-1]
            patterned &= cv2.resize(within, tiles, interpolation=cv2.INTER_AREA) > 230
        if patterned.mean() < 0.1:
            return False
        return bool(np.median(other.pattern[patterned] / self.pattern[patterned]) < FAINTER)

    @cached_property
    def colours(self) -> Array:
        """Its colours, in steps of `LOG`."""
        size = self.detail.shape[::-1]
        return cv2.LUT(cv2.resize(self.samples, size, interpolation=cv2.INTER_AREA), LOG)


@dataclass(frozen=True)
class Frame:
    """A frame that is cropped to the outline, with its time and its small copy."""

    at: float
    cropped: Array
    small: SmallFrame
    blanked: Callable[[Array], Array] = np.asarray

    @cached_property
    def picture(self) -> Array:
        """What may be read and kept: all that is outside the outline is black."""
        return self.blanked(self.cropped)

    @property
    def scale(self) -> float:
        """Takes its pixels to those of the small copy."""
        return float(max(self.small.detail.shape) / max(self.cropped.shape[:2]))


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

    mask: Array  # 255 where something changed, apart from the camera's own movement.
    view_shift: Array = UNMOVED  # The camera's own movement, as a 2 x 3 matrix.
    is_a_glide: bool = False  # That shift explains most of the change.

    @property
    def pixels(self) -> int:
        """How many changed, unless they are too few to be motion."""
        return self.pixels_outside(None)

    def pixels_outside(self, left_out: Array | None) -> int:
        """Like `pixels`, without those that a mask marks."""
        count = cv2.countNonZero(
            self.mask if left_out is None else cv2.subtract(self.mask, left_out)
        )
        return count if count >= FEWEST_PIXELS else 0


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
    grey = cv2.resize(grey, (across, down), interpolation=cv2.INTER_AREA)
    logs = cv2.LUT(grey, LOG)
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
        grey,
        samples,
    )


def _watched(small: SmallFrame, area: Area | None) -> Array:
    return area.core if area else np.full_like(small.detail, 255)


def movement(
    old: SmallFrame, new: SmallFrame, area: Area | None, left_out: Array | None = None
) -> Movement:
    """What moved on the table between two frames, and how the view itself moved."""
    seen = as_seen(old, new, area)
    return (
        less_the_camera(seen, old, new, area, left_out) if seen.pixels_outside(left_out) else seen
    )


def as_seen(old: SmallFrame, new: SmallFrame, area: Area | None) -> Movement:
    """What changed between two frames, if the camera has not moved."""
    return Movement(_changed(old, new.detail, new.least, new.most, area.core if area else None))


def less_the_camera(
    seen: Movement, old: SmallFrame, new: SmallFrame, area: Area | None, left_out: Array | None
) -> Movement:
    """What is left of a change, if a move of the camera explains any of it outside `left_out`."""
    watched = _watched(old, area)
    usable = watched if left_out is None else cv2.subtract(watched, left_out)
    shift = tracked_shift(Scene.of(old.detail, usable), new.detail, one_die_will_do=True)
    if shift is None:
        shift = best_slide(old, new)
    if largest_move(shift, old.detail.shape) < 0.5:
        return seen
    rest = after_shift(old, new, watched, shift)
    explained = seen.pixels - rest.pixels
    return rest._replace(is_a_glide=explained > rest.pixels) if explained > 0 else seen


def after_shift(old: SmallFrame, new: SmallFrame, watched: Array, shift: Array) -> Movement:
    """What changed between two frames, if the camera has moved by this shift."""
    parts = (new.detail, new.least, new.most, watched)
    detail, least, most, also_watched = (shifted_back(part, shift) for part in parts)
    in_both = cv2.erode(cv2.min(watched, also_watched), np.ones((2 * RIM + 1,) * 2, np.uint8))
    return Movement(_changed(old, detail, least, most, in_both), shift)


def has_crept(old: Frame, new: Frame, area: Area | None) -> bool:
    """Whether the table or its light has changed, perhaps too slowly to be motion."""
    light = abs(np.log((cv2.mean(new.small.grey)[0] + 8) / (cv2.mean(old.small.grey)[0] + 8)))
    if light > ANOTHER_LIGHT or old.small.is_burnt_out != new.small.is_burnt_out:
        return True
    refocused = old.small.is_sharper_than(new.small) or new.small.is_sharper_than(old.small)
    return refocused or bool(as_seen(old.small, new.small, area).pixels)


def _changed(
    old: SmallFrame, detail: Array, least: Array, most: Array, watched: Array | None
) -> Array:
    fits: Array = cv2.inRange(detail, old.least, old.most)
    moved: Array = ~(fits & cv2.inRange(old.detail, least, most))
    if watched is not None:
        moved[watched < 255] = 0
    moved[:RIM] = moved[-RIM:] = moved[:, :RIM] = moved[:, -RIM:] = 0
    return moved


def best_slide(old: SmallFrame, new: SmallFrame) -> Array:
    """The shift that best lines up two frames. It needs no corners: a tray's edge will do."""
    before, now = (
        np.clip(cv2.pyrDown(small.detail), 123, 133) - np.float32(128) for small in (old, new)
    )
    down, across = (side // 4 for side in now.shape)
    wider = cv2.copyMakeBorder(now, down, down, across, across, cv2.BORDER_CONSTANT)
    fit = cv2.matchTemplate(wider, before, cv2.TM_CCORR)
    x, y = 2 * (np.array(cv2.minMaxLoc(fit)[3]) - (across, down))
    rough = np.array([[1.0, 0, x], [0, 1, y]])
    before, now = (
        detail.astype(np.float32) - 128
        for detail in (old.detail, shifted_back(new.detail, rough, np.full_like(new.detail, 128)))
    )
    middle = before[1:-1, 1:-1]
    rows, columns = middle.shape
    steps = [(x, y) for x in (0, -1, 1) for y in (0, -1, 1)]
    fits = [np.vdot(middle, now[1 + y :][:rows, 1 + x :][:, :columns]) for x, y in steps]
    rough[:, 2] += steps[int(np.argmax(fits))]
    return rough


def shifted_back(picture: Array, shift: Array, beyond: Array | None = None) -> Array:
    """The picture as it would have been before a shift. `beyond` fills in what it lacks."""
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    under = np.zeros_like(picture) if beyond is None else beyond.copy()
    return cv2.warpAffine(
        picture, shift, picture.shape[1::-1], under, flags, cv2.BORDER_TRANSPARENT
    )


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
        patch = _patch(now, centre, zoom * np.eye(2), PATCH + 2 * PATCH_MARGIN)
        middle = patch[PATCH_MARGIN:-PATCH_MARGIN, PATCH_MARGIN:-PATCH_MARGIN]
        fit = cv2.matchTemplate(around, middle, cv2.TM_CCOEFF_NORMED)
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
    logs = cv2.log(cv2.blur(grey, (3, 3)) + 3 * 24)
    return logs - cv2.blur(logs, (PATCH // 2, PATCH // 2))  # A lamp's bands are broader than pips.
