"""Runs the networks through OpenCV."""

import logging
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from math import hypot
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from farkle_pi.support.errors import InvalidInputError
from farkle_pi.vision import net_io
from farkle_pi.vision.net_io import CROP, CROP_WIDTHS, FINDER_DIE, STRIDE, Array, View, rotation

FAINTEST_PEAK = 0.05
STRONG_CELL = 0.5
MOST_CELLS = 600
SAME_PEAK = 0.33  # die widths
MOST_FINDER_PIXELS = 110_000
OVERLAP = 24  # pixels

# The ways to turn, mirror and zoom a crop. A low view only makes sense upright.
_MIRROR = np.diag([-1, 1])
AS_IT_IS = np.eye(2)[None]
SECOND_LOOKS = {
    View.OVERHEAD: np.array(
        [
            rotation(23),
            rotation(113) @ _MIRROR,
            rotation(203) * 1.08,
            rotation(293) @ _MIRROR * 0.93,
        ]
    ),
    View.LOW: np.array(
        [rotation(0), _MIRROR * 1.12, rotation(5) * 1.15, rotation(5) @ _MIRROR * 0.97]
    ),
}

log = logging.getLogger(__name__)


class Peak(NamedTuple):
    """A place where the finder suspects the middle of a die's body."""

    x: float
    y: float
    width: float
    heat: float  # the finder's chance that it is a die


class Look(NamedTuple):
    """What the classifier makes of a peak. The place and width are its own, finer ones.

    The fields from `is_die` to `is_low` are chances. The last two have a row for each `View`.
    """

    x: float
    y: float
    width: float
    heat: float
    is_die: float
    red: float
    hidden: float
    stacked: float
    cocked: float
    crowded: float  # another die overlaps this one in the picture
    is_low: float
    odds: Array  # of faces 1 to 6
    leans: Array

    @property
    def peak(self) -> Peak:
        return Peak(self.x, self.y, self.width, self.heat)


def _chance(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def shrink(picture: Array, size: tuple[int, int]) -> Array:
    """Resize at a cost set by the new size, so that a 12-megapixel picture is no slower."""
    if picture.shape[1] < 1.5 * size[0]:
        return cv2.resize(picture, size)
    double = cv2.resize(picture, (2 * size[0], 2 * size[1]))
    return cv2.resize(double, size, interpolation=cv2.INTER_AREA)


def _distinct(peaks: Sequence[Peak]) -> list[Peak]:
    """The peaks, without those that point at the same place as an earlier one."""
    kept: list[Peak] = []
    for peak in peaks:
        gaps = (hypot(peak.x - other.x, peak.y - other.y) / other.width for other in kept)
        if all(gap > SAME_PEAK for gap in gaps):
            kept.append(peak)
    return kept


def _load(folder: Traversable, name: str) -> cv2.dnn.Net:
    path = folder / f"{name}.onnx"
    try:
        return cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))
    except OSError as error:
        raise InvalidInputError(f"{path}: {error.strerror}") from error
    except cv2.error as error:
        raise InvalidInputError(f"{path}: not a network that OpenCV can load") from error


def _answers(net: cv2.dnn.Net, picture: Array, peaks: Sequence[Peak], warps: Array) -> Array:
    """A network's answer for the crop of each peak, under each of the warps."""
    crops = [
        net_io.cut(picture, np.array(peak[:2]), warp * (CROP / CROP_WIDTHS / peak.width), CROP)
        for peak in peaks
        for warp in warps
    ]
    answers = []
    for crop in np.ascontiguousarray(net_io.for_classifier(np.stack(crops))):
        net.setInput(crop[None])
        answers.append(net.forward()[0].astype(float))
    return np.reshape(answers, (len(peaks), len(warps), *answers[0].shape))


def _fits(classifier: cv2.dnn.Net) -> bool:
    """Whether a classifier takes today's crops and gives today's answer."""
    classifier.setInput(np.zeros((1, 3, CROP, CROP), np.float32))
    try:
        return classifier.forward().size == net_io.ANSWER_SIZE
    except cv2.error:
        log.debug("The classifier does not take crops of %d pixels", CROP, exc_info=True)
        return False


