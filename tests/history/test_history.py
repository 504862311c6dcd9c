import csv
import io
from collections import Counter

import numpy as np
import pytest

from farkle_pi.history.fairness import ENOUGH_DICE, UNLIKELY, fairness
from tests.helpers import Seated

SLY = '=1+1,"x"'


@pytest.fixture
def history(data_dir, farkle_pi):
    data_dir.mkdir()
    first = Seated(data_dir, ["Ann", SLY], target=600, last_round="once")
    first.do(
        "dice 1 1 1 2 3 4",
        "bank",
        "dice 2 2 3 3 4 6",
        "points 0",
        "points 100",
        "points 300",
        "points 0",
    )
    Seated(data_dir, ["ANN"]).do("points 200")
    return lambda *arguments: farkle_pi("history", *arguments)


def test_averages_count_farkles_and_a_name_is_one_player_in_any_case(history):
    (book,) = history("--json").lines
    assert [(game["id"], game["winners"]) for game in book["games"]] == [(2, []), (1, ["Ann"])]
    ann = {
        "name": "ANN",
        "games": 1,
        "wins": 1,
        "turns": 4,
        "farkles": 1,
        "average": 200,
        "best_turn": 300,
    }
    assert book["players"][0] == ann
    assert book["dice"]["counts"] == [3, 3, 3, 2, 0, 1]
    assert "Too few throws to tell: 12 dice" in history().out


def test_a_game_as_text_as_csv_and_as_a_script(history, farkle_pi, tmp_path):
    assert "Ann banks 300 and has 600\nLast round" in history(1).out
    rows = list(csv.reader(io.StringIO(history(1, "--as", "CSV").out)))
    assert rows[0][-1] == rows[2][1] == f"'{SLY}"
    assert rows[1] == ["1", "Ann", "1 1 1 2 3 4", "banked", "300", "300", "0"]
    (tmp_path / "game.txt").write_text(history(1, "--as", "script").out)
    assert farkle_pi("replay", tmp_path / "game.txt", "--json").lines[-1]["scores"] == {
        "Ann": 600,
        SLY: 100,
    }


def test_a_game_that_is_not_there_is_named(history):
    assert (history(7).status, "has no game 7" in history(7).err) == (1, True)
    assert history("--as", "csv").status == 2


def test_fair_dice_are_seldom_accused_and_loaded_ones_are_caught():
    rng = np.random.default_rng(0)

    def accused(odds):
        samples = rng.multinomial(ENOUGH_DICE, odds, 4000)
        return np.mean(
            [fairness(Counter(dict(enumerate(s, 1)))).chance < UNLIKELY for s in samples]
        )

    assert 0.005 < accused([1 / 6] * 6) < 0.015
    assert accused([0.25] + [0.15] * 5) > 0.95
