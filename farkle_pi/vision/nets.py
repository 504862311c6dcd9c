"""Runs the networks through ONNX Runtime."""

import logging
from collections.abc import Sequence
from importlib.resources import files
from math import hypot
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from farkle_pi.vision import net_io
from farkle_pi.vision.net_io import CROP, CROP_WIDTHS, FINDER_DIE, STRIDE, Array, View, rotation
from farkle_pi.vision.runtime import Network, load_network

FAINTEST_PEAK, STRONG_CELL = -2.95, 0.0  # logits: chances of 1 in 20, and of 1 in 2
MOST_CELLS = 600
SAME_PEAK = 0.33  # die widths
MOST_FINDER_PIXELS = 110_000
STRANGE_CLARITY = 0.6  # A top without pips counts as a face with these odds.
OVERLAP = 24  # pixels
BATCH = 8  # crops: more are no quicker, and take memory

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

    The fields from `is_die` to `clarity` are chances. The last three have a row for each `View`.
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
    clarity: float  # of its likeliest face, in either view
    odds: Array  # of faces 1 to 6
    leans: Array
    strange: Array  # the chance that the top shows something else than pips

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
        x, y = peak[:2]
        for other_x, other_y, width, _ in reversed(kept):
            if hypot(x - other_x, y - other_y) <= SAME_PEAK * width:
                break
        else:
            kept.append(peak)
    return kept


def _answers(net: Network, picture: Array, peaks: Sequence[Peak], warps: Array) -> Array:
    """A network's answer for the crop of each peak, under each of the warps."""
    crops = [
        net_io.cut(picture, np.array(peak[:2]), warp * (CROP / CROP_WIDTHS / peak.width), CROP)
        for peak in peaks
        for warp in warps
    ]
    batches = (np.stack(crops[at : at + BATCH]) for at in range(0, len(crops), BATCH))
    answers = np.concatenate([net(net_io.for_classifier(batch)) for batch in batches], dtype=float)
    return answers.reshape(len(peaks), len(warps), *answers.shape[1:])


class Nets:
    """The finder, the classifier and the stack network, from a folder or from the package.

    Weights that were made for an earlier version are passed over, with a warning in the log.
    The stack network is trained last, so a folder need not have one.
    """

    def __init__(self, folder: Path | None = None) -> None:
        shipped = files("farkle_pi.weights")
        source, crop = folder or shipped, np.zeros((1, 3, CROP, CROP), np.float32)
        self._classifier, answer = load_network(source / "classifier.onnx", crop)
        if answer.size != net_io.ANSWER_SIZE:
            log.warning("%s is for another version. Using the reader's own weights", source)
            source = shipped
            self._classifier, _ = load_network(source / "classifier.onnx", crop)
        self._finder, _ = load_network(source / "finder.onnx", crop)
        has_its_own = (source / "stacks.onnx").is_file()
        self._stacks, _ = load_network((source if has_its_own else shipped) / "stacks.onnx", crop)

    def _cells(self, small: Array) -> Array:
        """The finder's answers. A large picture goes in overlapping halves, to save memory."""
        if small.shape[0] * small.shape[1] <= MOST_FINDER_PIXELS:
            return np.asarray(self._finder(net_io.for_finder(small[None]))[0])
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
        is_summit = logits == cv2.dilate(logits, np.ones((3, 3), np.uint8))
        # A die that stands close behind another has no summit of its own, but has strong cells.
        rows, columns = np.nonzero((is_summit & (logits > FAINTEST_PEAK)) | (logits > STRONG_CELL))
        hottest = np.argsort(-logits[rows, columns], kind="stable")[:MOST_CELLS]
        cells = rows[hottest], columns[hottest]
        step_x, step_y = STRIDE * size / (across, down)
        xs = (cells[1] + 0.5 + right[cells]) * step_x - 0.5
        ys = (cells[0] + 0.5 + below[cells]) * step_y - 0.5
        widths = (
            FINDER_DIE * (step_x * step_y) ** 0.5 / STRIDE * 2 ** octaves[cells].clip(-1.5, 1.5)
        )
        table = np.stack([xs, ys, widths, _chance(logits[cells])], 1)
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
        strange = _chance(mean[:, net_io.STRANGE])
        least_strange = strange.min(1)
        of_pips = odds.max((1, 2)) * (1 - least_strange)
        clarity = np.maximum(of_pips, STRANGE_CLARITY * least_strange)
        numbers = np.column_stack([places, flags, clarity]).tolist()
        return [Look._make([*row, odds[n], leans[n], strange[n]]) for n, row in enumerate(numbers)]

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
