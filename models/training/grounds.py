"""What dice are thrown on: felt, wood, carpet, cloth and the walls of a tray."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from farkle_pi.sim.paint import (
    Array,
    any_colour,
    blend,
    clouds,
    floats,
    heading,
    hsv,
    log_uniform,
    pixel,
)


def _turned_axes(rng: Generator, side: int) -> tuple[Array, Array]:
    cos, sin = heading(rng.uniform(0, np.pi))
    ticks = np.arange(side, dtype=np.float32)
    return ticks * cos + ticks[:, None] * sin, ticks[:, None] * cos - ticks * sin


def _two_tones(rng: Generator, share: Array) -> Array:
    base = any_colour(rng) if rng.random() < 0.55 else floats([rng.random()] * 3)
    akin = np.clip(base * rng.uniform(0.2, 2) + rng.uniform(-0.2, 0.4), 0, 1)
    return blend(base, any_colour(rng) if rng.random() < 0.3 else akin, np.clip(share, 0, 1))


def plain(rng: Generator, side: int) -> Array:
    grain = clouds(rng, (side, side), rng.uniform(60, side)) * rng.uniform(0, 0.1)
    return _two_tones(rng, 0.15 + grain + clouds(rng, (side, side), rng.uniform(2, 9)) * 0.07)


def wood(rng: Generator, side: int) -> Array:
    shape = (side, side)
    streaks = clouds(rng, shape, rng.uniform(2, 8), rng.uniform(20, 150)) * rng.uniform(0.05, 0.3)
    rings = np.sin(clouds(rng, shape, 2, 4) * rng.uniform(3, 25)) * rng.uniform(0, 0.25)
    knots = np.zeros(shape, np.float32)
    for _ in range(rng.choice([0, 0, 1, 3])):
        size = pixel(rng.uniform(2, 9, 2))
        cv2.ellipse(knots, pixel(rng.uniform(0, side, 2)), size, 0, 0, 360, (1.3,), -1)
    light = hsv(rng.uniform(10, 42), rng.uniform(0.2, 0.85), rng.uniform(0.3, 0.95))
    share = 0.4 + streaks + rings + cv2.GaussianBlur(knots, (0, 0), 1.5)
    return np.rot90(
        blend(light, light * rng.uniform(0.4, 0.85), share), int(rng.integers(2))
    ).copy()


def carpet(rng: Generator, side: int) -> Array:
    tufts = log_uniform(rng, 22, side)
    pile = clouds(rng, (side, side), tufts, tufts * rng.uniform(0.6, 1.5)) * rng.uniform(0.1, 0.6)
    along, across = _turned_axes(rng, side)
    loops = np.sin(along * (tufts * 3 / side)) * np.sin(across * (tufts * rng.uniform(2, 4) / side))
    return _two_tones(rng, pile + loops * rng.uniform(0, 0.5) + rng.uniform(0.1, 0.7))


def cloth(rng: Generator, side: int) -> Array:
    """Polka dots, checks, stripes or a weave, a little rumpled."""
    pace = 2 * np.pi / log_uniform(rng, 5, 70)
    rumple = clouds(rng, (side, side), 4) * rng.uniform(0, 4)
    along, across = (np.sin((axis + rumple) * pace) for axis in _turned_axes(rng, side))
    kind = rng.integers(5)
    if kind < 2:
        share = ((along + across) / 2 if kind else along * across) - rng.uniform(0.3, 0.8)
        share *= 10
    elif kind == 2:
        share = (np.tanh(along * 6) + np.tanh(across * 6) * rng.integers(2)) / 4 + 0.5
    elif kind == 3:
        share = along * across * 12 + 0.5
    else:
        share = (along + across) * 0.25 + clouds(rng, (side, side), 90) * 0.3 + 0.4
    return _two_tones(rng, share)


def printed(rng: Generator, side: int) -> Array:
    """Overlapping shapes of every size, like a flowered cloth or a game board."""
    inks = [(any_colour(rng) * 255).tolist() for _ in range(rng.integers(2, 7))]
    sheet = np.full((side, side, 3), inks[0], np.uint8)
    for _ in range(round(log_uniform(rng, 12, 160))):
        at, size = rng.uniform(0, side, 2), log_uniform(rng, 2, 30)
        ink, kind = inks[rng.integers(len(inks))], rng.integers(4)
        if kind == 0:
            petals = int(rng.integers(5, 9))
            for angle in np.arange(petals) * 2 * np.pi / petals:
                petal = pixel(at + heading(angle) * size * 0.6)
                cv2.circle(sheet, petal, round(size * 0.3), ink, -1, cv2.LINE_AA)
        elif kind == 1:
            corners = (at + rng.normal(0, size, (4, 2))).astype(np.int32)
            cv2.fillPoly(sheet, [corners], ink, cv2.LINE_AA)
        else:
            radii = pixel([size, size * rng.uniform(0.3, 1)])
            line = int(rng.choice([-1, -1, 1, 3]))
            cv2.ellipse(
                sheet, pixel(at), radii, rng.uniform(0, 180), 0, 360, ink, line, cv2.LINE_AA
            )
    return floats(sheet) / 255


GROUNDS: dict[Callable[[Generator, int], Array], float] = {
    plain: 0.33,
    wood: 0.2,
    carpet: 0.22,
    cloth: 0.15,
    printed: 0.1,
}


def any_ground(rng: Generator, side: int) -> Array:
    """A random square canvas of one of the `GROUNDS`."""
    return floats(list(GROUNDS)[rng.choice(len(GROUNDS), p=list(GROUNDS.values()))](rng, side))


def add_wall(rng: Generator, canvas: Array, foot: Array, angle: float, width: float) -> None:
    """A tray's wall that rises from the pixel `foot`, on the side that `angle` points to."""
    side = len(canvas)
    cos, sin = heading(angle)
    ticks = np.arange(side, dtype=np.float32)
    beyond = floats(((ticks - foot[0]) * cos + (ticks[:, None] - foot[1]) * sin) / width)
    height, lip = rng.uniform(0.1, 1.6), rng.uniform(0.1, 0.8)
    canvas *= 1 - rng.uniform(0.1, 0.6) * np.exp(-np.abs(beyond[..., None]) * rng.uniform(1, 6))
    wall = canvas * rng.uniform(0.4, 1.3) if rng.random() < 0.5 else any_ground(rng, side)
    for start, paint in (
        (0, wall),
        (height, any_colour(rng)),
        (height + lip, any_ground(rng, side)),
    ):
        canvas[:] = blend(canvas, paint, np.clip((beyond - start) * width, 0, 1))
