"""Learns which parts of the picture never stop moving, such as a screen or a curtain."""

import cv2
import numpy as np

from farkle_pi.vision.net_io import Array

CELL = 8  # small pixels
RESTLESS_AFTER = 1.0  # Seconds. Rolling dice pass quicker.
LONGEST_PAUSE = 1.0
PAUSE_IN_PLAY = 0.3  # When all stops for this long, it was only a slow hand,
NO_HAND_STAYS = 5.0  # unless it had gone on for this long.

_NEAR = np.ones((3, 3), np.uint8)


class Restless:
    """The restless parts of small frames of one shape."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._size = shape[1::-1]
        cells = (max(1, shape[0] // CELL), max(1, shape[1] // CELL))
        self._first = np.zeros(cells)  # When each cell's run of motion began.
        self._last = np.full(cells, -np.inf)
        self._stirred_at = -np.inf
        self.mask: Array | None = None  # 255 where it is restless, if anywhere is.

    def add(self, at: float, moved: Array | None) -> None:
        """Take the mask of what has moved in a frame, if anything has."""
        if moved is not None:
            cells = cv2.resize(moved, self._last.shape[::-1], interpolation=cv2.INTER_AREA)
            stirred = cv2.dilate(cells, _NEAR) > 0
            if at - self._stirred_at > PAUSE_IN_PLAY:
                self._last[self._last - self._first < NO_HAND_STAYS] = -np.inf
            self._first[stirred & (at - self._last > LONGEST_PAUSE)] = at
            self._last[stirred] = self._stirred_at = at
        elif self.mask is None:
            return
        # Until it has gone on for long, it is left out only while it moves.
        least = NO_HAND_STAYS if moved is None else RESTLESS_AFTER
        self.mask = self._mask_of(least, at - LONGEST_PAUSE)

    def lately(self, at: float) -> Array | None:
        """Like `mask`, but with the parts that have paused for only a moment."""
        paused = self._mask_of(RESTLESS_AFTER, at - PAUSE_IN_PLAY)
        if paused is None or self.mask is None:
            return self.mask if paused is None else paused
        return cv2.max(paused, self.mask)

    def _mask_of(self, least_seconds: float, since: float) -> Array | None:
        restless = (self._last - self._first >= least_seconds) & (self._last >= since)
        if not restless.any():
            return None
        cells = cv2.dilate(restless.astype(np.uint8) * 255, _NEAR)
        return cv2.resize(cells, self._size, interpolation=cv2.INTER_NEAREST)

    @property
    def may_be_a_hand(self) -> bool:
        """Whether something is restless that has not been so for long."""
        return self.mask is not None and bool((self._last - self._first).max() < NO_HAND_STAYS)

    def settle(self) -> None:
        """The rest of the table is quiet, so what moved there was play."""
        self._last[self._last - self._first < RESTLESS_AFTER] = -np.inf
