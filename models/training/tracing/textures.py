"""The pictures that the tracer lays on tables and things: grounds, print, dirt and cut-outs."""

import re
import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageOps

from farkle_pi.sim.paint import Array, any_colour, floats, heading, log_uniform, pixel, to_bytes
from models.training.emblems import any_emblem, pictographs
from models.training.grounds import any_ground
from models.training.things import THINGS, Sheet
from models.training.tracing.records import TEXTURE_SIDE

SIDE = TEXTURE_SIDE
MIDDLE = SIDE // 2
SIGNS = list(string.ascii_letters + string.digits * 2 + "@#$%&?+<>=")
SHOWS_PIPS = re.compile("dice|domino|mahjong", re.IGNORECASE)
FACES_A_BODY = 3  # a body wears a texture and the two after it


@dataclass(frozen=True)
class Artwork:
    """Other people's pictures with no dice in them, as BGRA squares, and their fonts."""

    pictures: Sequence[Array] = ()
    cut_outs: Sequence[Array] = ()
    fonts: Sequence[Path] = ()
    symbols: Sequence[Array] = ()  # masks of the fonts' pictographs

    def any_emblem(self, rng: Generator) -> Array:
        """What a die may show in place of pips, as a BGRA square."""
        return any_emblem(rng, self.symbols, self.cut_outs, self.fonts)


def load_artwork(folder: Path) -> Artwork:
    """Squares of the PNG and JPEG files under a folder. One with clear parts is a cut-out."""
    rng = np.random.default_rng(0)
    pictures, cut_outs, seen = [], [], set()
    for path in sorted(folder.rglob("*")):
        if path.suffix not in (".png", ".jpg") or path.is_symlink() or SHOWS_PIPS.search(path.name):
            continue
        with Image.open(path) as file:
            if file.width * file.height > 20_000_000 or min(file.size) < 64:
                continue
            file.draft("RGB", (1000, 1000))
            picture = file.convert("RGBA")
        picture.thumbnail((1400, 1400), Image.Resampling.BOX)
        fingerprint = (np.asarray(picture.resize((3, 3)).convert("L")) // 20).tobytes()
        if fingerprint in seen:
            continue
        seen.add(fingerprint)
        if np.asarray(picture)[..., 3].mean() < 245:
            cut_outs.append(_to_bgra(ImageOps.pad(picture, (SIDE, SIDE))))
        else:
            pictures += _busy_squares(rng, picture)
    fonts = sorted(path for path in folder.rglob("*.[ot]tf") if not path.is_symlink())
    return Artwork(pictures, cut_outs, fonts, pictographs(fonts))


def _to_bgra(picture: Image.Image) -> Array:
    return cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGBA2BGRA)


def _busy_squares(rng: Generator, picture: Image.Image) -> list[Array]:
    shortest = min(picture.size)
    sides = [shortest]
    if shortest > 600:
        sides += [round(shortest * rng.uniform(0.2, 0.7)) for _ in range(8)]
    squares = []
    for side in sides:
        left, top = (int(rng.integers(length - side + 1)) for length in picture.size)
        square = picture.crop((left, top, left + side, top + side)).resize((SIDE, SIDE))
        squares.append(_to_bgra(square))
    return [square for square in squares if cv2.Laplacian(square[..., 1], cv2.CV_32F).std() > 5]


def _any_ink(rng: Generator) -> list[float]:
    inks = [floats([0.04] * 3), floats([0.96] * 3), any_colour(rng)]
    return list((inks[rng.integers(3)] * 255).tolist())


def _inked(rng: Generator, mask: Array) -> Array:
    sheet = np.empty((SIDE, SIDE, 4), np.uint8)
    sheet[..., :3] = _any_ink(rng)
    sheet[..., 3] = cv2.GaussianBlur(mask, (0, 0), 2)
    return sheet


