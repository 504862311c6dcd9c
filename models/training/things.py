"""Things on a table that are not dice. Each is drawn upright on a sheet, then turned and laid."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from farkle_pi.sim.paint import Array, any_colour, clouds, floats, heading, hsv, log_uniform, pixel

DIE = 32  # pixels to a die on the sheet
SHEET = 8 * DIE
MIDDLE = floats([SHEET / 2, SHEET / 2])
LETTERS = list("ABCDEFGHKMOQRSXaegoO0689:.%#@&+  12345")


class Sheet:
    """Brushes that measure in die widths from the middle."""

    def __init__(self, rng: Generator) -> None:
        self.rng = rng
        self.picture = np.zeros((SHEET, SHEET, 4), np.uint8)

    def ink(self) -> Array:
        return any_colour(self.rng) if self.rng.random() < 0.5 else floats([self.rng.random()] * 3)

    def metal(self) -> Array:
        return hsv(self.rng.uniform(15, 50), self.rng.uniform(0, 0.7), self.rng.uniform(0.4, 0.9))

    def disc(self, at: Array, radius: float, ink: Array, line: float = 0) -> None:
        thickness = max(1, round(line * DIE)) if line else -1
        size = max(1, round(radius * DIE))
        cv2.circle(self.picture, _spot(at), size, _solid(ink), thickness, cv2.LINE_AA)

    def stroke(self, points: Array, thickness: float, ink: Array) -> None:
        path = np.array([_spot(point) for point in points], np.int32)
        size = max(1, round(thickness * DIE))
        cv2.polylines(self.picture, [path], False, _solid(ink), size, cv2.LINE_AA)

    def slab(self, at: Array, across: float, down: float, ink: Array, corner: float = 0.1) -> None:
        reach = floats([across, down]) / 2 - corner
        corners = at + reach * floats([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])
        cv2.rectangle(self.picture, _spot(corners[0]), _spot(corners[2]), _solid(ink), -1)
        self.stroke(corners, 2 * corner, ink)

    def words(self, at: Array, count: int, height: float, ink: Array) -> None:
        text = "".join(self.rng.choice(LETTERS[: 28 if count == 1 else None], count))
        mask = np.zeros((SHEET, SHEET), np.uint8)
        start = _spot(at + floats([-0.42 * count, 0.5]) * height)
        font, weight = int(self.rng.choice([0, 2, 3, 6])), int(self.rng.integers(1, 4))
        cv2.putText(mask, text, start, font, height * DIE / 22, (255,), weight)
        self.picture[mask > 100] = _solid(ink)


def _spot(at: Array) -> tuple[int, int]:
    return pixel(MIDDLE + at * DIE)


def _solid(ink: Array) -> list[float]:
    return [*np.clip(ink * 255, 0, 255).tolist(), 255]


HERE = floats([0, 0])


def coin(rng: Generator, sheet: Sheet) -> None:
    radius, metal = rng.uniform(0.45, 0.9), sheet.metal()
    sheet.disc(HERE, radius, metal)
    if rng.random() < 0.3:
        sheet.disc(HERE, radius * 0.7, sheet.metal())
    sheet.disc(HERE, radius * 0.92, metal * rng.uniform(0.6, 1.3), 0.05)
    sheet.words(HERE, int(rng.integers(1, 3)), radius * 0.7, metal * rng.uniform(0.5, 1.4))


def ring(rng: Generator, sheet: Sheet) -> None:
    radius = rng.uniform(0.35, 0.75)
    sheet.disc(HERE, radius, sheet.metal(), rng.uniform(0.06, 0.25))
    if rng.random() < 0.5:
        sheet.disc(floats([radius, 0]), rng.uniform(0.1, 0.25), sheet.ink())


def pen(rng: Generator, sheet: Sheet) -> None:
    girth = rng.uniform(0.4, 0.8)
    sheet.stroke(floats([(-3.5, 0), (3.5, 0)]), girth, sheet.ink())
    sheet.stroke(floats([(rng.uniform(0, 3), 0), (3.5, 0)]), girth * 1.1, sheet.ink())
    sheet.stroke(floats([(-3.3, -0.1), (rng.uniform(-2, 3), -0.1)]), 0.06, floats([0.9] * 3))
    sheet.words(floats([-1, 0]), 6, girth * 0.5, sheet.ink())


def phone(rng: Generator, sheet: Sheet) -> None:
    sheet.slab(HERE, 4.4, 7.8, sheet.ink(), 0.5)
    if rng.random() < 0.5:
        sheet.slab(HERE, 4.1, 7.4, sheet.ink() * 0.3, 0.4)
        for x, y in rng.integers(-1, 2, (7, 2)) * 1.2:
            sheet.slab(floats([x, y]), 0.8, 0.8, any_colour(rng), 0.2)
            sheet.words(floats([x, y]), 1, 0.45, sheet.ink())
        return
    sheet.slab(floats([-0.9, -2.6]), 2, 2, sheet.ink(), 0.45)
    for lens in floats([(-1.35, -3.05), (-1.35, -2.15), (-0.5, -2.6)])[: rng.integers(1, 4)]:
        sheet.disc(lens, 0.4, sheet.metal())
        sheet.disc(lens, 0.32, floats([0.05] * 3))
        sheet.disc(lens + 0.05, 0.07, floats([0.6, 0.4, 0.3]))


def box(rng: Generator, sheet: Sheet) -> None:
    across, down = rng.uniform(2, 7.5, 2)
    sheet.slab(HERE, across, down, sheet.ink(), 0.03)
    for y in np.arange(-down / 2 + 0.5, down / 2 - 0.3, rng.uniform(0.5, 1.5)):
        height = log_uniform(rng, 0.2, 1)
        sheet.words(floats([0, y]), max(2, int(across / height)), height, sheet.ink())


def drink(rng: Generator, sheet: Sheet) -> None:
    radius, liquid = rng.uniform(1.5, 2.8), sheet.ink()
    sheet.disc(HERE, radius, sheet.ink())
    sheet.disc(rng.normal(0, 0.1, 2), radius * 0.85, liquid)
    sheet.disc(HERE, radius, floats([0.85] * 3), 0.08)
    if rng.random() < 0.4:
        sheet.slab(rng.normal(0, 0.3, 2), 1.2, 1.1, liquid * 0.7 + 0.3, 0.2)
    for bubble in rng.normal(0, radius * 0.35, (rng.integers(0, 20), 2)):
        sheet.disc(bubble, rng.uniform(0.03, 0.13), liquid + 0.35, rng.choice([0, 0.03]))


def keys(rng: Generator, sheet: Sheet) -> None:
    cap, print_, size = sheet.ink(), sheet.ink(), rng.uniform(0.7, 1.15)
    sheet.slab(HERE, 7.5, 4, sheet.ink())
    for x, y in np.ndindex(5, 3):
        at = floats([x - 2 + 0.3 * y, y - 1]) * size * 1.15
        sheet.slab(at, size, size, cap)
        sheet.words(at, 1, size * 0.4, print_)


def stud(rng: Generator, sheet: Sheet) -> None:
    """A rivet, a screw or a washer."""
    radius, metal = log_uniform(rng, 0.1, 0.75), sheet.metal()
    sheet.disc(HERE, radius, metal if rng.random() < 0.5 else sheet.ink())
    if rng.random() < 0.4:
        sheet.stroke(floats([(-0.7, 0), (0.7, 0)]) * radius, 0.08, metal * 0.3)
    elif rng.random() < 0.5:
        sheet.disc(rng.normal(0, radius * 0.3, 2), radius * 0.25, metal + 0.4)


def crumbs(rng: Generator, sheet: Sheet) -> None:
    ink, spread = sheet.ink(), log_uniform(rng, 0.5, 2)
    for at in rng.normal(0, spread, (rng.integers(1, 14), 2)):
        sheet.stroke(at + rng.normal(0, 0.04, (3, 2)), rng.uniform(0.04, 0.22), ink)


def cable(rng: Generator, sheet: Sheet) -> None:
    bends = np.cumsum(rng.normal(rng.normal(0, 0.1), 0.12, 30))
    path = np.cumsum([heading(bend) * 0.25 for bend in bends], axis=0)
    sheet.stroke(path - path.mean(0), rng.uniform(0.04, 0.35), sheet.ink())


def scrap(rng: Generator, sheet: Sheet) -> None:
    """A sweet, a cap or an eraser: as big as a die, with no pips."""
    across, down = rng.uniform(0.6, 2, 2)
    sheet.slab(HERE, across, down, sheet.ink(), min(across, down) * rng.uniform(0.05, 0.5))
    for _ in range(rng.integers(3)):
        sheet.stroke(rng.uniform(-0.4, 0.4, (2, 2)) * (across, down), 0.08, sheet.ink())


Thing = Callable[[Generator, Sheet], None]
THINGS: list[Thing] = [coin, ring, pen, phone, box, drink, keys, stud, crumbs, cable, scrap]


def lay(rng: Generator, canvas: Array, thing: Thing, at: Array, width: float) -> Array:
    """Draw a thing at a pixel, beside dice `width` pixels wide. Returns its cover."""
    sheet = Sheet(rng)
    thing(rng, sheet)
    side = len(canvas)
    move = cv2.getRotationMatrix2D(pixel(MIDDLE), rng.uniform(0, 360), width / DIE)
    move[:, 2] += at - MIDDLE
    laid = cv2.warpAffine(sheet.picture, move, (side, side))
    left, top, across, down = cv2.boundingRect(laid[..., 3].copy())
    cover: Array = laid[..., 3] / np.float32(255)
    if across:
        place = np.s_[max(top - 12, 0) : top + down + 12, max(left - 12, 0) : left + across + 12]
        part = cover[place]
        shadow = np.roll(cv2.blur(part, (7, 7)), pixel(rng.uniform(-4, 4, 2)), (0, 1))
        sheen = 1 + clouds(rng, part.shape, rng.uniform(3, 14)) * rng.uniform(0.02, 0.2)
        canvas[place] *= ((1 - shadow * rng.uniform(0, 0.6)) * (1 - part))[..., None]
        canvas[place] += laid[place][..., :3] * (sheen / 255)[..., None]
    return cover
