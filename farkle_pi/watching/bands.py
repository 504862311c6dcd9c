"""Takes out the bands that a flickering lamp draws across a rolling shutter's frames."""

import cv2
import numpy as np

from farkle_pi.vision.net_io import Array

SAMPLES = 24  # of each line
FAINTEST = 0.03  # The depth of bands that matter, as a natural logarithm.
FEWEST_BANDS = 3
FORGETS = 0.05  # How quickly the bands of the first frame fade, for each frame.

_LOG = np.log(np.arange(256, dtype=np.float32) + 4)


class Bands:
    """Evens out one camera's frames, by comparing each line with the same line before."""

    def __init__(self) -> None:
        self._steady: dict[bool, Array] = {}  # Lines as they would be with no bands.

    def removed(self, frame: Array) -> Array:
        """The frame itself if it has no bands, or else an evenly lit copy."""
        height, width = frame.shape[:2]
        # A sensor's lines run along the longer side, unless the picture has been cropped.
        for upright in (False, True) if height > width else (False,):
            size = (width, SAMPLES) if upright else (SAMPLES, height)
            green = cv2.extractChannel(cv2.resize(frame, size, interpolation=cv2.INTER_NEAREST), 1)
            lines = cv2.LUT(green.T if upright else green, _LOG)
            light = _bands_in(lines - self._steady.get(upright, lines))
            self._steady[upright] = lines
            if light is not None:
                self._steady[upright] = lines - (1 - FORGETS) * light[:, None]
                gains = np.clip(128 * np.exp(-light), 0, 255).round().astype(np.uint8)
                line = cv2.cvtColor(gains[None] if upright else gains[:, None], cv2.COLOR_GRAY2BGR)
                layer = cv2.resize(line, (width, height), interpolation=cv2.INTER_NEAREST)
                return cv2.multiply(frame, layer, scale=1 / 128)
        return frame


def _bands_in(change: Array) -> Array | None:
    """How much brighter each line has become, if they have changed as wholes and by turns."""
    if change[::4].mean(axis=1).std() < FAINTEST:
        return None
    middle = SAMPLES // 2
    light = np.sort(change, axis=1)[:, middle - 2 : middle + 2].mean(axis=1)
    scatter = np.median(np.abs(change[::4] - light[::4, None]))
    light -= light.mean()
    signs = np.sign(light[np.abs(light) > max(FAINTEST, light.std() / 2)])
    turns = np.count_nonzero(np.diff(signs))
    return light if turns >= 2 * FEWEST_BANDS - 1 and scatter < light.std() / 2 else None
