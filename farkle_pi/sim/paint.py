"""Colours, noise and brushes. A canvas is float32 BGR, from 0 to 1."""

import colorsys
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


def floats(values: ArrayLike) -> Array:
    """The values as an array of float32."""
    return np.asarray(values, np.float32)


def unit(vector: ArrayLike) -> Array:
    """The vector scaled to length 1."""
    return floats(floats(vector) / np.linalg.norm(floats(vector)))


def hsv(degrees: float, saturation: float, value: float) -> Array:
    """A BGR colour from its hue, saturation and value."""
    return floats(colorsys.hsv_to_rgb(degrees / 360 % 1, saturation, value)[::-1])


def any_colour(rng: Generator) -> Array:
    """A random colour, as BGR from 0 to 1."""
    return hsv(rng.uniform(0, 360), rng.random() ** 0.7, rng.uniform(0.08, 1))


def brightness(colour: Array) -> float:
    """How light a BGR colour looks, from 0 to 1."""
    return float(colour @ (0.11, 0.59, 0.3))


def log_uniform(rng: Generator, low: float, high: float) -> float:
    """A random number that is as likely to be in any octave of the range as in any other."""
    return float(low * (high / low) ** rng.random())


def clouds(rng: Generator, shape: tuple[int, ...], across: float, down: float = 0) -> Array:
    """Smooth noise with about `across` bumps from left to right."""
    knots = (max(2, round(down or across * shape[0] / shape[1])), max(2, round(across)))
    grid = rng.standard_normal(knots, np.float32)
    return cv2.resize(grid, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def blend(under: Array, over: Array, share: Array) -> Array:
    """`over` laid on `under`, by a share for each pixel."""
    mixed: Array = under + (over - under) * share[..., None]
    return mixed


def paste(canvas: Array, sprite: Array, left: int, top: int) -> tuple[tuple[slice, slice], Array]:
    """Lay a premultiplied BGRA sprite on the canvas. Returns the place it took and its cover."""
    height, width = canvas.shape[:2]
    x0, x1 = (min(max(x, 0), width) for x in (left, left + sprite.shape[1]))
    y0, y1 = (min(max(y, 0), height) for y in (top, top + sprite.shape[0]))
    place = np.s_[y0:y1, x0:x1]
    part = sprite[y0 - top : y1 - top, x0 - left : x1 - left]
    canvas[place] = canvas[place] * (1 - part[..., 3:]) + part[..., :3]
    return place, part[..., 3]


def to_bytes(canvas: Array) -> Array:
    """A canvas as a picture of bytes."""
    return cv2.convertScaleAbs(np.maximum(canvas, 0) if canvas.min() < 0 else canvas, alpha=255)


def pixel(point: ArrayLike) -> tuple[int, int]:
    """A point rounded to whole pixels."""
    x, y = floats(point)
    return round(float(x)), round(float(y))


def heading(angle: float) -> Array:
    """The unit vector at an angle, in radians."""
    return floats([np.cos(angle), np.sin(angle)])
