"""Text and dice on a colour panel."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, cos, pi, sin
from typing import NamedTuple

from PIL import Image, ImageDraw

from farkle_pi.box.panels.canvas import PIPS
from farkle_pi.box.panels.lettering import fitted, font, paragraph, width_of
from farkle_pi.support.language import IN_ENGLISH, Language
from farkle_pi.view.screens import ShownDie

BACKGROUND = "#0e1418"
RAISED = "#232d35"  # a row or a strip on the background
TEXT = "#f4f4f4"
QUIET = "#aab4bd"  # text of less weight
DARK = "#101010"  # text on a bright colour
AMBER = "#ffc53d"
RED_PIPS = "#d01818"
NOT_KEPT = "#8b959e"  # a die that is to be thrown again
SMALLEST_TEXT = 13
GAP = 6  # between dice, and at the panel's edges
SMOOTHING = 3  # A die is drawn this many times too large, and then made smaller.


class Area(NamedTuple):
    """A rectangle, in pixels."""

    left: int
    top: int
    width: int
    height: int


def _sizes_from(largest: int) -> list[int]:
    return [*range(largest, SMALLEST_TEXT, -2), min(largest, SMALLEST_TEXT)]


@lru_cache(maxsize=32)
def _die_picture(die: ShownDie, side: int, body: str, rim: str) -> Image.Image:
    large = side * SMOOTHING
    picture = Image.new("RGB", (large, large), BACKGROUND)
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle((0, 0, large - 1, large - 1), large // 6, body, rim, large // 13)
    radius = 0.09 * large
    for column, row in PIPS[die.face]:
        x, y = (large * (0.27 + 0.23 * place) for place in (column, row))
        pip = (x - radius, y - radius, x + radius, y + radius)
        draw.ellipse(pip, RED_PIPS if die.red else DARK)
    if die.unsure:
        draw.ellipse((0.6 * large, 0.6 * large, large - 1, large - 1), DARK, AMBER, SMOOTHING)
        draw.text((0.8 * large, 0.8 * large), "?", AMBER, font(large // 3), "mm")
    return picture.reduce(SMOOTHING)


class ColourCanvas:
    """One picture for a colour panel. `image` is what has been drawn."""

    def __init__(self, size: tuple[int, int], language: Language = IN_ENGLISH) -> None:
        self.say = language.say
        self.width, self.height = size
        self.image = Image.new("RGB", size, BACKGROUND)
        self._draw = ImageDraw.Draw(self.image)

    def strip(self, top: int, height: int) -> Area:
        """The area right across the panel, less a margin at each side."""
        return Area(GAP, top, self.width - 2 * GAP, height)

    def fill(self, area: Area, colour: str, radius: int = 0) -> None:
        """Paint an area, with rounded corners if they have a radius."""
        left, top, width, height = area
        self._draw.rounded_rectangle(
            (left, top, left + width - 1, top + height - 1), radius, colour
        )

    def line(self, text: str, area: Area, largest: int, colour: str, align: float = 0.5) -> int:
        """Write one line, as large as fits, halfway down the area. Returns its width.

        With `align` 0 the text is at the area's left, and with 1 at its right.
        """
        text, size = fitted(self.say(text), area.width, _sizes_from(largest))
        width = width_of(text, size)
        baseline = area.top + area.height / 2 + 0.36 * size
        left = area.left + (area.width - width) * align
        self._draw.text((round(left), round(baseline)), text, colour, font(size), "ls")
        return width

    def pair(self, left: str, right: str, area: Area, largest: int, colour: str) -> None:
        """Write a name at the left and a value at the right. The name gives way to the value."""
        most = area.width * 3 // 5
        value_area = Area(area.left + area.width - most, area.top, most, area.height)
        taken = self.line(right, value_area, largest, colour, align=1) + GAP if right else 0
        self.line(left, area._replace(width=area.width - taken), largest, colour, align=0)

    def lines(self, text: str, area: Area, largest: int, colour: str) -> None:
        """Write text in the middle of the area, as large as fits, on as many lines as it needs."""
        lines, size = paragraph(
            self.say(text), area.width, area.height, _sizes_from(largest), leading=3
        )
        height = size + 3
        top = area.top + (area.height - len(lines) * height) // 2
        for row, line in enumerate(lines):
            self.line(line, Area(area.left, top + row * height, area.width, height), size, colour)

    def dice(self, dice: Sequence[ShownDie], area: Area, kept_rim: str = TEXT) -> None:
        """Draw dice as large as fit the area. If any is kept, the others are grey."""
        if not dice:
            return

        def side_with(columns: int) -> int:
            rows = ceil(len(dice) / columns)
            return min((area.width + GAP) // columns, (area.height + GAP) // rows) - GAP

        columns = max((ceil(len(dice) / rows) for rows in (1, 2, 3, 4)), key=side_with)
        side = max(1, side_with(columns))
        step = side + GAP
        rows = [dice[start : start + columns] for start in range(0, len(dice), columns)]
        top = area.top + (area.height + GAP - len(rows) * step) // 2
        any_kept = any(die.kept for die in dice)
        for row, dice_of_row in enumerate(rows):
            left = area.left + (area.width + GAP - len(dice_of_row) * step) // 2
            for column, die in enumerate(dice_of_row):
                body = NOT_KEPT if any_kept and not die.kept else TEXT
                picture = _die_picture(die, side, body, kept_rim if die.kept else body)
                self.image.paste(picture, (left + column * step, top + row * step))

    def star(self, x: int, y: int) -> None:
        """Draw the star that marks the advised keep, with its middle here."""
        radii = (8, 3.5) * 5
        corners = [
            (x + radius * sin(corner * pi / 5), y - radius * cos(corner * pi / 5))
            for corner, radius in enumerate(radii)
        ]
        self._draw.polygon(corners, AMBER)
