"""What a room's light and a cheap camera do to a scene."""

import cv2
import numpy as np
from numpy.random import Generator

from farkle_pi.sim.paint import Array, clouds, floats, log_uniform, to_bytes

WARM_LAMP = floats([0.55, 0.88, 1.15])


def photograph(rng: Generator, canvas: Array, width: float, rough: bool) -> Array:
    """The canvas as bytes. A `rough` camera may leave a die only a dozen blurred pixels."""
    shape = canvas.shape[:2]
    light = np.exp(clouds(rng, shape, 3) * rng.uniform(0, 0.3)) * rng.uniform(0.75, 1.35)
    if rng.random() < 0.2:  # the edge of a shadow falls across dice and table alike
        edge = np.tanh(clouds(rng, shape, rng.uniform(2, 4)) * log_uniform(rng, 2, 30))
        light *= 1 - (edge + 1) * rng.uniform(0.1, 0.35)
    if rough and rng.random() < 0.25:
        light *= log_uniform(rng, 0.35, 2)
    canvas = canvas * floats(light)[..., None]
    if rng.random() < 0.2:
        glare = clouds(rng, shape, rng.uniform(3, 8), rng.uniform(3, 25))
        canvas += np.maximum(glare - 0.5, 0)[..., None] * rng.uniform(0.05, 0.3)
    if rng.random() < 0.15:
        canvas *= WARM_LAMP ** rng.uniform(-0.7, 1.1)
    blur = rng.uniform(0.03, 0.065) if rough and rng.random() < 0.15 else rng.uniform(0, 0.03)
    canvas = cv2.GaussianBlur(canvas, (0, 0), max(0.3, blur * width))
    shrink = rng.uniform(11.5, 24) / width if rough and blur < 0.03 and rng.random() < 0.2 else 1
    if shrink < 1:
        canvas = cv2.resize(canvas, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    if rng.random() < 0.25:
        edges = floats(canvas - cv2.GaussianBlur(canvas, (0, 0), 1.4))
        canvas = floats(canvas + edges * rng.uniform(0, 1.5))
    grain = rng.standard_normal((*canvas.shape[:2], 1), np.float32)
    canvas += grain * rng.random() ** 2 * 0.04 * min(1, float(light.mean()))
    quality = int(rng.integers(20 if rough and shrink == 1 else 60, 98))
    packed = cv2.imencode(".jpg", to_bytes(canvas), [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return cv2.resize(np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR)), shape[::-1])
