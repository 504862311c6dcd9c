"""Text and dice on a 128x64 panel of lit and dark pixels."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

from farkle_pi.view.screens import ShownDie

WIDTH, HEIGHT = 128, 64
SMALL, MEDIUM, LARGE = 10, 14, 22  # type sizes; LARGE digits are 16 pixels high
DIE = 19
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # places on a 3x3 grid

_STAR = "...#... ...#... ####### .#####. ..###.. .##.##. .#...#."


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    weight = "Regular" if size <= SMALL + 1 else "SemiBold"
    path = files("ttf_opensans") / "ttf" / f"OpenSans-{weight}.ttf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=512)
def width_of(text: str, size: int) -> int:
    return round(_font(size).getlength(text, mode="1"))


@lru_cache(maxsize=256)
def _lettering(text: str, size: int) -> Image.Image:
    """With its baseline `size` pixels down."""
    mask = Image.new("1", (width_of(text, size) + 1, size * 3 // 2))
    ImageDraw.Draw(mask).text((0, size), text, 1, _font(size), "ls")
    return mask


def fitted(text: str, room: int, sizes: Sequence[int]) -> tuple[str, int]:
    """The largest of the sizes that fits, or else the smallest with the text cut short."""
    for size in sizes:
        if width_of(text, size) <= room:
            return text, size
    while text and width_of(f"{text}…", sizes[-1]) > room:
        text = text[:-1].rstrip()
    return f"{text}…", sizes[-1]


def wrapped(text: str, size: int, most: int, room: int = WIDTH) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most or width_of(f"{lines[-1]} {word}", size) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


class Canvas:
    def __init__(self) -> None:
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self._draw = ImageDraw.Draw(self.image)

    def box(self, left: int, top: int, right: int, bottom: int) -> None:
        self._draw.rectangle((left, top, right, bottom), fill=1)

    def text(
        self,
        text: str,
        x: int,
        baseline: int,
        sizes: Sequence[int],
        room: int = WIDTH,
        align: float = 0,
        lit: bool = True,
    ) -> int:
        """With `align` 0 the text starts at x, and with 1 it ends there. Returns its width."""
        text, size = fitted(text, room, sizes)
        width = width_of(text, size)
        self.image.paste(
            255 * lit, (x - round(width * align), baseline - size), _lettering(text, size)
        )
        return width

    def number(self, number: int, right: int, baseline: int, room: int, lit: bool = True) -> int:
        """Always at full height: one that is too long is made narrower. Returns its width."""
        mask = _lettering(str(number), LARGE)
        if mask.width > room:
            mask = mask.resize((room, mask.height), Image.Resampling.NEAREST)
        self.image.paste(255 * lit, (right - mask.width + 1, baseline - LARGE), mask)
        return mask.width

    def dice(self, dice: Sequence[ShownDie], top: int) -> None:
        """Kept dice are lit, and the others outlined. Over six, they are only numbers."""
        if len(dice) > 6:
            faces = " ".join(str(die.face) for die in dice)
            self.text(faces, WIDTH // 2, top + DIE - 3, (18, MEDIUM, SMALL), align=0.5)
            return
        doubted = sum(die.unsure for die in dice)
        gap = min(3, (WIDTH - len(dice) * DIE) // max(len(dice) - 1, 1))
        mark = min(7, (WIDTH - len(dice) * DIE) // max(doubted, 1)) if doubted else 0
        gap = min(gap, (WIDTH - len(dice) * DIE - doubted * mark) // max(len(dice) - 1, 1))
        left = (WIDTH - len(dice) * (DIE + gap) + gap - doubted * mark) // 2
        for die in dice:
            self._die(die, left, top)
            left += DIE
            if die.unsure and mark >= 7:
                self.text("?", left + 1, top + DIE - 4, (MEDIUM,))
            elif die.unsure:  # no room beside it, so it goes on the corner
                self._draw.rectangle((left - 7, top + 9, left + mark - 1, top + DIE - 1), fill=0)
                self.text("?", left - 6, top + DIE - 1, (12,))
            left += gap + mark * die.unsure

    def _die(self, die: ShownDie, left: int, top: int) -> None:
        corners = (left, top, left + DIE - 1, top + DIE - 1)
        self._draw.rounded_rectangle(corners, 3, fill=int(die.kept), outline=1)
        for place in map(int, _PIPS[die.face]):
            x, y = left + 3 + 5 * (place % 3), top + 3 + 5 * (place // 3)
            self._draw.rectangle((x, y, x + 2, y + 2), fill=int(not die.kept))
        if die.red:  # the panel has no colour, so it is underlined
            self.box(left + 1, top + DIE + 1, left + DIE - 2, top + DIE + 2)

    def star(self, left: int, top: int) -> None:
        for row, line in enumerate(_STAR.split()):
            for column in (column for column, dot in enumerate(line) if dot == "#"):
                self._draw.point((left + column, top + row), fill=1)
