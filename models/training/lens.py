"""What a room's light and a cheap camera do to a scene."""

import cv2
import numpy as np
from numpy.random import Generator

from farkle_pi.sim.paint import Array, clouds, floats, log_uniform, to_bytes
from farkle_pi.vision.net_io import cut
from models.training.marks import Mark

WARM_LAMP = floats([0.55, 0.88, 1.15])
_TOP_TICKS = (-0.33, -0.13, 0.13, 0.33)  # die widths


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


def legible(picture: Array, die: Mark) -> bool:
    """Whether the top survived the lens. A blank die would teach that blobs are dice."""
    if die.unreadable or die.pips is None:
        return True
    # Points on the top that lie between the pips, or around a single one.
    top = die.pips.mean(0)
    squash = np.cos(np.radians(die.tilt or 0))
    if die.strange:
        zoom = np.diag([1, 1 / max(squash, 0.3)]) * 26 / die.width
        middle = floats(cut(picture, top, zoom, 16))
        detail = cv2.GaussianBlur(middle, (0, 0), 0.8) - cv2.GaussianBlur(middle, (0, 0), 2)
        return bool(detail.std((0, 1)).max() > 2)
    around = floats([(x, y * squash) for x in _TOP_TICKS for y in _TOP_TICKS]) * die.width + top
    places = np.vstack([die.pips, around])
    columns, rows = np.clip(np.rint(places), 0, len(picture) - 1).astype(int).T
    pips, face = np.split(floats(picture[rows, columns]), [len(die.pips)])
    return bool(np.abs(pips.mean(0) - face.mean(0)).max() > 7)
