import sqlite3
from contextlib import closing

import pytest

from farkle_pi import Game, Rules
from farkle_pi.errors import StorageError
from farkle_pi.store.journal import Journal
from farkle_pi.store.startup import game_to_play, saved_games
from tests.helpers import THROW, Seated


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "games.sqlite")) as db, db:
        return db.execute(statement).fetchall()


def test_every_step_is_on_disk_by_the_time_it_is_told(tmp_path):
    table = Seated(tmp_path)
    for line in (
        THROW,
        "fix 1 1 2 3 3 6",
        "press BANK",
        "press UNDO",
        "redo",
        "add Zoë",
        "set target = 900",
    ):
        table.do("wait 0", "motion", "lying", line)
        resumed = Journal(tmp_path / "games.sqlite").latest()
        assert list(resumed.history()) == list(table.game.history())
    assert sql(tmp_path, "SELECT count(*) FROM steps") == [(7,)]


def test_a_saved_outcome_stands_whatever_the_scorer_now_says(tmp_path):
    Seated(tmp_path).do(THROW, "press BANK")
    sql(tmp_path, "UPDATE steps SET step = replace(step, '150', '175')")
    assert Journal(tmp_path / "games.sqlite").latest().scores["Ann"] == 175


def test_a_step_that_cannot_be_saved_is_said_and_saved_with_the_next(tmp_path):
    table = Seated(tmp_path)
    sql(
        tmp_path,
        "CREATE TRIGGER full BEFORE INSERT ON steps BEGIN SELECT raise(FAIL, 'disk is full'); END",
    )
    table.do(THROW)
    assert (table.announcements[0].headline, table.screen.note) == ("NOT SAVED", "Not saved!")
    sql(tmp_path, "DROP TRIGGER full")
    assert table.do("press BANK").screen.note == ""
    assert Journal(tmp_path / "games.sqlite").latest() == table.game


def test_a_newer_file_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "games.sqlite"
    sql(tmp_path, "PRAGMA user_version = 2")
    content = path.read_bytes()
    with pytest.raises(StorageError, match="newer Farkle Pi"):
        game_to_play(Journal(path), None, None, roll_off=False)
    assert path.read_bytes() == content


def test_play_resumes_unless_other_players_or_rules_are_asked_for():
    journal = Journal()
    game = game_to_play(journal, ["Ann", "Bob"], None, roll_off=False)[0].throw("1 2 3 4 5 6")
    journal.commit(game)
    assert game_to_play(journal, None, None, False) == (game, None)
    assert game_to_play(journal, ["Ann", "Bob"], Rules.load(), False) == (game, None)
    assert game_to_play(journal, None, Rules.load("doubling"), False)[0] == Game.start(
        ["Ann", "Bob"], Rules.load("doubling")
    )
    assert list(journal.unfinished().values()) == [{"Ann": 0, "Bob": 0}]


def test_a_second_play_on_the_same_folder_is_refused(tmp_path):
    with saved_games(tmp_path), pytest.raises(StorageError, match="Another"), saved_games(tmp_path):
        pass
