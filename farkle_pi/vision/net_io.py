"""What the two networks are shown, and what they answer. Training uses this same code."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

FINDER_DIE = 13  # pixels to a die, as the finder likes them
STRIDE = 4
CROP = 40
CROP_WIDTHS = 1.7

# The classifier's answer. Lengths are in die widths, and growth in octaves.
FACES = slice(0, 7)  # "not a die", then 1 to 6
RED, AWKWARD, GROWTH = 7, 8, 11
SHIFT, LEAN = slice(9, 11), slice(12, 14)
ANSWER_SIZE = 14

_ROOTS = (np.sqrt(np.arange(256) / 255) - 0.6).astype(np.float32)


def cut(picture: Array, centre: Array, linear: Array, side: int) -> Array:
    """A square around `centre`, turned and zoomed by `linear`. Beyond the picture is black."""
    zoom = abs(linear[0, 0] * linear[1, 1] - linear[0, 1] * linear[1, 0]) ** 0.5
    fine = min(3, max(1, round(0.9 / zoom)))
    matrix = np.empty((2, 3))
    matrix[:, :2] = linear * fine
    matrix[:, 2] = (side * fine - 1) / 2 - matrix[:, :2] @ centre
    square = cv2.warpAffine(picture, matrix, (side * fine, side * fine))
    return square if fine == 1 else cv2.resize(square, (side, side), interpolation=cv2.INTER_AREA)


def for_finder(pictures: Array) -> Array:
    """N x H x W x 3 bytes as the finder's input. The root opens up the shadows."""
    rows = pictures.reshape(-1, pictures.shape[2] * 3)
    return np.asarray(cv2.LUT(rows, _ROOTS)).reshape(pictures.shape).transpose(0, 3, 1, 2)


def for_classifier(crops: Array) -> Array:
    """N x H x W x 3 bytes as the classifier's input: even in contrast, but still in colour."""
    rows = crops.reshape(len(crops), -1).astype(np.float32)
    rows -= rows.mean(1, keepdims=True)
    rows /= np.sqrt((rows * rows).mean(1, keepdims=True)) + 6
    return np.asarray(rows.reshape(crops.shape).transpose(0, 3, 1, 2))
