"""Spoils a good picture as a badly set camera would."""

import cv2
import numpy as np

from farkle_pi.vision.net_io import Array


def scaled(picture: Array, by: float) -> Array:
    """The picture as a camera with fewer pixels would take it."""
    return cv2.resize(picture, None, fx=by, fy=by, interpolation=cv2.INTER_AREA)


def blurred(picture: Array, sigma: float) -> Array:
    """The picture out of focus."""
    return cv2.GaussianBlur(picture, (0, 0), sigma) if sigma else picture


def exposed(picture: Array, gain: float) -> Array:
    """The picture made darker or brighter, with a sensor's noise."""
    noise = np.random.default_rng(0).standard_normal(picture.shape, np.float32) * 3
    return np.asarray(np.clip(picture * np.float32(gain) + noise, 0, 255), np.uint8)