def _write(rng: Generator, mask: Array, lines: int, letters: int, height: float) -> None:
    font = int(rng.choice([0, 2, 3, 4]))
    for line in range(lines):
        text = "".join(rng.choice(SIGNS, letters))
        offset = floats([-0.42 * letters, 1.5 * (line - (lines - 1) / 2) + 0.5]) * height
        start = pixel(MIDDLE + offset + rng.normal(0, 10, 2))
        cv2.putText(mask, text, start, font, height / 22, (255,), 2)
    thickness = max(1, round(height * rng.uniform(0.02, 0.12)))
    cv2.dilate(mask, np.ones((thickness, thickness), np.uint8), mask)


def _slots(rng: Generator, mask: Array) -> None:
    """The square holes of a plug, or the slots of a socket."""
    columns, rows = rng.choice([1, 2, 2, 2, 3, 4]), rng.choice([1, 1, 1, 2])
    half_width = rng.uniform(0.16, 0.3) * 200 / max(columns, 2)
    half = floats([half_width, half_width * log_uniform(rng, 0.3, 1.5)])
    top = rng.uniform(60, 150)
    for column, row in np.ndindex(columns, rows):
        centre = floats([28 + (column + 0.5) * 200 / columns, top + row * 3.5 * half[1]])
        cv2.rectangle(mask, pixel(centre - half), pixel(centre + half), (255,), -1)
    if rng.random() < 0.4:
        cv2.line(mask, (MIDDLE, 0), (MIDDLE, SIDE), (255,), 3)


