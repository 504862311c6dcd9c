"""Tells whether a place looks as it did before any die was thrown."""

import cv2
import numpy as np

from farkle_pi.vision.net_io import Array, cut
from farkle_pi.vision.nets import Look

DIE = 16  # pixels to a die, for the comparison
SIDE = 20  # pixels
SHAKE = 4  # pixels by which the camera may have moved
UNCHANGED = 0.9  # a correlation, so that a change of the light is no change


def is_scenery(look: Look, frame: Array, table: Array) -> bool:
    """Whether the thing at this place of the frame is in the picture of the table too."""
    place, zoom = np.array([look.x, look.y]), np.eye(2) * DIE / look.width
    now, before = cut(frame, place, zoom, SIDE), cut(table, place, zoom, SIDE + 2 * SHAKE)
    if now.std((0, 1)).max() < 1:  # A blank correlates with everything.
        return False
    soft_now, soft_before = (cv2.GaussianBlur(patch, (0, 0), 0.7) for patch in (now, before))
    return bool(cv2.matchTemplate(soft_before, soft_now, cv2.TM_CCOEFF_NORMED).max() > UNCHANGED)
