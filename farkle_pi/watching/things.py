"""Finds what has come onto the table, by comparing two small colour pictures of it.

The pictures are in logarithms, where a change of light adds a smooth layer to each colour. So the
difference between them has sharp edges only round things, whatever lamps and shadows do.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import hypot

import cv2
import numpy as np

from farkle_pi.events.camera_events import Die
from farkle_pi.vision.net_io import Array

# In steps of `motion.LOG`, of which 64 make a natural logarithm
EDGE = 13
CHANGED = 16
SMUDGE = 9
SHARPENED = 6
TINTED = 8  # A shadow darkens all the colours alike, to within this and a share of its depth.
DEEPEST_SHADOW = 80
NO_LAMP_TINTS = 45

NOISE_MARGIN = 2.5  # times the usual edge
STANDS_OUT = 1.6  # times the least edge. Noise along the edge of a tray does not.
NEW_EDGES = 1.3  # times those that were there. A mark that has only drifted has as many.
ALL_ROUND = 0.3  # of the picture
WALL = 8  # small pixels
SMOOTHER = 0.55
SHARP = 0.4  # The share of a thing's contrast that its edge crosses in three pixels.
SHARP_OUTLINE = 0.35  # The share of a thing's outline that is sharp.

_NEAR = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Shape:
    """Something with an edge round it. Lengths are small pixels."""

    x: float
    y: float
    short: float
    long: float
    thickness: float  # A line that a shake has drawn has little, however far it goes.
    outline: Array
    at_the_rim: bool

    def distance_to(self, x: float, y: float) -> float:
        """How far outside it a place is. Inside, that is below zero."""
        return -cv2.pointPolygonTest(self.outline, (float(x), float(y)), measureDist=True)


def apart(one: Shape | Die, other: Shape | Die) -> float:
    """The distance between two middles."""
    return hypot(one.x - other.x, one.y - other.y)


def edges_of(picture: Array) -> Array:
    """How much any colour varies within three pixels of each place."""
    blue, green, red = cv2.split(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _NEAR))
    return cv2.max(cv2.max(blue, green), red)


class Backdrop:
    """A picture of the table, to compare others with. `inside` masks the part that is watched."""

    def __init__(self, colours: Array, inside: Array) -> None:
        self.colours = colours
        self.inside = inside

    @cached_property
    def edges(self) -> Array:
        """The table's own edges, which the least shake makes into differences."""
        return edges_of(self.colours)

    @cached_property
    def rim(self) -> Array:
        """A mask of the places next to what cannot be seen."""
        reach = np.ones((5, 5), np.uint8)
        core = cv2.erode(self.inside, reach, borderType=cv2.BORDER_CONSTANT, borderValue=(0,))
        return np.asarray(core < 255)