def _print(rng: Generator) -> Array:
    """What is printed on a key, a plug or a cap."""
    mask = np.zeros((SIDE, SIDE), np.uint8)
    kind = rng.choice(
        ["letter", "words", "rings", "slots", "grid"], p=[0.34, 0.24, 0.1, 0.25, 0.07]
    )
    if kind == "letter":
        _write(rng, mask, 1, int(rng.choice([1, 1, 1, 2])), rng.uniform(45, 140))
    elif kind == "words":
        _write(rng, mask, int(rng.integers(1, 4)), int(rng.integers(3, 7)), rng.uniform(24, 46))
    elif kind == "rings":
        for radius in rng.integers(55, 122, rng.integers(1, 4)):
            cv2.circle(mask, (MIDDLE, MIDDLE), int(radius), (255,), int(rng.integers(3, 14)))
    elif kind == "slots":
        _slots(rng, mask)
    else:
        cells = int(rng.integers(3, 7))
        for column, row in np.ndindex(cells, cells):
            corner = floats([column, row]) * SIDE / cells
            cv2.rectangle(mask, pixel(corner), pixel(corner + SIDE / cells), (255,), 4)
            if rng.random() < 0.55:
                cv2.circle(mask, pixel(corner + MIDDLE / cells), 75 // cells, (255,), -1)
    return _inked(rng, mask)


def _coin_face(rng: Generator) -> Array:
    """A rim of stars or beads around a figure, in the light and shade of a relief."""
    mask = np.zeros((SIDE, SIDE), np.uint8)
    _write(rng, mask, int(rng.integers(1, 3)), int(rng.integers(1, 4)), rng.uniform(30, 80))
    for angle in np.linspace(0, 2 * np.pi, rng.integers(10, 40)):
        bead = pixel(MIDDLE + heading(angle) * 105)
        cv2.circle(mask, bead, int(rng.integers(3, 10)), (255,), -1)
    cv2.circle(mask, (MIDDLE, MIDDLE), int(rng.choice([85, 122])), (255,), 5)
    soft = cv2.GaussianBlur(mask, (0, 0), 3).astype(np.float32)
    relief = soft - np.roll(soft, (5, 3), (0, 1))
    sheet = np.empty((SIDE, SIDE, 4), np.uint8)
    sheet[..., :3] = np.where(relief > 0, 230, 25)[..., None]
    sheet[..., 3] = np.clip(np.abs(relief) * rng.uniform(0.6, 2), 0, 255)
    return sheet


def _dirt(rng: Generator) -> Array:
    """Specks and scratches, and sometimes a casino's serial number."""
    mask = np.zeros((SIDE, SIDE), np.uint8)
    if rng.random() < 0.2:
        _write(rng, mask, 1, 3, rng.uniform(20, 36))
    for start in rng.uniform(0, SIDE, (rng.choice([1, 3, 8, 50, 200]), 2)):
        end = start + rng.normal(0, 30 if rng.random() < 0.1 else 2, 2)
        cv2.line(mask, pixel(start), pixel(end), (rng.uniform(60, 255),), int(rng.integers(2, 9)))
    return _inked(rng, mask)


def _board(rng: Generator, artwork: Artwork) -> Array:
    """The squares of a board game or a page, with small pictures and print in them."""
    paper, ink = _any_ink(rng), _any_ink(rng)
    sheet = Image.new("RGB", (SIDE, SIDE), tuple(map(int, paper)))
    across = int(rng.integers(20, 60))
    down, ruled = round(across * rng.choice([1, rng.uniform(1, 1.7)])), rng.integers(3)
    emblems = [Image.fromarray(artwork.any_emblem(rng)) for _ in range(5)]
    pen = ImageDraw.Draw(sheet)
    for left, top in product(range(0, SIDE, across), range(0, SIDE, down)):
        fill = tuple(map(int, _any_ink(rng) if rng.random() < 0.3 else paper))
        box = (left, top, left + across, top + down)
        pen.rectangle(box, fill, tuple(map(int, ink)), int(ruled))
        size = round(across * rng.uniform(0.3, 0.9))
        emblem = emblems[rng.integers(len(emblems))].resize((size, size))
        paint = emblem if rng.random() < 0.4 else tuple(map(int, ink))
        if rng.random() < 0.75:
            sheet.paste(paint, (left + (across - size) // 2, top + (down - size) // 2), emblem)
    return _opaque(np.asarray(sheet))


def _flat_thing(rng: Generator) -> Array:
    sheet = Sheet(rng)
    THINGS[rng.integers(len(THINGS))](rng, sheet)
    return sheet.picture


def _opaque(picture: Array) -> Array:
    return cv2.cvtColor(cv2.resize(picture, (SIDE, SIDE)), cv2.COLOR_BGR2BGRA)


class Textures:
    """A fresh set of textures of every kind, in the one array that the tracer reads."""

    def __init__(
        self, rng: Generator, artwork: Artwork, tables: Sequence[Array], each: int
    ) -> None:
        """`tables` are bare parts of photographs. There are `each` textures of a kind."""

        def some_of(choices: Sequence[Array]) -> Array:
            return choices[int(rng.integers(len(choices)))]

        def ground() -> Array:
            if rng.random() < 0.08:
                return _board(rng, artwork)
            if tables and rng.random() < 0.25:
                return _opaque(some_of(tables))
            return _opaque(to_bytes(any_ground(rng, SIDE)))

        def cut_out() -> Array:
            if artwork.cut_outs and rng.random() < 0.65:
                return some_of(artwork.cut_outs)
            return _flat_thing(rng)

        def emblem() -> Array:
            # The blur stands for the many rays that a pixel would need.
            return cv2.resize(cv2.GaussianBlur(artwork.any_emblem(rng), (0, 0), 1), (SIDE, SIDE))

        makers: dict[str, Callable[[], Array]] = {
            "ground": ground,
            "picture": lambda: some_of(artwork.pictures) if artwork.pictures else ground(),
            "cut-out": cut_out,
            "print": lambda: _print(rng),
            "coin": lambda: _coin_face(rng),
            "dirt": lambda: _dirt(rng),
            "emblem": emblem,
        }
        self._each = each
        self._kinds = list(makers)
        count = each + FACES_A_BODY
        self.pixels = np.stack([make() for make in makers.values() for _ in range(count)])

    def pick(self, rng: Generator, *kinds: str) -> int:
        """The number of any texture of one of these kinds."""
        kind = self._kinds.index(kinds[rng.integers(len(kinds))])
        return kind * (self._each + FACES_A_BODY) + int(rng.integers(self._each))
