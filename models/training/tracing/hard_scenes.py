"""Scenes of the kinds that a half-trained reader gets wrong."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from farkle_pi.sim.looks import any_look
from farkle_pi.sim.paint import floats, heading, hsv, log_uniform
from models.training.marks import Scene
from models.training.tracing import bodies
from models.training.tracing.scenes import SIDE, trace
from models.training.tracing.setup import Camera, Setup
from models.training.tracing.textures import Textures


def _setup(rng: Generator, textures: Textures, die_pixels: float, tilt: float) -> Setup:
    distance = max(log_uniform(rng, 6, 30) * 35 / die_pixels, 3.5)
    return Setup(rng, textures, Camera(SIDE, die_pixels, tilt, distance))


def _make_plain(setup: Setup, tint: float | list[float]) -> None:
    setup.record["tint"] = tint
    setup.record["contrast"] = 0
    setup.record["grain"] *= 0.2


def _lay(setup: Setup, kinds: list[str], count: int, margin: float) -> None:
    rng = setup.rng
    for _ in range(count):
        body = bodies.any_clutter(rng, setup.textures, str(rng.choice(kinds)))
        foot, yaw = setup.any_spot(margin), rng.uniform(0, 2 * np.pi)
        if setup.is_free(foot, body["half"], yaw):
            setup.put(body, foot, yaw)


def _huddle(rng: Generator, textures: Textures) -> Setup:
    """Many dice that touch, so that their outlines run together."""
    setup = _setup(rng, textures, rng.uniform(28, 42), rng.uniform(0, 58))
    makes = [bodies.any_make(rng, textures) for _ in range(rng.choice([1, 1, 6]))]
    setup.drop(makes[0], int(rng.integers(1, 7)), margin=0.4)
    for number in range(rng.integers(8, 28)):
        beside = setup.placed[rng.integers(min(len(setup.placed), 4))]
        setup.drop(makes[number % len(makes)], int(rng.integers(1, 7)), 0.1, beside)
    return setup


def _faint_ones(rng: Generator, textures: Textures) -> Setup:
    """Pale dice, mostly showing a 1, on a table of their own colour or on black."""
    close = rng.random() < 0.35
    die_pixels = log_uniform(rng, 60, 160) if close else rng.uniform(26, 40)
    setup = _setup(rng, textures, die_pixels, min(abs(rng.normal(0, 22)), 60))
    for _ in range(1 if close else 7):
        look = any_look(rng, str(rng.choice(["white", "white", "asian", "asian", "wooden"])))
        die = bodies.die_of(rng, textures, look)
        face = 1 if rng.random() < 0.55 else int(rng.integers(2, 7))
        setup.drop(die, face, 0.42 if close else 0.12)
    pale = (die["colour"] * rng.uniform(0.55, 1.05)).tolist()
    _make_plain(setup, pale if rng.random() < 0.7 else 0.002)
    return setup


def _dark_on_dark(rng: Generator, textures: Textures) -> Setup:
    """Black dice on a ground almost as dark, so that little but their pips shows."""
    close = rng.random() < 0.3
    die_pixels = log_uniform(rng, 50, 130) if close else rng.uniform(26, 40)
    setup = _setup(rng, textures, die_pixels, min(abs(rng.normal(0, 22)), 60))
    for _ in range(1 if close else 7):
        look = any_look(rng, str(rng.choice(["dark", "dark", "white", "asian"])))
        body = hsv(rng.uniform(0, 360), rng.random() ** 3, rng.uniform(0.04, 0.25))
        look = replace(look, body=body, ink=floats([rng.uniform(0.55, 1)] * 3), red_faces=())
        face = int(rng.integers(1, 4 if rng.random() < 0.5 else 7))
        setup.drop(bodies.die_of(rng, textures, look), face, 0.42 if close else 0.12)
    _make_plain(setup, log_uniform(rng, 0.006, 0.15))
    return setup


def _themed_set(rng: Generator, textures: Textures) -> Setup:
    """A set of dice with emblems, numerals or words."""
    setup = _setup(rng, textures, rng.uniform(28, 42), min(abs(rng.normal(0, 30)), 65))
    make = bodies.any_die(rng, textures)
    for _ in range(9):
        beside = setup.placed[-1] if setup.placed and rng.random() < 0.3 else None
        setup.drop(bodies.themed(rng, textures, make), int(rng.integers(1, 7)), 0.1, beside)
    return setup


def _very_low(rng: Generator, textures: Textures) -> Setup:
    """Pale dice whose tops are thin strips."""
    setup = _setup(rng, textures, rng.uniform(30, 42), rng.uniform(58, 73))
    for _ in range(8):
        look = any_look(rng, str(rng.choice(["white", "asian", "coloured"])))
        setup.drop(bodies.die_of(rng, textures, look), int(rng.integers(1, 7)), 0.2)
    return setup


def _close_clutter(rng: Generator, textures: Textures) -> Setup:
    """No dice, and things so close that their small details are as large as dice."""
    setup = _setup(rng, textures, log_uniform(rng, 45, 220), rng.uniform(0, 45))
    if rng.random() < 0.5:
        _make_plain(setup, bodies.any_paint(rng).tolist())
    for sticker in setup.record["stickers"][:2]:
        sticker["texture"] = textures.pick(rng, "cut-out")
        sticker["x"], sticker["y"], _ = setup.any_spot(0.2)
        sticker["size"] = rng.uniform(0.6, 2.5) * SIDE / setup.camera.die_pixels
        sticker["cosine"], sticker["sine"] = heading(rng.uniform(0, 2 * np.pi))
    _lay(setup, ["coin", "coin", "counter", "rod", "cap"], int(rng.integers(0, 6)), 0.15)
    return setup


def _gadgets(rng: Generator, textures: Textures) -> Setup:
    """Plugs, keys and counters, with a die or two."""
    setup = _setup(rng, textures, rng.uniform(28, 40), rng.uniform(0, 45))
    for _ in range(rng.integers(3)):
        setup.drop(bodies.any_die(rng, textures), int(rng.integers(1, 7)), 0.12)
    _lay(setup, ["plug", "plug", "counter", "counter", "cube", "key"], 12, 0.12)
    return setup


def _keyboard(rng: Generator, textures: Textures) -> Setup:
    """Rows of dark keys, with light in their letters and between them."""
    setup = _setup(rng, textures, rng.uniform(28, 44), rng.uniform(0, 68))
    _make_plain(setup, bodies.linear(hsv(rng.uniform(0, 360), 0.95, rng.random())).tolist())
    key = bodies.any_clutter(rng, textures, "key")
    key["half"] = (0.48, 0.48, rng.uniform(0.15, 0.42))
    key["colour"] = log_uniform(rng, 0.003, 0.05)
    key["glow"] = rng.uniform(0, 1.5)
    yaw, pitch = rng.normal(0, 0.5), rng.uniform(1.08, 1.35)
    along, across = heading(yaw), heading(yaw + np.pi / 2)
    for column, row in np.ndindex(6, 4):
        key["texture"] = textures.pick(rng, "print")
        key["texture_scale"] = rng.uniform(0.9, 1.4)
        x, y = (along * (column - 2.9 + 0.3 * row) + across * (row - 1.5)) * pitch
        setup.put(key, floats([x, y, 0]), yaw)
    return setup


_KINDS: dict[Callable[[Generator, Textures], Setup], float] = {
    _huddle: 0.17,
    _faint_ones: 0.13,
    _dark_on_dark: 0.13,
    _themed_set: 0.13,
    _very_low: 0.1,
    _close_clutter: 0.18,
    _gadgets: 0.1,
    _keyboard: 0.06,
}


def stack_scene(rng: Generator, textures: Textures) -> Scene:
    """Several stacks, mostly from above, among dice that only touch."""
    setup = _setup(rng, textures, rng.uniform(26, 34), min(abs(rng.normal(0, 22)), 65))
    makes = [bodies.any_make(rng, textures) for _ in range(rng.choice([1, 3, 8]))]
    for number in range(12):
        flat = [placed for placed in setup.placed if not placed.stacked]
        beside = flat[-1] if flat and rng.random() < 0.3 else None
        make, count = makes[number % len(makes)], len(setup.placed)
        setup.drop(make, int(rng.integers(1, 7)), 0.12, beside)
        if len(setup.placed) > count and rng.random() < 0.55:
            upper = make if rng.random() < 0.85 else makes[0]
            setup.stack(upper, int(rng.integers(1, 7)), setup.placed[-1])
    return trace(setup, rough=rng.random() < 0.3)


def hard_scene(rng: Generator, textures: Textures) -> Scene:
    """A random scene of one of the hard kinds."""
    set_out = list(_KINDS)[rng.choice(len(_KINDS), p=list(_KINDS.values()))]
    return trace(set_out(rng, textures), rough=False)
