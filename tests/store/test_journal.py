import sqlite3
from contextlib import closing

import pytest

from farkle_pi import Game, Rules
from farkle_pi.store.archive import Archive
from farkle_pi.store.journal import Journal
from farkle_pi.store.saved_format import FORMAT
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
    sql(tmp_path, f"PRAGMA user_version = {FORMAT + 1}")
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


def restarted(table, folder):
    table.journal.close()
    journal = Journal(folder / "games.sqlite")
    journal.latest()
    return journal


def test_orders_for_steps_new_games_and_continued_ones_are_known_after_a_restart(tmp_path):
    table = Seated(tmp_path)
    table.journal.commit(table.game.enter(500), "step")
    table.journal.begin(Game.start(["Cy"]), "new")
    table.journal.begin(Game.start(["Di"]), "newer")
    assert table.journal.resume(1, "continue").scores["Ann"] == 500
    for journal in (table.journal, restarted(table, tmp_path)):
        assert all(map(journal.has_done, ("step", "new", "newer", "continue")))
        assert (journal.has_done("Ann"), journal.game_id) == (False, 1)


def test_an_order_is_saved_exactly_when_its_step_is(tmp_path):
    table = Seated(tmp_path)
    sql(tmp_path, FAIL_EVERY_WRITE)
    game = table.game.enter(500)
    with pytest.raises(StorageError):
        table.journal.commit(game, "first")
    assert table.journal.has_done("first")
    assert not Journal(tmp_path / "games.sqlite").has_done("first")
    assert table.journal.unsaved == (
        "The last move of game 1 could not be saved: "
        "it stands at Ann 500, Bob 0, and will resume at Ann 0, Bob 0"
    )
    sql(tmp_path, "DROP TRIGGER failing")
    table.journal.commit(game.enter(50), "second")
    assert table.journal.unsaved is None
    assert all(map(restarted(table, tmp_path).has_done, ("first", "second")))


def test_a_game_with_no_step_gives_up_its_number_and_one_with_no_throw_is_not_listed(tmp_path):
    table = Seated(tmp_path)
    assert table.menu("Game", "New game", "Yes").journal.game_id == 1
    table.do("add Cy", "points 500", "press UNDO")
    table.journal.begin(Game.start(["Di"]).throw([1, 2, 3, 4, 6, 6]))
    assert [game.id for game in Archive(tmp_path).games()] == [2]
    assert table.journal.unfinished() == {}


def test_an_unsaved_game_is_not_added_to_the_game_that_took_its_number(tmp_path):
    table = Seated(tmp_path)
    sql(tmp_path, FAIL_EVERY_WRITE)
    table.do("points 500")
    with pytest.raises(StorageError):
        table.journal.begin(Game.start(["Cy"]))
    game = table.journal.resume(1)
    sql(tmp_path, "DROP TRIGGER failing")
    table.journal.commit(game)
    assert list(restarted(table, tmp_path).latest().history()) == list(game.history())
