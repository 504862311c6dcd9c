"""The font, and fitting text into the room that a panel has. Sizes and room are in pixels."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files

from PIL import ImageFont

LARGEST_REGULAR = 11  # Bolder letters would run together at this size and below.
# A throw's faces stay on one line, as do words with a no-break space between them.
_WORD = re.compile(r"(?:[1-6]r? ){1,5}[1-6]r?\b[\S\xa0]*|[\S\xa0]+")


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """Open Sans, which has Latin, Greek and Cyrillic letters."""
    weight = "Regular" if size <= LARGEST_REGULAR else "SemiBold"
    path = files("ttf_opensans") / "ttf" / f"OpenSans-{weight}.ttf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=512)
def width_of(text: str, size: int) -> int:
    """How wide the text is drawn."""
    return round(font(size).getlength(text, mode="1"))


@lru_cache(maxsize=64)
def can_draw(text: str) -> bool:
    """Whether the font has every character, so that none would be drawn as a box."""
    box = _shape_of("\uffff")
    return all(_shape_of(character) != box for character in text)


def _shape_of(character: str) -> bytes:
    return bytes(font(LARGEST_REGULAR + 1).getmask(character))


def fitted(text: str, room: int, sizes: Sequence[int]) -> tuple[str, int]:
    """The text and the first of the sizes that fits, or else the last with the text cut short."""
    for size in sizes:
        if width_of(text, size) <= room:
            return text, size
    while text and width_of(f"{text}…", sizes[-1]) > room:
        text = text[:-1].rstrip()
    return f"{text}…", sizes[-1]


def wrapped(text: str, size: int, most: int, room: int) -> list[str]:
    """The text in at most so many lines. The last takes all that is left, and may be too long."""
    lines: list[str] = []
    for word in _WORD.findall(text):
        if lines and (len(lines) == most or width_of(f"{lines[-1]} {word}", size) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def paragraph(
    text: str, width: int, height: int, sizes: Sequence[int], leading: int
) -> tuple[list[str], int]:
    """The text's lines, at the first of the sizes that fits a box, and that size.

    Args:
        leading: What a line is higher than the size.
    """
    for size in sizes:
        lines = wrapped(text, size, max(1, height // (size + leading)), width)
        if all(width_of(line, size) <= width for line in lines):
            break
    return lines, size
