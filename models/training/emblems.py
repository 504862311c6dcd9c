"""What dice show in place of pips: emblems, numerals, letters and words."""

import string
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from farkle_pi.sim.paint import Array

SIDE = 96
# Unicode's arrows, symbols, dingbats and emoji. Dice, dominoes and plain shapes look like pips.
PICTOGRAPHS = [
    *range(0x2190, 0x21FF, 6),
    *range(0x2600, 0x2680),
    *range(0x2690, 0x27BF),
    *range(0x1F300, 0x1F3B2),
    *range(0x1F3B3, 0x1F530),
    *range(0x1F600, 0x1F6C5, 3),
]
KINDS = {"pictograph": 0.42, "cut-out": 0.2, "numeral": 0.17, "letter": 0.05, "words": 0.16}


def _squared(picture: Array) -> Array:
    """A mask or a BGRA picture, trimmed to its ink and fitted into the middle of a square."""
    left, top, across, down = cv2.boundingRect(picture[..., 3] if picture.ndim == 3 else picture)
    scale = (SIDE - 4) / max(across, down, 1)
    shift = (SIDE - 1) / 2 - scale * (np.array([left + across / 2, top + down / 2]) - 0.5)
    soft = cv2.GaussianBlur(picture, (0, 0), max(0.3, 0.35 / scale))
    return cv2.warpAffine(soft, np.c_[np.eye(2) * scale, shift], (SIDE, SIDE))


def _written(text: str, font: ImageFont.FreeTypeFont | ImageFont.ImageFont, bold: int = 0) -> Array:
    sheet = Image.new("L", (6 * SIDE, 4 * SIDE) if len(text) > 2 else (2 * SIDE, 2 * SIDE))
    middle = (sheet.width / 2, sheet.height / 2)
    ImageDraw.Draw(sheet).text(middle, text, 255, font, "mm", align="center", stroke_width=bold)
    return _squared(np.asarray(sheet))


def numeral(number: int, bold: int) -> Array:
    """A mask of a number, in Pillow's own font."""
    return _written(str(number), ImageFont.load_default(SIDE), bold)


def _is_like_pips(mask: Array) -> bool:
    """Whether it is blank, or nothing but round spots."""
    outlines, _ = cv2.findContours(mask // 128, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    inked = np.count_nonzero(mask // 128)
    circles = sum(np.pi * cv2.minEnclosingCircle(outline)[1] ** 2 for outline in outlines)
    return bool(inked < 0.06 * mask.size or inked > 0.72 * circles)


def pictographs(fonts: Sequence[Path]) -> list[Array]:
    """Masks of the symbols that these fonts have."""
    masks = []
    for path in fonts:
        font = ImageFont.truetype(path, SIDE)
        missing = bytes(font.getmask("\U0010fffd"))
        signs = [chr(code) for code in PICTOGRAPHS if bytes(font.getmask(chr(code))) != missing]
        masks += [_written(sign, font, bold=number % 3) for number, sign in enumerate(signs)]
    return [mask for mask in masks if not _is_like_pips(mask)]


def _text(rng: Generator, kind: str) -> str:
    if kind == "numeral":
        return str(rng.choice([*"123456" * 3, "6.", "7", "8", "9", "10", "20", "50", "IV", "V"]))
    if kind == "letter":
        return str(rng.choice(list("ABEFGHJKMNQRSWXZ?!$+")))
    letters = list(string.ascii_uppercase if rng.random() < 0.7 else string.ascii_lowercase)
    lines = rng.integers(3, 7, rng.choice([1, 2, 2, 3]))
    return "\n".join("".join(rng.choice(letters, length)) for length in lines)


def _engraved(rng: Generator, cut_out: Array) -> Array:
    """A picture in one ink: its outline filled, its dark parts, or its lines."""
    grey, cover = cv2.cvtColor(cut_out, cv2.COLOR_BGRA2GRAY), cut_out[..., 3] > 128
    way = rng.random()
    if way < 0.65 and cover.any():
        cover &= grey <= np.quantile(grey[cover], rng.uniform(0.4, 1))
    else:
        edges = cv2.Canny(cv2.blur(np.where(cover, grey // 2 + 120, 0), (3, 3)), 40, 120)
        cover = cv2.dilate(edges, np.ones((3, 3), np.uint8)) > 0
    return cover.astype(np.uint8) * 255


def any_emblem(
    rng: Generator, symbols: Sequence[Array], cut_outs: Sequence[Array], fonts: Sequence[Path]
) -> Array:
    """A BGRA square. Its opacity is the emblem, and its colours suit a die printed in colour."""
    kind = str(rng.choice(list(KINDS), p=list(KINDS.values())))
    if kind == "cut-out" and cut_outs:
        picture = _squared(cut_outs[int(rng.integers(len(cut_outs)))])
        mask = picture[..., 3] if rng.random() < 0.4 else _engraved(rng, picture)
        if not _is_like_pips(mask):
            return np.dstack([picture[..., :3], mask])
    if kind in ("pictograph", "cut-out") and symbols:
        mask = symbols[int(rng.integers(len(symbols)))]
    else:
        path = fonts[int(rng.integers(len(fonts)))] if fonts else None
        font = ImageFont.truetype(path, SIDE) if path else ImageFont.load_default(SIDE)
        mask = _written(_text(rng, kind), font, bold=int(rng.integers(4)))
    if rng.random() < 0.12:  # in a ring, or cut out of a disc
        small = np.pad(cv2.resize(mask, (60, 60)), 18)
        line = int(rng.choice([-1, 3, 6]))
        ring = cv2.circle(np.zeros_like(mask), (48, 48), 44, (255,), line, cv2.LINE_AA)
        mask = np.bitwise_xor(small, ring)
    colours = cv2.resize(rng.integers(256, size=(2, 2, 3), dtype=np.uint8), (SIDE, SIDE))
    return np.dstack([colours, mask])
