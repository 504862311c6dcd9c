"""What one maker's dice have in common. Lengths are in half die widths."""

from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from numpy.random import Generator

from farkle_pi.sim.paint import Array, any_colour, brightness, floats, hsv

MATERIALS = {
    "white": 0.36,
    "coloured": 0.2,
    "dark": 0.12,
    "translucent": 0.12,
    "marbled": 0.1,
    "wooden": 0.04,
    "asian": 0.06,
}
_DIAGONAL = [(-1, -1), (1, 1)]
_CORNERS = [*_DIAGONAL, (-1, 1), (1, -1)]
_LAYOUTS = {
    1: [(0, 0)],
    2: _DIAGONAL,
    3: [*_DIAGONAL, (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


def _anchor() -> Array:
    mask = np.zeros((96, 96), np.uint8)
    cv2.circle(mask, (48, 16), 9, (255,), 6)
    cv2.line(mask, (48, 26), (48, 88), (255,), 9)
    cv2.line(mask, (28, 38), (68, 38), (255,), 8)
    return cv2.ellipse(mask, (48, 56), (36, 32), 0, 10, 170, (255,), 9)


@dataclass(frozen=True)
class Look:
    """The defaults are a plain ivory die with black pips."""

    body: Array = field(default_factory=lambda: floats([0.84, 0.9, 0.92]))
    ink: Array = field(default_factory=lambda: floats([0.08, 0.08, 0.08]))
    red_ink: Array = field(default_factory=lambda: floats([0.12, 0.1, 0.8]))
    red_faces: tuple[int, ...] = ()
    sphere: float = 1.56  # the ball that cuts the corners off
    bevel: float = 0.14
    pip: float = 0.19  # its radius
    spread: float = 0.5  # from the middle of a face to its outer pips
    big_one: float = 1.0  # how much larger the pip of the 1 is
    big_few: float = 1.0  # how much larger the pips of the 2, 3 and 4 are
    two_spread: float = 1.0
    two_upright: bool = False
    four_spread: float = 1.0
    six_narrow: float = 0.9
    dimple: float = 0.5  # how deep the pips are
    gloss: float = 0.3
    ripple: float = 0.0  # curls of glare, where a glossy face sags around its pips
    wear: float = 0.0  # specks of dirt and chipped paint
    vein: Array | None = None
    vein_grain: tuple[float, float] = (6, 6)
    clear: float = 0.0  # how translucent the body is
    rim: float = 1.0  # the tone of the rounded parts against the faces
    logo: int = 0  # the face that has an emblem in place of pips
    emblem: Array = field(default_factory=_anchor)  # a square mask
    words: tuple[str, ...] = ()  # on each face, in place of pips: numerals will do

    def pips(self, face: int) -> tuple[Array, float]:
        """The centres of a face's pips, and their radius."""
        spots = floats(_LAYOUTS[face]) * self.spread
        if face == 1:
            return spots, self.pip * self.big_one
        if face == 2:
            spots *= self.two_spread * floats([0, 1.2] if self.two_upright else [1, 1])
        elif face == 4:
            spots *= self.four_spread
        elif face == 6:
            spots *= floats([self.six_narrow, 1.05])
        gaps = np.linalg.norm(spots[1:] - spots[-1 if face % 2 else 0], axis=1)
        wanted = self.pip * (self.big_few if face < 5 else 1)
        return spots, min(wanted, 0.49 * float(gaps[gaps > 0].min()))


def _body(rng: Generator, material: str) -> Array:
    if material in ("white", "asian"):
        return hsv(rng.uniform(35, 60), rng.random() ** 3 * 0.5, rng.uniform(0.72, 1))
    if material == "dark":
        return hsv(rng.uniform(0, 360), rng.random(), rng.uniform(0.04, 0.3))
    if material == "wooden":
        return hsv(rng.uniform(20, 42), rng.uniform(0.3, 0.7), rng.uniform(0.45, 0.92))
    hue = rng.normal(0, 8) if rng.random() < 0.3 else rng.uniform(0, 360)
    return hsv(hue, rng.uniform(0.45, 1), rng.uniform(0.3, 0.95))


def _ink(rng: Generator, body: Array) -> Array:
    """A pip colour that stands out from the body and cannot be taken for red."""
    other = hsv(rng.uniform(42, 270), rng.uniform(0.4, 1), rng.uniform(0.3, 1))
    if rng.random() < 0.25 and abs(brightness(other - body)) > 0.22:
        return other
    light = brightness(body) < rng.uniform(0.3, 0.6)
    return floats([rng.uniform(0.7, 1) if light else rng.uniform(0, 0.45) * brightness(body)] * 3)


def _sometimes(rng: Generator, low: float, high: float, chance: float) -> float:
    """With this chance, a random amount between `low` and `high`, and otherwise 0."""
    amount = rng.uniform(low, high)
    return amount if rng.random() < chance else 0.0


def any_look(rng: Generator, material: str | None = None) -> Look:
    """A random make of die, of one of the `MATERIALS` or of any."""
    material = material or str(rng.choice(list(MATERIALS), p=list(MATERIALS.values())))
    body = _body(rng, material)
    sphere = rng.uniform(1.33, 1.5) if rng.random() < 0.55 else rng.uniform(1.5, 1.74)
    pip = rng.uniform(0.12, 0.25)
    room = min(0.87 - pip, (np.sqrt(sphere**2 - 1) - pip) / 1.42, 0.63)
    look = Look(
        body=body,
        ink=_ink(rng, body),
        red_ink=hsv(rng.uniform(-10, 8), rng.uniform(0.72, 1), rng.uniform(0.55, 0.95)),
        sphere=sphere,
        bevel=rng.uniform(0.03, 0.32),
        pip=pip,
        spread=room * rng.uniform(0.78, 1),
        big_one=rng.uniform(1, 2) if rng.random() < 0.2 else 1,
        two_spread=rng.uniform(0.6, 1) if rng.random() < 0.25 else 1,
        six_narrow=rng.uniform(0.72, 1.05),
        dimple=_sometimes(rng, 0.2, 1, chance=0.85),
        gloss=rng.random() ** (3 if material == "wooden" else 1.2),
        ripple=_sometimes(rng, 0.2, 0.8, chance=0.35 if brightness(body) < 0.45 else 0.05),
        wear=_sometimes(rng, 0.2, 0.8, chance=0.15),
        rim=rng.uniform(0.6, 1.5) if rng.random() < 0.12 else 1,
        logo=int(rng.choice([1, 6])) if rng.random() < 0.03 else 0,
    )
    shows_red = brightness(body) > 0.6 or body[2] < 0.3
    if shows_red and rng.random() < 0.33:
        choices = [(1,), (1, 4), (1, 2, 3, 4, 5, 6), (1, 2, 3, 4, 5, 6), (int(rng.integers(1, 7)),)]
        look = replace(look, red_faces=choices[rng.integers(len(choices))])
    if material == "translucent":
        white = floats([rng.uniform(0.75, 1)] * 3)
        return replace(look, clear=rng.uniform(0.3, 1), ink=white, red_faces=())
    if material == "marbled":
        vein = np.clip(body * rng.uniform(0.3, 1.5) + any_colour(rng) * rng.uniform(0, 0.5), 0, 1)
        grain = rng.uniform(3, 14, 2) if rng.random() < 0.8 else rng.uniform(25, 45, 2)
        return replace(look, vein=floats(vein), vein_grain=(grain[0], grain[1]))
    if material == "wooden":
        vein = body * rng.uniform(0.55, 0.85)
        return replace(look, vein=vein, vein_grain=(rng.uniform(2, 4), rng.uniform(12, 35)))
    if material == "asian":
        blue = hsv(rng.uniform(210, 245), rng.uniform(0.6, 1), rng.uniform(0.1, 0.65))
        return replace(
            look,
            ink=blue,
            red_faces=(1, 4),
            big_one=rng.uniform(0.3, 0.5) / pip,
            big_few=rng.uniform(1, 1.35),
            two_spread=rng.uniform(0.45, 0.85),
            two_upright=rng.random() < 0.5,
            four_spread=rng.uniform(0.68, 0.95),
            six_narrow=rng.uniform(0.6, 0.9),
        )
    return look
