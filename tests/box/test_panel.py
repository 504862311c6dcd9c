import numpy as np
import pytest

from farkle_pi.box.panels.canvas import Canvas
from farkle_pi.box.panels.small_panel import draw
from farkle_pi.box.text_art import as_blocks, as_braille
from farkle_pi.view.screens import Scores, ShownDie, Turn
from tools.screens import SCREENS, picture_after

NAME = "Zoë-Françoise Łukasiewicz"


def changed_box(one, other):
    rows, columns = np.nonzero(np.asarray(draw(one)) != np.asarray(draw(other)))
    return rows.min(), rows.max(), columns.min(), columns.max()


@pytest.mark.parametrize(
    "screen",
    [
        lambda number: Scores(((NAME, number),), None),
        lambda number: Turn(NAME, number, (ShownDie(1),), 50),
        lambda number: Turn(NAME, 0, (ShownDie(1),), number, note="A note"),
    ],
)
@pytest.mark.parametrize(("one", "other"), [(350, 351), (987650, 187651), (-100000, -100001)])
def test_the_numbers_that_matter_are_sixteen_pixels_high_and_on_the_panel(screen, one, other):
    top, bottom, _, right = changed_box(screen(one), screen(other))
    assert bottom - top + 1 >= 16
    assert 120 <= right <= 127


def test_accents_are_drawn_and_a_long_name_leaves_the_score_alone():
    assert changed_box(Scores((("Zoë", 5),), None), Scores((("Zoe", 5),), None))[1] < 8
    assert changed_box(Scores(((NAME, 987650),), None), Scores((("A", 987650),), None))[3] < 52


def test_kept_and_unsure_dice_stand_out():
    dice = [ShownDie(5), ShownDie(5, kept=True), ShownDie(5, unsure=True)]
    assert len({draw(Turn("Ann", 0, (die,) * 6, 50)).tobytes() for die in dice}) == 3


def test_every_screen_of_the_manual_is_its_own():
    assert len({picture_after(script).tobytes() for script in SCREENS.values()}) == len(SCREENS)


def test_the_terminal_shows_every_pixel():
    picture = picture_after(SCREENS["A turn"])
    lit = np.count_nonzero(np.asarray(picture))
    assert sum({"▀": 1, "▄": 1, "█": 2}.get(cell, 0) for cell in "".join(as_blocks(picture))) == lit
    assert sum((ord(cell) - 0x2800).bit_count() for cell in "".join(as_braille(picture))) == lit


@pytest.mark.parametrize("size", [9, 10, 11, 12])
def test_an_umlaut_shows_at_every_size(size):
    plain, dotted = Canvas(), Canvas()
    plain.text("zahlt", 0, 20, (size,))
    dotted.text("zählt", 0, 20, (size,))
    assert np.count_nonzero(dotted.image) >= np.count_nonzero(plain.image) + 2
