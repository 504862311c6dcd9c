"""Notices a hand that is held still in the tray: something large that reaches in from the edge."""

from collections.abc import Sequence

import cv2
import numpy as np

from farkle_pi.events.camera_events import Die
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.nets import shrink
from farkle_pi.watching.motion import Area, small_size

LONG_SIDE = 128  # pixels of a thumbnail
CHANGED = 0.2  # In natural logarithms of brightness.
TINTED = 0.1  # A shadow changes the three colours more evenly than this.
SMALLEST_HAND = 3.0  # In areas of a die.
FINGER_WIDTH = 0.6  # die widths
USUAL_DICE_ACROSS = 22
SHARPER = 1.3
INSIDE = 200  # A mask's pixels above this are well inside the outline.

_NEAR = np.ones((3, 3), np.uint8)


def thumbnail(frame: Array) -> Array:
    """A tiny colour copy of a frame, in logarithms, for `has_hand` to compare."""
    small = cv2.blur(shrink(frame, small_size(frame.shape, 2 * LONG_SIDE)), (2, 2))[::2, ::2]
    return np.asarray(np.log(small + np.float32(16)))


def has_hand(
    before: Array, now: Array, dice: Sequence[Die], scale: float, area: Area | None
) -> bool:
    """Whether the thumbnail `now` shows a hand that `before` does not.

    Args:
        dice: The dice of both pictures, whose coming and going is no hand.
        scale: Takes the dice's coordinates to the thumbnails'.
    """
    watched: Array = np.full(now.shape[:2], 255, np.uint8)
    if area:
        watched = cv2.resize(area.inside, now.shape[1::-1])
    changed = _changed_apart_from_light(before, now, watched)
    for die in dice:
        centre = (round(die.x * scale), round(die.y * scale))
        cv2.circle(changed, centre, round(die.size * scale), (0,), -1)
    die_width = max((die.size * scale for die in dice), default=LONG_SIDE / USUAL_DICE_ACROSS)
    finger_width = max(2, round(die_width * FINGER_WIDTH))
    finger = np.ones((finger_width, finger_width), np.uint8)
    count, parts = cv2.connectedComponents(cv2.morphologyEx(changed, cv2.MORPH_OPEN, finger))
    inner = cv2.erode(watched, np.ones((5, 5)), borderType=cv2.BORDER_CONSTANT, borderValue=(0,))
    for label in range(1, count):
        part = parts == label
        is_large = part.sum() > SMALLEST_HAND * die_width**2
        reaches_in = (part & (inner < INSIDE)).any()
        if is_large and reaches_in and _has_arrived(part, before, now):
            return True
    return False


def _changed_apart_from_light(before: Array, now: Array, watched: Array) -> Array:
    change = now - before
    samples = change[::3, ::3][watched[::3, ::3] > INSIDE]
    if len(samples):
        change -= np.median(samples, axis=0)
    colours = np.ascontiguousarray(change.transpose(2, 0, 1))  # NumPy is far quicker this way.
    most, least = colours.max(0), colours.min(0)
    keeps_its_colour = most - least < TINTED - 0.25 * colours.mean(0)
    is_shadow = (most < 0) & keeps_its_colour
    return np.asarray((np.maximum(most, -least) > CHANGED) & ~is_shadow, np.uint8)


def _has_arrived(part: Array, before: Array, now: Array) -> bool:
    """A hand that has left is a change too. Its edge is sharp in the picture that has it."""
    edge = cv2.morphologyEx(part.astype(np.uint8), cv2.MORPH_GRADIENT, _NEAR) > 0
    sharpness_before, sharpness_now = (
        cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _NEAR).max(2)[edge].mean()
        for picture in (before, now)
    )
    return bool(sharpness_now > SHARPER * sharpness_before)
