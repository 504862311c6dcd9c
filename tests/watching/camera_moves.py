"""Ways that a camera moves. Each gives the view's turn in degrees, zoom and offset at a time."""

from collections.abc import Callable

import cv2
import numpy as np

from farkle_pi.vision.net_io import Array

Pose = tuple[float, float, float, float]


def drifting(at: float) -> Pose:
    return 0.8 * at, 1, 0.02 * at, -0.01 * at


def hand_held(at: float) -> Pose:
    sway = np.sin(np.array([1.9, 1.3, 2.3, 1.7]) * at + [0, 1, 2, 3])
    tremor = np.sin(np.array([41, 53]) * at)
    x, y = 0.03 * sway[2:] + 0.002 * tremor
    return 1.5 * sway[0], 1 + 0.02 * sway[1], x, y


def knocked_at(*times: float) -> Callable[[float], Pose]:
    def knocked(at: float) -> Pose:
        share = sum(np.clip((at - time) / 0.1, 0, 1) * (-1) ** n for n, time in enumerate(times))
        return 4 * share, 1, 0.07 * share, 0.04 * share

    return knocked


def seen_by(camera: Callable[[float], Pose], frame: Array, at: float) -> Array:
    """The frame as the moving camera sees it. Offsets are shares of its shorter side."""
    degrees, zoom, x, y = camera(at)
    height, width = frame.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), float(degrees), float(zoom))
    matrix[:, 2] += np.array([x, y]) * min(width, height)
    return cv2.warpAffine(frame, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
