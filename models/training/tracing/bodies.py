"""Makes up dice and clutter for the tracer. Lengths are in die widths, and colours are linear."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from farkle_pi.sim.looks import Look, any_look
from farkle_pi.sim.paint import Array, any_colour, brightness, floats, hsv, log_uniform
from models.training.tracing.records import BLOCK, BODY, CYLINDER, NO_TEXTURE
from models.training.tracing.textures import Textures

CLUTTER = {
    "cube": 0.06,
    "key": 0.12,
    "plug": 0.11,
    "ball": 0.1,
    "coin": 0.15,
    "cap": 0.1,
    "counter": 0.12,
    "rod": 0.08,
    "finger": 0.06,
    "slab": 0.1,
}
THEMED_SHARE = 0.18


def linear(colour: Array) -> Array:
    """A colour as it looks, turned into an amount of light."""
    return np.maximum(np.square(colour), 0.003)


def any_paint(rng: Generator) -> Array:
    """The colour of a table or a thing. Many are white, grey or black."""
    if rng.random() < 0.45:
        return linear(hsv(rng.uniform(0, 360), rng.uniform(0, 0.15), rng.uniform(0.08, 0.97)))
    return linear(any_colour(rng))


def _blank(rng: Generator) -> Array:
    body = np.zeros((), BODY)
    body["colour"] = any_paint(rng)
    body["roughness"] = log_uniform(rng, 0.05, 0.45)
    body["shine"] = rng.uniform(0.1, 1.5)
    body["texture"] = NO_TEXTURE
    body["texture_scale"] = 1
    body["ball"] = 99
    body["faces"]["emblem"] = NO_TEXTURE
    return body


def any_die(rng: Generator, textures: Textures) -> Array:
    """A die one unit wide, of any make."""
    return die_of(rng, textures, any_look(rng, "asian" if rng.random() < 0.1 else None))


def themed(rng: Generator, textures: Textures, die: Array) -> Array:
    """The die with emblems, numerals or words on some of its faces, or on all."""
    die = die.copy()
    reach = min(0.85, float(np.sqrt(max(4 * die["ball"] ** 2 - 1, 0.5))) * 0.85)
    in_colour = rng.random() < 0.25 and brightness(die["colour"]) > 0.4
    for face in rng.permutation(6)[: rng.choice([1, 2, 3, 6], p=[0.3, 0.25, 0.15, 0.3])]:
        die["faces"]["emblem"][face] = textures.pick(rng, "emblem")
        die["faces"]["radius"][face] = reach * rng.uniform(0.62, 1)
        die["faces"]["in_colour"][face] = in_colour
    return die


def any_make(rng: Generator, textures: Textures) -> Array:
    """A die one unit wide, which may be themed."""
    die = any_die(rng, textures)
    return themed(rng, textures, die) if rng.random() < THEMED_SHARE else die


def die_of(rng: Generator, textures: Textures, look: Look) -> Array:
    """A die one unit wide, of about this look."""
    die = _blank(rng)
    die["half"] = 0.5
    die["colour"] = linear(look.body)
    die["ball"] = look.sphere / 2
    die["rounding"] = look.bevel / 2 * rng.uniform(0.4, 1.2)
    die["dimple"] = look.dimple * rng.uniform(0.3, 1.1)
    die["ripple"] = look.ripple * 0.5 + rng.uniform(0, 0.04)
    die["clear"] = look.clear
    if not look.clear and rng.random() < 0.03:
        die["metal"] = rng.uniform(0.4, 0.8)
    if look.vein is not None:
        die["vein"] = linear(look.vein)
        die["marbling"] = log_uniform(rng, 1, 6)
        die["vein_scale"] = look.vein_grain[0] * 0.6
    elif rng.random() < 0.2:
        die["texture"] = textures.pick(rng, "dirt")
        die["vein"] = die["colour"] * rng.uniform(0.3, 1) + rng.choice([0, rng.uniform(0, 0.3)])
    if look.big_one == 1 and rng.random() < 0.15:
        look = replace(look, big_one=rng.uniform(0.28, 0.48) / look.pip)
    each_its_own_ink = brightness(look.body) > 0.7 and rng.random() < 0.05
    for number, face in enumerate(die["faces"], 1):
        spots, face["radius"] = look.pips(number)
        face["across"], face["along"] = np.abs(spots[0]) * (1, rng.choice([-1, 1]))
        face["ink"] = linear(look.red_ink if number in look.red_faces else look.ink)
        if each_its_own_ink:
            face["ink"] = linear(hsv(rng.uniform(40, 280), 0.9, rng.uniform(0.3, 0.7)))
    if rng.random() < 0.06:  # a 2 whose pips lie side by side
        die["faces"][1]["across"] = 0
        die["faces"][1]["along"] = max(look.spread * rng.uniform(0.7, 1.1), 1.2 * look.pips(2)[1])
    if look.big_one > 1.5 and rng.random() < 0.08:  # a 1 whose paint has faded
        one = die["faces"][0]
        one["ink"] += (die["colour"] - one["ink"]) * rng.uniform(0.2, 0.5)
    return die


def resized(die: Array, scale: float) -> Array:
    die = die.copy()
    for length in ("half", "ball", "rounding"):
        die[length] *= scale
    return die


def pips_of(die: Array, face: int) -> Array:
    """The middles of a face's pips, in the die's own axes. The tracer lays them out likewise."""
    corners = [(1, 1), (-1, -1), (1, -1), (-1, 1), (1, 0), (-1, 0)][: face - face % 2]
    if face % 2:
        corners.append((0, 0))
    pattern = die["faces"][face - 1]
    on_the_face = floats(corners) * (pattern["across"], pattern["along"])
    outwards = np.full((face, 1), 1 if face <= 3 else -1)
    axis = {1: 2, 6: 2, 2: 0, 5: 0, 3: 1, 4: 1}[face]
    return floats(np.roll(np.hstack([outwards, on_the_face]), axis, axis=1) * die["half"])


def has_red_pips(die: Array, face: int) -> bool:
    blue, green, red = die["faces"][face - 1]["ink"]
    return bool(red > 0.2 and red > 4 * max(blue, green))


def _make_metal(rng: Generator, body: Array) -> None:
    body["colour"] = linear(
        hsv(rng.uniform(15, 50), rng.random() ** 2 * 0.7, rng.uniform(0.5, 0.95))
    )
    body["metal"] = rng.uniform(0.2, 0.8)
    body["roughness"] = rng.uniform(0.12, 0.6)


def any_clutter(rng: Generator, textures: Textures, kind: str | None = None) -> Array:
    """A thing that lies on tables and is no die."""
    kind = kind or str(rng.choice(list(CLUTTER), p=list(CLUTTER.values())))
    body = _blank(rng)
    size = log_uniform(rng, 0.33, 0.85)
    body["shape"] = CYLINDER if kind in ("coin", "cap", "counter") else BLOCK
    body["texture"] = textures.pick(rng, "print", "print", "print", "print", "cut-out")
    body["texture_scale"] = rng.uniform(0.85, 1.25)
    body["rounding"] = rng.uniform(0.02, 0.1)
    if kind == "cube":
        body["half"] = rng.uniform(0.4, 0.6)
        body["rounding"] = rng.uniform(0.02, 0.2)
        body["texture"] = NO_TEXTURE  # With print on it, it would be a die.
    elif kind == "key":
        body["half"] = (size * rng.uniform(1, 1.5), size, size * rng.uniform(0.1, 0.4))
        if rng.random() < 0.4:  # backlit
            body["colour"] = rng.uniform(0.004, 0.03)
            body["glow"] = rng.uniform(0.3, 2)
    elif kind == "plug":
        body["half"] = (size * rng.uniform(1, 1.3), size, rng.uniform(0.12, 0.25))
        _make_metal(rng, body)
    elif kind == "ball":
        body["half"] = body["ball"] = size
        body["rounding"] = size * 0.99
        body["clear"] = rng.choice([0, 0, 0, 0.8])
        body["texture"] = NO_TEXTURE
    elif kind == "coin":
        body["half"] = (size, size, size * 0.09)
        body["rounding"] = 0.02
        body["ripple"] = rng.uniform(0, 0.5)
        body["texture"] = textures.pick(rng, "coin")
        body["texture_scale"] = 1
        _make_metal(rng, body)
    elif kind == "counter":
        body["half"] = (size, size, size * rng.uniform(0.08, 0.4))
        body["texture"] = textures.pick(rng, "emblem", "coin")
        body["texture_scale"] = rng.uniform(1, 1.25)
    elif kind == "cap":
        body["half"] = (size, size, log_uniform(rng, 0.1, 0.9))
    elif kind in ("rod", "finger"):
        girth = size * 0.6 if kind == "rod" else rng.uniform(0.4, 0.55)
        body["half"] = (rng.uniform(1.2, 4), girth, girth)
        body["rounding"] = girth * rng.choice([0.99, 0.99, 0.5])
        body["texture_scale"] = rng.uniform(1, 4)
    else:
        body["half"] = (rng.uniform(1, 3), rng.uniform(0.7, 2), log_uniform(rng, 0.1, 0.7))
        body["texture"] = textures.pick(rng, "picture", "cut-out", "print")
    if kind == "finger":
        body["colour"] = linear(
            hsv(rng.uniform(8, 28), rng.uniform(0.25, 0.6), rng.uniform(0.35, 0.95))
        )
        body["shine"], body["roughness"], body["texture"] = 0.4, 0.4, NO_TEXTURE
    if body["shape"] == CYLINDER:
        body["ball"] = np.hypot(size, body["half"][2]) + 0.04
    if kind in ("cap", "rod", "counter") and rng.random() < 0.25:
        body["texture"] = NO_TEXTURE
    return body


def any_wall(rng: Generator, textures: Textures) -> Array:
    """One wall of a tray."""
    wall = _blank(rng)
    wall["shape"], wall["rounding"] = BLOCK, 0.05
    wall["half"] = (rng.uniform(0.08, 0.5), 12, rng.uniform(0.25, 1.2))
    if rng.random() < 0.5:
        wall["texture"] = textures.pick(rng, "ground")
    return wall
