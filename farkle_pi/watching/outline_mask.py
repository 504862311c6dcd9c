"""Cuts a frame down to the part that lies inside the tray's outline."""

import cv2
import numpy as np

from farkle_pi.vision.net_io import Array
from farkle_pi.watching.motion import Area, small_size

Outline = tuple[tuple[int, int], ...]

SMALLEST_SIDE = 32  # An outline with fewer pixels in view was drawn for another camera.


class OutlineMask:
    """One outline on frames of one shape. With no outline, the whole frame is inside."""

    def __init__(self, outline: Outline, shape: tuple[int, ...]) -> None:
        self.outline = outline
        self.shape = shape
        self.origin = (0, 0)  # Where a cropped frame starts in the whole one.
        self.area: Area | None = None
        self._bounds: tuple[slice, slice] = np.s_[:, :]
        self._mask: Array | None = None
        mask = np.zeros(shape[:2], np.uint8)
        if outline:
            cv2.fillPoly(mask, [np.array(outline, np.int32)], (255,))
        left, top, across, down = cv2.boundingRect(mask)
        if min(across, down) >= SMALLEST_SIDE:
            self.origin = (left, top)
            self._bounds = np.s_[top : top + down, left : left + across]
            self._mask = mask[self._bounds].copy()
            size = small_size(self._mask.shape)
            self.area = Area.of(cv2.resize(self._mask, size, interpolation=cv2.INTER_NEAREST))
        # A mask of the small frame
        self.watched: Array = (
            self.area.core if self.area else np.full(small_size(shape)[::-1], 255, np.uint8)
        )

    def crop(self, frame: Array) -> Array:
        """The rectangle around the outline. This copies nothing, and still shows its corners."""
        return frame[self._bounds]

    def blanked(self, cropped: Array) -> Array:
        """A cropped frame, with everything outside the outline made black."""
        if self._mask is None:
            return cropped
        return cv2.bitwise_and(cropped, cropped, mask=self._mask)