class Difference:
    """How a picture differs from a backdrop that is lined up with it."""

    def __init__(self, now: Array, backdrop: Backdrop) -> None:
        self._now = now
        self._backdrop = backdrop
        self._change = cv2.addWeighted(now, 1, backdrop.colours, -1, 128)
        self._sharpness = cv2.addWeighted(edges_of(self._change), 1, backdrop.edges, -0.3, 0)
        samples = np.sort(self._sharpness[::6, ::6], axis=None)
        self._least_edge = max(EDGE, NOISE_MARGIN * float(samples[len(samples) // 2]))
        edges = cv2.threshold(self._sharpness, self._least_edge, 255, cv2.THRESH_BINARY)[1]
        self.edges: Array = cv2.bitwise_and(edges, backdrop.inside)

    @cached_property
    def shapes(self) -> list[Shape]:
        """Each thing that has come or gone."""
        joined = cv2.morphologyEx(self.edges, cv2.MORPH_CLOSE, _NEAR)
        contours = _contours_of(joined)
        # A tray's walls differ all round once it has slid, and must not swallow what is in it.
        hollow = max(ALL_ROUND * joined.size, 3 * cv2.countNonZero(joined))
        if walls := [each for each in contours if cv2.contourArea(each) > hollow]:
            cv2.drawContours(joined, walls, -1, (0,), thickness=2 * WALL)
            contours = _contours_of(joined)
        shapes = []
        for contour in contours:
            left, top, across, down = cv2.boundingRect(contour)
            strongest = self._sharpness[top : top + down, left : left + across].max()
            if max(across, down) > len(_NEAR) + 1 and strongest > STANDS_OUT * self._least_edge:
                hull: Array = cv2.convexHull(contour)
                at_the_rim = bool(self._backdrop.rim[hull[:, 0, 1], hull[:, 0, 0]].any())
                short, long = sorted(side + 1 for side in cv2.minAreaRect(hull)[1])
                x, y = left + (across - 1) / 2, top + (down - 1) / 2
                area = cv2.contourArea(contour)
                thickness = 2 * area / cv2.arcLength(contour, closed=True)
                is_solid = 2 * area > cv2.contourArea(hull) or not at_the_rim
                outline = hull if is_solid else contour
                shapes.append(Shape(x, y, short, long, thickness, outline, at_the_rim))
        return shapes

    @cached_property
    def light(self) -> Array:
        """How much each colour of the light has changed."""
        samples = self._change[::6, ::6][self._backdrop.inside[::6, ::6] > 0] - np.float32(128)
        if not len(samples):
            return np.zeros(3)
        # A thing may cover most of the table. The rest has then not changed.
        calmest = samples[np.argsort(np.abs(samples).max(axis=1))[: len(samples) // 5 + 1]]
        usual, least = np.median(samples, axis=0), np.median(calmest, axis=0)
        is_a_side = np.abs(least).max() < TINTED
        return np.asarray(least if is_a_side and np.abs(usual - least).max() > TINTED else usual)

    @property
    def light_is_strange(self) -> bool:
        """Whether the whole picture has changed more than a lamp would change it."""
        return bool(np.ptp(self.light) > NO_LAMP_TINTS or np.abs(self.light).min() > 55)

    def lit(self, colours: Array) -> Array:
        """Colours of the backdrop, as they would be in the light that there is now."""
        return cv2.transform(colours, np.column_stack([np.eye(3), self.light]))

    def is_touched(self, x: float, y: float, reach: float) -> bool:
        """Whether anything has come or gone near a place."""
        return bool(self.edges[around(x, y, reach)].any())

    def has_only_sharpened(self, x: float, y: float, width: float) -> bool:
        """Whether a place has its old colours, as when a lens has only now found its focus."""
        near = around(x, y, width)
        change = cv2.blur(self._change[near], (round(1.5 * width) | 1,) * 2)
        return bool(np.abs(change - (128 + self.light)).max() < SHARPENED)

    def has_come(self, shape: Shape) -> bool:
        """What has gone is a difference too. Its edges are in the picture that has it."""
        outline = np.zeros_like(self.edges)
        cv2.polylines(outline, [shape.outline], isClosed=True, color=(1,))
        return self._has_come(outline > 0, NEW_EDGES)

    def smudges(self, width: float, within: Array) -> int:
        """How many spots of about this width have come, with no sharp edge to them."""
        even = self.lit(np.full_like(self._change, 128))
        change = cv2.copyTo(self._change, within, even)
        fine, coarse = (cv2.blur(change, (round(times * width) | 1,) * 2) for times in (0.4, 3))
        blue, green, red = cv2.split(cv2.absdiff(fine, coarse))
        contrast = cv2.max(cv2.max(blue, green), red)
        spots = cv2.inRange(contrast, SMUDGE, 255) & within
        count = 0
        for contour in _contours_of(spots):
            left, top, across, down = cv2.boundingRect(contour)
            if 0.6 * width < min(across, down) and max(across, down) < 2 * width:
                near = np.s_[top : top + down, left : left + across]
                is_soft = self._own_edges[near].max() < contrast[near].max()
                count += bool(
                    is_soft and self._own_edges[near].mean() > self._backdrop.edges[near].mean()
                )
        return count

    def covers(self, apart_from: Array, thickness: int, least_area: float) -> Array:
        """A mask of the large things that have come, such as an arm. It leaves out `apart_from`."""
        change = cv2.subtract(
            self._change, self.lit(np.full_like(self._change, 128)), dtype=cv2.CV_16S
        )
        blue, green, red = cv2.split(change)
        most, least = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
        contrast = np.maximum(most, -least)
        changed = (contrast > CHANGED) & (self._backdrop.inside > 0) & (apart_from == 0)
        found = np.zeros(changed.shape, np.uint8)
        thick = np.ones((thickness, thickness), np.uint8)
        # An arm may be the table's colour, but it hides the table's pattern and has its own.
        if any(shape.at_the_rim and shape.long**2 > least_area for shape in self.shapes):
            patterned = cv2.morphologyEx(
                cv2.subtract(self.edges, apart_from), cv2.MORPH_CLOSE, thick
            )
            for part in self._large_parts(patterned, thick, least_area):
                if part[self._backdrop.rim].any() and self._has_come(_outline_of(part)):
                    found[part] = 255
        if np.count_nonzero(changed) < least_area:
            return found
        darker = (most < 0) & (least > -DEEPEST_SHADOW) & (most - least < TINTED - least // 3)
        extreme = (least <= -DEEPEST_SHADOW) | (most - least > NO_LAMP_TINTS)
        # A soft shadow beside an arm would blunt its outline, so the two are judged apart.
        for kind in (changed & ~darker, changed & darker):
            for part in self._large_parts(kind.astype(np.uint8), thick, least_area):
                outline = _outline_of(part) & ~self._backdrop.rim
                sharp = max(self._least_edge, SHARP * float(contrast[part].mean()))
                sharpness = cv2.dilate(self._sharpness, _NEAR)[outline]
                if np.count_nonzero(sharpness > sharp) > SHARP_OUTLINE * len(sharpness):
                    found[part] |= np.uint8(255 * self._has_come(outline))
                elif self._is_near_the_lens(part, extreme, darker):
                    found[part] = 255
        return found

    def _is_near_the_lens(self, part: Array, extreme: Array, darker: Array) -> bool:
        """Whether a part with a soft outline is out of focus, and no lamp's light or shadow."""
        if self._own_edges[part].mean() >= self._backdrop.edges[part].mean() + 1:
            return False
        is_smooth = np.median(self._own_edges[part]) < SMOOTHER * np.median(
            self._backdrop.edges[part]
        )
        return bool(extreme[part].mean() > 0.5 or (is_smooth and darker[part].mean() < 0.5))

    def _large_parts(self, mask: Array, thick: Array, least_area: float) -> list[Array]:
        solid = cv2.morphologyEx(mask, cv2.MORPH_OPEN, thick)
        _, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
        large = 1 + np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] > least_area)
        parts = (labels == label for label in large)
        return [part for part in parts if not self._is_a_wall(part, len(thick))]

    def _is_a_wall(self, part: Array, thickness: int) -> bool:
        """Whether this is only a strip along a tray's wall, which a moved camera has left."""
        wide = np.ones((3 * thickness,) * 2, np.uint8)
        mask = part.astype(np.uint8)
        if cv2.erode(mask, wide, borderType=cv2.BORDER_CONSTANT, borderValue=(0,)).any():
            return False
        return bool((cv2.dilate(self._backdrop.edges, wide)[part] > CHANGED).mean() > 0.9)

    def _has_come(self, outline: Array, times: float = 1) -> bool:
        now, before = (cv2.dilate(each, _NEAR) for each in (self._own_edges, self._backdrop.edges))
        return bool(now[outline].sum() > times * before[outline].sum())

    @cached_property
    def _own_edges(self) -> Array:
        return edges_of(self._now)


def _contours_of(mask: Array) -> Sequence[Array]:
    return cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]


def _outline_of(part: Array) -> Array:
    return np.asarray(part & (cv2.erode(part.astype(np.uint8), _NEAR) == 0))


def around(x: float, y: float, reach: float) -> tuple[slice, slice]:
    """The square within reach of a place."""
    rows = slice(max(0, round(y - reach)), max(0, round(y + reach) + 1))
    return rows, slice(max(0, round(x - reach)), max(0, round(x + reach) + 1))
