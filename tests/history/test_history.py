import csv
import io
from collections import Counter

import numpy as np
import pytest

from farkle_pi import Game, Rules
from farkle_pi.game import moves
from farkle_pi.history import digests
from farkle_pi.history.digests import CACHE_FILE
from farkle_pi.history.fairness import ENOUGH_DICE, UNLIKELY, fairness
from farkle_pi.history.records import History, Wanted
from farkle_pi.history.score_sheets import Sheet, written_as
from farkle_pi.support.errors import IllegalMoveError, InvalidInputError
from tests.helpers import Seated
from tools.saved_games import store_copies

ANY_BANK = Rules.load().changed(opening=0)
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
    assert "too early to tell" in history().out


def test_a_game_as_text_as_csv_and_as_a_script(history, farkle_pi, tmp_path):
    assert "Ann banks 300 and has 600\nLast round" in history(1).out
    rows = list(csv.reader(io.StringIO(history(1, "--as", "CSV").out)))
    assert rows[0][0] == "\ufeffturn"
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


def test_adjustments_are_rows_of_the_sheet_so_that_each_column_adds_up():
    game = Game.start(["Ann", "Bob"], ANY_BANK).enter(300).throw("1 2 3 3 4 6")
    game = game.play(moves.Adjust(0, -50)).throw("5 2 3 3 4").bank().play(moves.Adjust(1, 25))
    assert list(csv.reader(io.StringIO(written_as(Sheet.CSV, game))))[1:] == [
        ["1", "Ann", "", "banked", "300", "300", "0"],
        ["", "Ann", "", "adjusted", "-50", "250", "0"],
        ["2", "Bob", "1 2 3 3 4 6 / 2 3 3 4 5", "banked", "150", "250", "150"],
        ["", "Bob", "", "adjusted", "25", "250", "175"],
    ]


def test_every_game_is_on_one_page_and_in_the_records(tmp_path, monkeypatch):
    short = ANY_BANK.changed(target=100, last_round="none")
    store_copies(tmp_path, Game.start(["Anna", "Cy"], short).enter(100), 3)
    store_copies(tmp_path, Game.start(["Ann", "Bob"], short).enter(100), 510)
    history = History(tmp_path)
    page = history.games(Wanted(limit=200))
    listed = [game.id for game in page.games]
    while page.next_before:
        page = history.games(Wanted(before=page.next_before, limit=200))
        listed += [game.id for game in page.games]
    assert listed == list(range(513, 0, -1))
    totals = [
        history.games(Wanted(player, limit=1)).total for player in ("ANN", "anna", "nn", "Di")
    ]
    assert totals == [510, 3, 513, 0]
    records = history.games_and_records()[1]
    assert {record.name: record.wins for record in records.players} == {"Ann": 510, "Anna": 3}

    history.save_cache()
    with monkeypatch.context() as patch:
        patch.delattr(digests, "standing_moves")
        assert History(tmp_path).games_and_records()[1] == records
    (tmp_path / CACHE_FILE).write_text("\0")
    assert History(tmp_path).games_and_records()[1] == records


def test_spellings_are_merged_and_separated_but_never_two_at_one_table(tmp_path):
    for players in (["Anne", "Bob"], ["Annie"], ["Ann"]):
        store_copies(tmp_path, Game.start(players, ANY_BANK).enter(100), 1)

    def turns():
        return {
            record.name: record.turns for record in History(tmp_path).games_and_records()[1].players
        }

    History(tmp_path).merge("Annie", "anne")
    History(tmp_path).merge("Anne", "Ann")
    assert turns() == {"Ann": 3}
    with pytest.raises(IllegalMoveError, match="same game"):
        History(tmp_path).merge("Bob", "Ann")
    with pytest.raises(InvalidInputError, match="Nobody called Di"):
        History(tmp_path).merge("Di", "Ann")
    History(tmp_path).separate("Anne")
    assert turns() == {"Ann": 2, "Anne": 1}
