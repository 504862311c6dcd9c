"""The part of the camera's view that lies inside the tray's outline."""

import cv2
import numpy as np

from farkle_pi.vision.motion import Area, small_size
from farkle_pi.vision.net_io import Array

Outline = tuple[tuple[int, int], ...]


class OutlineMask:
    def __init__(self, outline: Outline, shape: tuple[int, ...]) -> None:
        self.outline, self.shape = outline, shape
        self._place: tuple[slice, slice] = np.s_[:, :]
        self._mask: Array | None = None
        self.area: Area | None = None
        mask = np.zeros(shape[:2], np.uint8)
        if outline:
            cv2.fillPoly(mask, [np.array(outline, np.int32)], (255,))
        left, top, across, down = cv2.boundingRect(mask)
        if min(across, down) >= 32:  # or else it was drawn for another camera
            self._place = np.s_[top : top + down, left : left + across]
            self._mask = mask[self._place].copy()
            size = small_size(self._mask.shape)
            self.area = Area.of(cv2.resize(self._mask, size, interpolation=cv2.INTER_NEAREST))

    def crop(self, frame: Array) -> Array:
        """Costs nothing, but may still show corners outside the outline."""
        return frame[self._place]

    def blanked(self, cropped: Array) -> Array:
        return cropped if self._mask is None else cv2.bitwise_and(cropped, cropped, mask=self._mask)
