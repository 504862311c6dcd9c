"""What the networks are shown, and how their answers are laid out. Training uses it too."""

from enum import IntEnum
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

FINDER_DIE = 12  # the width in pixels at which the finder likes a die best
STRIDE = 4  # pixels to a cell of the finder's answer
CROP = 48  # pixels to a side of the classifier's input
CROP_WIDTHS = 2.0  # die widths to that side: enough for the whole outline from any angle


class View(IntEnum):
    """Where the camera is. It decides which of a die's faces is the top."""

    OVERHEAD = 0  # up to 46 degrees from straight above, and turned any way
    LOW = 1  # from the side, and upright


# The classifier's answer. Lengths are in die widths. It begins with seven logits.
IS_DIE, RED, HIDDEN, STACKED, COCKED, CROWDED, IS_LOW = range(7)
FLAGS = slice(0, 7)
GROWTH = 7  # octaves from the width that the crop was cut for to the true one
SHIFT = slice(8, 10)  # from the middle of the crop to the middle of the die's body
FACES = slice(10, 22)  # for each view, the logits of faces 1 to 6
LEANS = slice(22, 26)  # for each view, from the middle of the top to that of the bottom
STRANGE = slice(26, 28)  # for each view, the logit of a top that shows something else than pips
ANSWER_SIZE = 28

# The stack network's answer is two maps of logits: the die's own top, and that of a die under it.
OWN_TOP, LOWER_TOP = range(2)
MAP = CROP // 2  # cells to a side

_ROOTS = (np.sqrt(np.arange(256) / 255) - 0.6).astype(np.float32)


def rotation(degrees: float) -> Array:
    """The 2 x 2 matrix that turns a picture."""
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cosine, -sine], [sine, cosine]])


def cut(picture: Array, centre: Array, warp: Array, side: int) -> Array:
    """A square around `centre`, turned and zoomed by `warp`. Beyond the picture is black."""
    (a, b), (c, d) = warp.tolist()
    zoom = abs(a * d - b * c) ** 0.5
    # A square that is much reduced is cut larger and then averaged, so that no pip is skipped.
    fine = min(3, max(1, round(0.9 / zoom)))
    matrix = np.empty((2, 3))
    matrix[:, :2] = warp * fine
    matrix[:, 2] = (side * fine - 1) / 2 - matrix[:, :2] @ centre
    square = cv2.warpAffine(picture, matrix, (side * fine, side * fine))
    if fine == 1:
        return square
    return cv2.resize(square, (side, side), interpolation=cv2.INTER_AREA)


def for_finder(pictures: Array) -> Array:
    """N x H x W x 3 bytes as the finder's input. The square root opens up the shadows."""
    rows = pictures.reshape(-1, pictures.shape[2] * 3)
    return np.asarray(cv2.LUT(rows, _ROOTS)).reshape(pictures.shape).transpose(0, 3, 1, 2)


def for_classifier(crops: Array) -> Array:
    """N x H x W x 3 bytes as the classifier's input: even in contrast, but still in colour."""
    rows = crops.reshape(len(crops), -1).astype(np.float32)
    rows -= rows.mean(1, keepdims=True)
    deviations = np.sqrt(np.einsum("ij,ij->i", rows, rows) / rows.shape[1])
    rows /= deviations[:, None] + 6
    return np.asarray(rows.reshape(crops.shape).transpose(0, 3, 1, 2))
