"""Text and dice on the small panel: 128x64 pixels, each lit or dark."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from farkle_pi.box.panels.lettering import fitted, font, width_of
from farkle_pi.support.language import IN_ENGLISH, Language
from farkle_pi.view.screens import ShownDie

WIDTH, HEIGHT = 128, 64
SMALL, MEDIUM, LARGE = 10, 14, 22  # type sizes; LARGE digits are 16 pixels high
_LOSE_DOTS = (10, 11)  # At these sizes the font draws "ü" as "u", so we add the dots.
DIE = 19
MOST_DICE_DRAWN = 6
QUESTION_MARK = 7  # its width, beside an unsure die
# Each face's pips, as a column and a row of a 3x3 grid.
PIPS = {
    1: ((1, 1),),
    2: ((2, 0), (0, 2)),
    3: ((2, 0), (1, 1), (0, 2)),
    4: ((0, 0), (2, 0), (0, 2), (2, 2)),
    5: ((0, 0), (2, 0), (1, 1), (0, 2), (2, 2)),
    6: ((0, 0), (2, 0), (0, 1), (2, 1), (0, 2), (2, 2)),
}
_STAR = ("...#...", "...#...", "#######", ".#####.", "..###..", ".##.##.", ".#...#.")
_UP_ARROW = ("..#..", ".###.", "#.#.#", "..#..", "..#..", "..#..", "..#..")


@lru_cache(maxsize=256)
def _mask_of(text: str, size: int) -> Image.Image:
    """The text as a mask, with its baseline `size` pixels down."""
    mask = Image.new("1", (width_of(text, size) + 1, size * 3 // 2))
    draw = ImageDraw.Draw(mask)
    dotted = _dotted(text) if size in _LOSE_DOTS else {}
    plain = "".join(dotted.get(place, letter) for place, letter in enumerate(text))
    draw.text((0, size), plain, 1, font(size), "ls")
    for place, letter in dotted.items():
        shape, (across, down) = font(size).getmask2(letter, "1", anchor="ls")
        left, _top, right, _bottom = shape.getbbox()
        middle = width_of(plain[:place], size) + across + (left + right - 1) // 2
        draw.point([(middle + side, size + down - 2) for side in (-1, 1)], 1)
    return mask


def _dotted(text: str) -> dict[int, str]:
    """Each letter that has two dots, without them, by its place."""
    parts = enumerate(unicodedata.normalize("NFD", letter) for letter in text)
    return {
        place: part[0].replace("i", "\N{LATIN SMALL LETTER DOTLESS I}")
        for place, part in parts
        if part[1:] == "\N{COMBINING DIAERESIS}"
    }


class Canvas:
    """One picture for the small panel, dark at first. `image` is what has been drawn."""

    def __init__(self, language: Language = IN_ENGLISH) -> None:
        self.say = language.say
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self._draw = ImageDraw.Draw(self.image)

    def box(self, left: int, top: int, right: int, bottom: int) -> None:
        """Light a rectangle, with its edges."""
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
        """Write one line at the first of the sizes that fits the room, and return its width.

        With `align` 0 the text starts at x, with 0.5 its middle is there, and with 1 its end.
        """
        text, size = fitted(self.say(text), room, sizes)
        width = width_of(text, size)
        corner = (x - round(width * align), baseline - size)
        self.image.paste(255 if lit else 0, corner, _mask_of(text, size))
        return width

    def number(self, number: int, right: int, baseline: int, room: int, lit: bool = True) -> int:
        """Write a number at full height, narrower if it is too long, and return its width."""
        mask = _mask_of(str(number), LARGE)
        if mask.width > room:
            mask = mask.resize((room, mask.height), Image.Resampling.NEAREST)
        self.image.paste(255 if lit else 0, (right - mask.width + 1, baseline - LARGE), mask)
        return mask.width

    def dice(self, dice: Sequence[ShownDie], top: int, aside: str = "") -> None:
        """Draw a row of dice: the kept ones lit, the others outlined. Over six are only numbers.

        `aside` is written before them, in the room of the dice that were not thrown.
        """
        if len(dice) > MOST_DICE_DRAWN:
            faces = " ".join(str(die.face) for die in dice)
            self.text(faces, WIDTH // 2, top + DIE - 3, (18, MEDIUM, SMALL), align=0.5)
            return
        taken = 0
        if aside and len(dice) < MOST_DICE_DRAWN:
            room = WIDTH - len(dice) * (DIE + 1) - 2
            taken = self.text(aside, 0, top + DIE - 5, (MEDIUM, SMALL), room) + 2
        spare = WIDTH - taken - len(dice) * DIE
        unsure = sum(die.unsure for die in dice)
        mark = min(QUESTION_MARK, spare // unsure) if unsure else 0
        gap = min(3, (spare - unsure * mark) // max(len(dice) - 1, 1))
        left = taken + (spare - (len(dice) - 1) * gap - unsure * mark) // 2
        for die in dice:
            self._die(die, left, top)
            left += DIE
            if die.unsure:
                self._question_mark(left, top, mark)
                left += mark
            left += gap

    def _question_mark(self, left: int, top: int, room: int) -> None:
        if room >= QUESTION_MARK:
            self.text("?", left + 1, top + DIE - 4, (MEDIUM,))
        else:  # It goes on the die's corner.
            self._draw.rectangle((left - 7, top + 9, left + room - 1, top + DIE - 1), fill=0)
            self.text("?", left - 6, top + DIE - 1, (12,))

    def _die(self, die: ShownDie, left: int, top: int) -> None:
        corners = (left, top, left + DIE - 1, top + DIE - 1)
        self._draw.rounded_rectangle(corners, 3, fill=1 if die.kept else 0, outline=1)
        for column, row in PIPS[die.face]:
            x, y = left + 3 + 5 * column, top + 3 + 5 * row
            self._draw.rectangle((x, y, x + 2, y + 2), fill=0 if die.kept else 1)
        if die.red:  # The panel has no colour, so the die is underlined.
            self.box(left + 1, top + DIE + 1, left + DIE - 2, top + DIE + 2)

    def star(self, left: int, top: int) -> None:
        """Draw the star that marks the advised keep."""
        self._dots(_STAR, left, top)

    def up_arrow(self, left: int, top: int) -> None:
        """Draw an arrow of 5x7 pixels, which the font lacks."""
        self._dots(_UP_ARROW, left, top)

    def _dots(self, rows: Sequence[str], left: int, top: int) -> None:
        for row, line in enumerate(rows):
            for column, dot in enumerate(line):
                if dot == "#":
                    self._draw.point((left + column, top + row), fill=1)
