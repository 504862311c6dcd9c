"""Makes one labelled picture into many."""

import numpy as np
from numpy.random import Generator

from farkle_pi.sim.paint import Array
from farkle_pi.vision.net_io import rotation

_GRAIN = np.random.default_rng(0).standard_normal(1 << 21, np.float32)


def any_warp(rng: Generator, zoom: float, upright: bool) -> Array:
    """A turn and a zoom, perhaps mirrored, and squeezed as some videos are.

    An `upright` warp turns no further than a camera that is propped up carelessly.
    """
    turn, axis, squeezed, amount, mirrored = rng.random(5).tolist()
    squeeze = np.exp((amount - 0.5) * 0.5) if squeezed < 0.3 else 1
    stretch = (zoom * squeeze * (-1 if mirrored < 0.5 else 1), zoom / squeeze)
    if upright:
        return np.asarray(rotation(8 * (2 * turn - 1) + 20 * (2 * axis - 1) ** 5) * stretch)
    return np.asarray((rotation(turn * 360) * stretch) @ rotation(axis * 360))


def in_a_hollow(rng: Generator, picture: Array, centre: Array, width: float) -> Array:
    """The picture with a round patch of shade or light about a die, as in a cup or a bowl."""
    x, y = np.arange(len(picture)) - (centre + rng.normal(0, 0.12, 2) * width)[:, None]
    beyond = np.hypot(x, y[:, None]) / width - rng.uniform(0.7, 1.25)
    rings = np.sin(beyond * rng.uniform(10, 30)) * rng.uniform(0, 0.2) * (beyond > 0)
    share = 0.5 + 0.5 * np.tanh(beyond * rng.uniform(2, 14)) + rings
    outside = 255 * rng.uniform(0.1, 0.8) - picture
    return np.asarray(
        picture + outside * (share.clip(0, 1) * rng.uniform(0.3, 0.9))[..., None], np.uint8
    )


def relight(rng: Generator, pictures: Array) -> tuple[Array, Array]:
    """The pictures under other light and noise, and which of them kept their true colours."""
    count = len(pictures)
    fade = rng.random((count, 1, 1)) ** 2
    fade[rng.random(count) >= 0.35] = 0
    gain = np.exp(rng.normal(-0.05, 0.27, (count, 1, 1)) + rng.normal(0, 0.07, (count, 1, 3)))
    mix = ((1 - fade) * np.eye(3) + fade / 3) * gain
    swapped = rng.random(count) < 0.12
    mix[swapped] = mix[swapped][..., rng.permutation(3)]
    x = pictures.reshape(count, -1, 3).astype(np.float32) @ mix.astype(np.float32)
    x = np.minimum(x.reshape(count, -1) / 255, 1) + np.float32(1e-4)
    x = np.exp(np.log(x) * np.exp(rng.normal(0, 0.18, (count, 1))).astype(np.float32))
    negative = rng.random(count) < 0.05  # which shows each make of die in its opposite colours
    x[negative] = 1 - x[negative]
    start = rng.integers(len(_GRAIN) - x.size)
    strength = (rng.random((count, 1)) ** 3 * 0.035).astype(np.float32)
    x += _GRAIN[start : start + x.size].reshape(x.shape) * strength
    relit = np.clip(x * 255 + 0.5, 0, 255).astype(np.uint8).reshape(pictures.shape)
    return relit, (fade.ravel() < 0.3) & ~swapped & ~negative
