"""A hand and forearm, seen from above."""

import cv2
import numpy as np
from numpy.random import Generator

from farkle_pi.sim.paint import Array, blend, clouds, heading, hsv, pixel


def draw_hand(rng: Generator, canvas: Array, tip: Array, angle: float, width: float) -> Array:
    """Draw a hand that points along `angle`, its middle finger ending at `tip`.

    `width` is a die's, in pixels. Returns how much of each pixel the hand covers.
    """
    forward, sideways = heading(angle) * width, heading(angle + np.pi / 2) * width
    mask = np.zeros(canvas.shape[:2], np.uint8)
    nails = np.zeros_like(mask)

    def limb(start: Array, end: Array, thickness: float) -> None:
        cv2.line(mask, pixel(start), pixel(end), (255,), round(thickness * width), cv2.LINE_AA)

    reach, splay = rng.uniform(2.2, 4.8), rng.uniform(0.95, 1.5)
    knuckles = tip - forward * reach
    limb(knuckles - forward * 1.8, knuckles - forward * 3.2, 4.6)
    limb(knuckles - forward * 4, knuckles - forward * 40, 3.4)
    limb(knuckles - forward * 3.5 - sideways * 2, knuckles - sideways * 3.4 * splay, 1.2)
    for place, length in ((-1.1, 0.9), (0, 1), (1.1, 0.92), (2.1, 0.7)):
        end = knuckles + forward * (reach * length - 0.5) + sideways * place * splay
        limb(knuckles - forward + sideways * place * 0.85, end, rng.uniform(0.85, 1.05))
        cv2.circle(nails, pixel(end), round(width * 0.3), (255,), -1, cv2.LINE_AA)

    skin = hsv(rng.uniform(8, 28), rng.uniform(0.22, 0.6), rng.uniform(0.3, 0.95))
    depth = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3) / (0.6 * width), 1)
    tone = 0.55 + 0.45 * np.sqrt(depth) + clouds(rng, mask.shape, len(mask[0]) / width * 2) * 0.05
    tone += nails * np.float32(rng.uniform(-0.1, 0.3) / 255)
    cover: Array = mask / np.float32(255)
    shadow = cv2.blur(cover, (round(width), round(width)))
    canvas[:] = blend(canvas * (1 - 0.4 * shadow[..., None]), skin * tone[..., None], cover)
    return cover