class Nets:
    """The finder, the classifier and the stack network, from a folder or from the package.

    Weights that were tuned for an earlier version are passed over, with a warning in the log.
    Tuning leaves the stack network alone, so a folder need not have one.
    """

    def __init__(self, folder: Path | None = None) -> None:
        shipped = files("farkle_pi.weights")
        self._folder = folder or shipped
        # OpenCV plans a network anew whenever its input changes shape, so keep one for each.
        self._finder = lru_cache(maxsize=10)(lambda shape: _load(self._folder, "finder"))
        self._classifier = _load(self._folder, "classifier")
        if folder and not _fits(self._classifier):
            log.warning("%s is for another version. Using the reader's own weights", folder)
            self._folder = shipped
            self._classifier = _load(shipped, "classifier")
        has_its_own = (self._folder / "stacks.onnx").is_file()
        self._stacks = _load(self._folder if has_its_own else shipped, "stacks")

    def _cells(self, small: Array) -> Array:
        """The finder's answers. A large picture goes in overlapping halves, to save memory."""
        if small.shape[0] * small.shape[1] <= MOST_FINDER_PIXELS:
            finder = self._finder(small.shape)
            finder.setInput(np.ascontiguousarray(net_io.for_finder(small[None])))
            return np.array(finder.forward()[0])
        axis = int(np.argmax(small.shape[:2]))
        length = small.shape[axis]
        part = length // 16 * 8 + OVERLAP
        first = self._cells(small.take(range(part), axis))
        second = self._cells(small.take(range(length - part, length), axis))
        from_first = length // 2 // STRIDE
        from_second = length // STRIDE - from_first
        halves = [
            first.take(range(from_first), axis + 1),
            second.take(range(-from_second, 0), axis + 1),
        ]
        return np.concatenate(halves, axis + 1)

    def find(self, picture: Array, width: float) -> list[Peak]:
        """Likely dice of 0.6 to 1.7 times this width, the likeliest first."""
        size = np.array(picture.shape[1::-1])
        across, down = np.maximum(np.rint(size * FINDER_DIE / width / 8), 1).astype(int) * 8
        logits, right, below, octaves = self._cells(shrink(picture, (int(across), int(down))))
        heat = _chance(logits)
        is_summit = logits == cv2.dilate(logits, np.ones((3, 3), np.uint8))
        # A die that stands close behind another has no summit of its own, but has strong cells.
        rows, columns = np.nonzero((is_summit & (heat > FAINTEST_PEAK)) | (heat > STRONG_CELL))
        hottest = np.argsort(-logits[rows, columns], kind="stable")[:MOST_CELLS]
        cells = rows[hottest], columns[hottest]
        step_x, step_y = STRIDE * size / (across, down)
        xs = (cells[1] + 0.5 + right[cells]) * step_x - 0.5
        ys = (cells[0] + 0.5 + below[cells]) * step_y - 0.5
        widths = (
            FINDER_DIE * (step_x * step_y) ** 0.5 / STRIDE * 2 ** octaves[cells].clip(-1.5, 1.5)
        )
        table = np.stack([xs, ys, widths, heat[cells]], 1)
        return _distinct([Peak(*row) for row in table.tolist()])

    def classify(
        self, picture: Array, peaks: Sequence[Peak], warps: Array = AS_IT_IS
    ) -> list[Look]:
        """For each peak, the classifier's mean answer over its crop under each of the warps."""
        if not peaks:
            return []
        places = np.array(peaks)
        mean = _unwarped(_answers(self._classifier, picture, peaks, warps), warps).mean(1)
        flags = _chance(mean[:, net_io.FLAGS])
        logits = mean[:, net_io.FACES].reshape(-1, len(View), 6)
        odds = np.exp(logits - logits.max(2, keepdims=True))
        odds /= odds.sum(2, keepdims=True)
        leans = mean[:, net_io.LEANS].reshape(-1, len(View), 2)
        # The place and size of something that is no die mean nothing.
        trust = flags[:, net_io.IS_DIE]
        places[:, :2] += mean[:, net_io.SHIFT] * (places[:, 2] * trust)[:, None]
        places[:, 2] *= 2 ** (mean[:, net_io.GROWTH] * trust)
        numbers = np.hstack([places, flags]).tolist()
        return [Look._make([*row, odds[n], leans[n]]) for n, row in enumerate(numbers)]

    def signs_of_a_die_under(
        self, picture: Array, peaks: Sequence[Peak], warps: Array = AS_IT_IS
    ) -> list[float]:
        """For each peak, the log of the odds that a lower die's top shows, where it best does."""
        lower_tops = _answers(self._stacks, picture, peaks, warps)[:, :, net_io.LOWER_TOP]
        return list(map(float, lower_tops.max((2, 3)).mean(1)))


def _unwarped(answers: Array, warps: Array) -> Array:
    """Answers for each peak and warp, with their vectors and sizes back in the picture's axes."""
    if warps is AS_IT_IS:
        return answers
    zooms = np.sqrt(np.abs(np.linalg.det(warps)))
    back = np.linalg.inv(warps)
    answers[..., net_io.GROWTH] -= np.log2(zooms)
    answers[..., net_io.SHIFT] = np.einsum("wij,pwj->pwi", back, answers[..., net_io.SHIFT])
    leans = answers[..., net_io.LEANS].reshape(*answers.shape[:2], len(View), 2)
    turned = np.einsum("wij,pwvj->pwvi", back * zooms[:, None, None], leans)
    answers[..., net_io.LEANS] = turned.reshape(*answers.shape[:2], -1)
    return answers
