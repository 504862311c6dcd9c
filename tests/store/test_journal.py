import sqlite3
from contextlib import closing

import pytest

from farkle_pi import Game, Rules
from farkle_pi.store.archive import Archive
from farkle_pi.store.journal import Journal
from farkle_pi.store.startup import game_to_play, saved_games
from farkle_pi.support.errors import StorageError
from tests.helpers import THROW, Seated

FAIL_EVERY_WRITE = """CREATE TRIGGER failing BEFORE UPDATE ON games
    BEGIN SELECT raise(FAIL, 'the card fails'); END"""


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


def test_a_game_that_is_left_for_a_new_one_is_backed_up_too():
    table, ended = Seated().do("points 50"), []
    table.journal.after_a_game = lambda: ended.append(True)
    table.do("points 50").menu("Game", "New game", "Yes")
    assert ended == [True]


def test_a_full_card_is_told_and_nothing_is_lost_when_there_is_room_again(tmp_path):
    table = Seated(tmp_path, target=1_000_000)
    pages = table.journal._db.execute("PRAGMA page_count").fetchone()[0]
    table.journal._db.execute(f"PRAGMA max_page_count = {pages}")
    table.do(*["points 50"] * 40)
    told = table.announcements[-2]
    assert (told.headline, "disk is full" in told.text, table.screen.note) == (
        "NOT SAVED",
        True,
        "Not saved!",
    )
    table.journal._db.execute("PRAGMA max_page_count = 9999")
    table.do("points 50")
    assert Archive(tmp_path).load(1).move_number == 41


def test_reading_the_games_makes_no_file_and_sees_a_game_in_play(tmp_path):
    table = Seated(tmp_path).do("points 50")
    assert Archive(tmp_path).load(1).scores["Ann"] == 50
    table.journal.close()
    assert Archive(tmp_path).games(1)[0].scores["Ann"] == 50
    assert [path.name for path in tmp_path.glob("games*")] == ["games.sqlite"]


def test_games_that_were_left_unsaved_are_saved_when_the_card_comes_right(tmp_path):
    table = Seated(tmp_path).do("points 100")
    sql(tmp_path, FAIL_EVERY_WRITE)
    table.do("points 200").menu("Game", "New game", "Yes").do("points 300")
    assert table.menu("Game", "Continue a game", "Ann 100, Bob 0").game.scores["Bob"] == 200
    assert table.menu("Box", "Shut down", "Yes").announcements[-1].headline == "NOT SAVED"
    sql(tmp_path, "DROP TRIGGER failing")
    assert table.do("wait 6").announcements[-1].text == "All is saved again"
    assert [list(game.scores.values()) for game in Archive(tmp_path).games(9)] == [
        [100, 200],
        [300, 0],
    ]


def test_a_game_is_dated_by_its_last_step_and_the_date_never_goes_back(tmp_path):
    table = Seated(tmp_path)
    [(today,)] = sql(tmp_path, "SELECT day FROM games")
    sql(tmp_path, "UPDATE games SET day = '1969-12-31'")
    table.do("points 50")
    assert Archive(tmp_path).games()[0].day >= today
    sql(tmp_path, "UPDATE games SET day = '2999-01-01'")
    table.do("points 50")
    assert Archive(tmp_path).games()[0].day == "2999-01-01"


def test_a_connection_that_could_only_read_is_not_kept(tmp_path):
    table = Seated(tmp_path)
    table.journal._db.execute("PRAGMA query_only = 1")  # as when it opened on a read-only card
    assert table.do("points 50").announcements[0].headline == "NOT SAVED"
    assert table.do("wait 6").announcements[-1].text == "All is saved again"


def test_steps_are_never_added_to_a_game_that_has_changed_on_the_card(tmp_path):
    table = Seated(tmp_path).do("points 50", "points 100")
    sql(tmp_path, "DELETE FROM steps WHERE id = 2")
    table.do("points 150")
    assert Journal(tmp_path / "games.sqlite").latest().scores == {"Ann": 200, "Bob": 100}
