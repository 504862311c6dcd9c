"""Runs the two networks through OpenCV."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from farkle_pi.errors import InvalidInputError
from farkle_pi.vision import net_io as views
from farkle_pi.vision.net_io import CROP, CROP_WIDTHS, FINDER_DIE, STRIDE, Array

FAINTEST_PEAK = 0.04  # low, since the finder barely notices a 1 with a very large pip
MOST_FINDER_PIXELS = 110_000
OVERLAP = 24  # pixels


class Peak(NamedTuple):
    """A place where the finder suspects a die."""

    x: float
    y: float
    width: float
    heat: float


class Look(NamedTuple):
    """What the classifier makes of a peak. The place and width are its own, finer ones."""

    x: float
    y: float
    width: float
    heat: float
    odds: Array  # "not a die", then 1 to 6
    red: float
    awkward: float
    lean: Array

    @property
    def face(self) -> int:
        return int(self.odds[1:].argmax()) + 1

    @property
    def peak(self) -> Peak:
        return Peak(self.x, self.y, self.width, self.heat)


def _chance(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


@cache
def _spins(turns: tuple[float, ...]) -> Array:
    return np.array([[[np.cos(a), -np.sin(a)], [np.sin(a), np.cos(a)]] for a in np.radians(turns)])


def shrink(picture: Array, size: tuple[int, int]) -> Array:
    """Resize at a cost set by the new size, so that a 12-megapixel picture is no slower."""
    if picture.shape[1] < 1.5 * size[0]:
        return cv2.resize(picture, size)
    double = cv2.resize(picture, (2 * size[0], 2 * size[1]))
    return cv2.resize(double, size, interpolation=cv2.INTER_AREA)


class Nets:
    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or files("farkle_pi.weights")
        # OpenCV plans a network anew whenever its input changes shape, so keep one for each.
        self._finder = lru_cache(maxsize=6)(lambda shape: self._load("finder"))
        self._classifier = self._load("classifier")

    def _load(self, name: str) -> cv2.dnn.Net:
        path = self._folder / f"{name}.onnx"
        try:
            return cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))
        except OSError as error:
            raise InvalidInputError(f"{path}: {error.strerror}") from error
        except cv2.error as error:
            raise InvalidInputError(f"{path}: not a network that OpenCV can load") from error

    def _cells(self, small: Array) -> Array:
        """The finder's answers. A large picture goes in overlapping halves, to save memory."""
        if small.shape[0] * small.shape[1] <= MOST_FINDER_PIXELS:
            finder = self._finder(small.shape)
            finder.setInput(np.ascontiguousarray(views.for_finder(small[None])))
            return np.array(finder.forward()[0])
        axis = int(np.argmax(small.shape[:2]))
        length = small.shape[axis]
        part = length // 16 * 8 + OVERLAP
        first, second = (
            self._cells(small.take(range(start, start + part), axis))
            for start in (0, length - part)
        )
        cells, middle = part // STRIDE, length // 2 // STRIDE
        rest = range(cells - (length // STRIDE - middle), cells)
        return np.concatenate(
            [first.take(range(middle), axis + 1), second.take(rest, axis + 1)], axis + 1
        )

    def find(self, picture: Array, width: float) -> list[Peak]:
        """Likely dice of about this width, the likeliest first."""
        size = np.array(picture.shape[1::-1])
        across, down = np.maximum(np.rint(size * FINDER_DIE / width / 8), 1).astype(int) * 8
        small = shrink(picture, (int(across), int(down)))
        logits, right, below, octaves = self._cells(small)
        heat = _chance(logits)
        summit = logits == cv2.dilate(logits, np.ones((3, 3), np.uint8))
        step_x, step_y = STRIDE * size / (across, down)
        nominal = FINDER_DIE * (step_x * step_y) ** 0.5 / STRIDE
        peaks = [
            Peak(
                float((x + 0.5 + right[y, x]) * step_x - 0.5),
                float((y + 0.5 + below[y, x]) * step_y - 0.5),
                float(nominal * 2 ** octaves[y, x]),
                float(heat[y, x]),
            )
            for y, x in zip(*np.nonzero(summit & (heat > FAINTEST_PEAK)), strict=True)
        ]
        return sorted(peaks, key=lambda peak: -peak.heat)

    def look(self, picture: Array, peak: Peak, turns: tuple[float, ...] = (0,)) -> Look:
        return self.look_at_all(picture, [peak], turns)[0]

    def look_at_all(
        self, picture: Array, peaks: Sequence[Peak], turns: tuple[float, ...] = (0,)
    ) -> list[Look]:
        """For each peak, the classifier's mean answer over its crop turned by each angle."""
        if not peaks:
            return []
        places, spins = np.array(peaks), _spins(turns)
        crops = [
            views.cut(picture, place[:2], spin * (CROP / CROP_WIDTHS / place[2]), CROP)
            for place in places
            for spin in spins
        ]
        given = []
        for crop in np.ascontiguousarray(views.for_classifier(np.stack(crops))):
            self._classifier.setInput(crop[None])
            given.append(self._classifier.forward().copy())
        answers = np.array(given, float).reshape(len(peaks), len(turns), -1)
        for vector in (views.SHIFT, views.LEAN):
            answers[..., vector] = np.einsum("pti,tij->ptj", answers[..., vector], spins)
        mean = answers.mean(1)
        odds = np.exp(mean[:, views.FACES] - mean[:, views.FACES].max(1, keepdims=True))
        odds /= odds.sum(1, keepdims=True)
        trust = 1 - odds[:, :1]  # the place and size of something that is no die mean nothing
        places[:, :2] += mean[:, views.SHIFT] * places[:, 2:3] * trust
        places[:, 2] *= 2 ** (mean[:, views.GROWTH] * trust[:, 0])
        flags = _chance(mean[:, [views.RED, views.AWKWARD]]).tolist()
        return [
            Look(x, y, width, heat, odds[n], flags[n][0], flags[n][1], mean[n, views.LEAN])
            for n, (x, y, width, heat) in enumerate(places.tolist())
        ]
