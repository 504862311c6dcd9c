"""A frame as a grid of cells, each about as large as a die. Exposure and focus are set by it."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from farkle_pi.vision.net_io import Array

COLUMNS = 32
ROWS = 18
SAMPLES = 6  # along each side of a cell
DARK_OFFSET = 16  # It keeps the noise in black from looking like a large change.

# A cell's level is the logarithm of its colour, so that a change of light adds a constant.
CHANGED = 0.2
HAS_AN_EDGE = 0.4
NEARLY_BLACK = np.log(DARK_OFFSET + 12)
NEARLY_WHITE = np.log(DARK_OFFSET + 240)
PURE_WHITE = 250  # of 255

# Shares of the view
NEW_LIGHT = 0.8
NEW_VIEW = 0.5
MOST_FOR_DICE = 0.12


class Window(NamedTuple):
    """A rectangle, in shares of the view's width and height."""

    left: float
    top: float
    width: float
    height: float


class SeenDice(NamedTuple):
    """Where dice have appeared, and how they are exposed."""

    windows: tuple[Window, ...]  # The largest comes first.
    burnt_share: float  # of the samples in their cells
    brightest: float  # of 255


@dataclass(frozen=True)
class CoarseView:
    """A few samples of each cell, and each cell's level in blue, green and red."""

    samples: Array
    levels: Array

    @classmethod
    def of(cls, frame: Array) -> "CoarseView":
        """The coarse view of a BGR frame."""
        size = (SAMPLES * COLUMNS, SAMPLES * ROWS)
        samples = cv2.resize(frame, size, interpolation=cv2.INTER_NEAREST)
        means = cv2.resize(samples, (COLUMNS, ROWS), interpolation=cv2.INTER_AREA)
        return cls(samples, _level(means))


def _level(colours: Array) -> Array:
    return np.asarray(np.log(colours + np.float32(DARK_OFFSET)))


def _changed_cells(old: Array, new: Array) -> Array:
    return np.asarray(np.abs(new - old).max(axis=2) > CHANGED)


def share_changed(old: Array, new: Array) -> float:
    """The share of the cells that differ between two sets of levels."""
    return float(_changed_cells(old, new).mean())


def is_relit(old: Array, new: Array) -> bool:
    """Whether one colour rose, or fell, in nearly every cell where it could. A hand does less."""
    brighter = (new - old > CHANGED, old < NEARLY_WHITE)
    darker = (old - new > CHANGED, old > NEARLY_BLACK)
    for did, could in (brighter, darker):
        enough = np.maximum(NEW_LIGHT * could.sum(axis=(0, 1)), NEW_VIEW * ROWS * COLUMNS)
        if (did.sum(axis=(0, 1)) > enough).any():
            return True
    return False


def at_new_exposure(background: Array, now: Array) -> Array:
    """The background's levels at the exposure of `now`, without whatever has come into view."""
    expected = background + np.median(now - background, axis=(0, 1))
    return np.where(_changed_cells(expected, now)[..., None], expected, now)


def _window_round(left: int, top: int, across: int, down: int) -> Window:
    """These cells and one more on each side, since a die's edge may only just enter a cell."""
    return Window((left - 1) / COLUMNS, (top - 1) / ROWS, (across + 2) / COLUMNS, (down + 2) / ROWS)


def find_dice(background: Array, view: CoarseView) -> SeenDice | None:
    """The small things that are in `view` and not in the background. None if a hand is there."""
    changed = _changed_cells(background, view.levels)
    if changed.mean() > MOST_FOR_DICE:
        return None
    by_cell = view.samples.reshape(ROWS, SAMPLES, COLUMNS, SAMPLES, 3).swapaxes(1, 2)
    lightness = by_cell.max(axis=4)
    contrast = _level(lightness.max(axis=(2, 3))) - _level(lightness.min(axis=(2, 3)))

    count, patch_of_cell, boxes, _ = cv2.connectedComponentsWithStats(changed.astype(np.uint8))
    dice_cells = np.zeros_like(changed)
    windows = []
    for patch in range(1, count):
        left, top, across, down = (int(side) for side in boxes[patch, :4])
        cells = patch_of_cell == patch
        # Fingers and sleeves come in from the edge. Felt that a die has left is plain.
        at_edge = left == 0 or top == 0 or left + across == COLUMNS or top + down == ROWS
        if not at_edge and contrast[cells].max() > HAS_AN_EDGE:
            dice_cells |= cells
            windows.append(_window_round(left, top, across, down))
    if not windows:
        return None
    windows.sort(key=lambda window: window.width * window.height, reverse=True)
    is_burnt = by_cell[dice_cells].min(axis=3) >= PURE_WHITE
    brightest = np.percentile(lightness[dice_cells], 98)
    return SeenDice(tuple(windows), float(is_burnt.mean()), float(brightest))
