"""Blanks all of a picture but its dice, so that no picture that is kept shows the room."""

from collections.abc import Sequence
from itertools import islice
from math import log2
from statistics import median

import cv2
import numpy as np

from farkle_pi.events.camera_events import Die
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.pictures import to_jpeg
from farkle_pi.vision.reader import Reading

# From the middle of a die's top, in die widths. The table fades out, or its edge would be a shape.
KEPT_TO, FADES_TO = 1.15, 1.5
MOST_LOOKALIKES = 4
LOOKALIKE_SIZES = 0.8  # octaves from the dice's width
BACKDROP_CELLS = 48  # along each side
SAME_COLOUR = 40  # of 255, in each channel

_STEPS = np.linspace(-FADES_TO, FADES_TO, 64, dtype=np.float32)
_OPACITY = np.clip((FADES_TO - np.hypot(*np.meshgrid(_STEPS, _STEPS))) / (FADES_TO - KEPT_TO), 0, 1)
_AROUND = np.exp(1j * np.linspace(0, 2 * np.pi, 32, endpoint=False))


def worth_keeping(picture: Array, reading: Reading) -> list[Die]:
    """The dice, and a few things that may be dice which the reader missed.

    Those have the dice's size, and lie on what the dice lie on. An eye or a button does neither.
    """
    if not reading.dice:
        return []
    width = median(die.size for die in reading.dice)
    tables = _tables(picture, reading.dice)

    def may_be_a_die(thing: Die) -> bool:
        if abs(log2(thing.size / width)) > LOOKALIKE_SIZES:
            return False
        differences = abs(_colours_around(picture, thing)[:, None] - tables).max(axis=2)
        return bool(np.median(differences.min(axis=1)) < SAME_COLOUR)

    return [
        *reading.dice,
        *islice(filter(may_be_a_die, reading.lookalikes), MOST_LOOKALIKES),
    ]


def dice_only(picture: Array, dice: Sequence[Die]) -> Array:
    """The picture at its own size, in the table's plain colours except round these dice."""
    height, width = picture.shape[:2]
    kept = cv2.resize(_backdrop(picture, dice), (width, height))
    for die in dice:
        reach = max(1, round(FADES_TO * die.size))
        left, top = round(die.x) - reach, round(die.y) - reach
        x, y = max(left, 0), max(top, 0)
        right, bottom = min(left + 2 * reach, width), min(top + 2 * reach, height)
        if x < right and y < bottom:
            whole = cv2.resize(_OPACITY, (2 * reach, 2 * reach))
            opacity = whole[y - top : bottom - top, x - left : right - left]
            part = np.s_[y:bottom, x:right]
            kept[part] = cv2.blendLinear(picture[part], kept[part], opacity, 1 - opacity)
    return kept


def dice_only_jpeg(picture: Array, reading: Reading) -> bytes:
    """A JPEG of what is `worth_keeping`."""
    return to_jpeg(dice_only(picture, worth_keeping(picture, reading)))


def _backdrop(picture: Array, dice: Sequence[Die]) -> Array:
    """A small, smooth picture that has the colour of the table round each die."""
    if not dice:  # Its lightest colour then, by which the doctor tells whether the lamp is on.
        return np.asarray(np.percentile(picture[::16, ::16], 99, (0, 1), keepdims=True), np.uint8)
    cells = (np.arange(BACKDROP_CELLS)[:, None] + 0.5) / BACKDROP_CELLS
    x, y, size = np.array([(die.x, die.y, die.size) for die in dice]).T
    across, down = (cells * picture.shape[1] - x) / size, (cells * picture.shape[0] - y) / size
    weights = 1 / (1 + across[None] ** 2 + down[:, None] ** 2) ** 2
    colours = weights @ _tables(picture, dice) / weights.sum(axis=2, keepdims=True)
    return np.asarray(colours.round(), np.uint8)


def _tables(picture: Array, dice: Sequence[Die]) -> Array:
    """The colour of what each die lies on."""
    return np.asarray(np.median([_colours_around(picture, die) for die in dice], axis=1))


def _colours_around(picture: Array, die: Die) -> Array:
    ring = complex(die.x, die.y) + KEPT_TO * die.size * _AROUND
    rows = np.clip(ring.imag.astype(int), 0, picture.shape[0] - 1)
    columns = np.clip(ring.real.astype(int), 0, picture.shape[1] - 1)
    return np.asarray(picture[rows, columns])
