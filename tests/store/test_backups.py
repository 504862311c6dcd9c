import os
from contextlib import closing

import pytest

from farkle_pi.errors import DamageError
from farkle_pi.recording.labels import Label, add_label, read_labels
from farkle_pi.recording.quota import make_room
from farkle_pi.store import backups
from farkle_pi.store.archive import Archive
from farkle_pi.store.journal import Journal
from farkle_pi.store.startup import game_to_play
from tests.helpers import THROW, Seated


def finished_game(folder, points=600):
    table = Seated(folder, ["Ann"], target=500)
    table.journal.after_a_game = lambda: backups.back_up(folder)
    table.do(f"points {points}").journal.close()


def test_a_backup_follows_every_game_and_five_are_kept(tmp_path):
    for points in range(500, 1200, 100):
        finished_game(tmp_path, points)
    kept = backups.backups_in(tmp_path)
    assert [path.name for path in kept] == [f"games-{n:06}.sqlite" for n in range(3, 8)]
    assert Journal(kept[-1]).latest().scores == {"Ann": 1100}


def test_a_game_that_is_left_for_a_new_one_is_backed_up_too():
    table, ended = Seated().do("points 50"), []
    table.journal.after_a_game = lambda: ended.append(True)
    table.do("points 50").menu("Game", "New game", "Yes")
    assert ended == [True]


@pytest.mark.parametrize("start", [0, 4096])
def test_a_damaged_file_is_set_aside_and_the_backup_is_offered_until_answered(tmp_path, start):
    finished_game(tmp_path)
    path = tmp_path / "games.sqlite"
    path.write_bytes(damaged := path.read_bytes()[:start].ljust(path.stat().st_size, b"?"))
    with pytest.raises(DamageError):
        backups.back_up(tmp_path)
    with closing(Journal(path)) as journal:
        game, trouble = game_to_play(journal, None, None, roll_off=False)
    assert (game.move_number, "set aside" in str(trouble)) == (0, True)
    assert (tmp_path / "damaged/1/games.sqlite").read_bytes() == damaged
    table = Seated(tmp_path)  # the plug was pulled before anybody answered
    assert table.screen.title == "Saved games damaged"
    assert table.choose("Restore the backup").game.scores == {"Ann": 600}
    assert Seated(tmp_path).screen.mover == "Ann"


def test_a_backup_restored_later_adds_its_games_to_those_played_since(tmp_path):
    finished_game(tmp_path)
    (tmp_path / "games.sqlite").write_bytes(b"junk" * 999)
    game_to_play(Journal(tmp_path / "games.sqlite"), None, None, roll_off=False)
    table = Seated(tmp_path).do(THROW, "press BANK")
    table.menu("Game", "Continue a game", "From the backup", "Restore the backup").do("points 50")
    assert [game.scores for game in Archive(tmp_path).games(9)] == [
        {"Ann": 150, "Bob": 50},
        {"Ann": 600},
    ]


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
    assert [path.name for path in tmp_path.iterdir()] == ["games.sqlite"]


def test_pictures_go_oldest_first_fixes_last_and_games_never(tmp_path):
    names = ["fixes/a.jpg", "recordings/b.zip", "fixes/c.jpg", "recordings/d.zip", "games.sqlite"]
    for age, name in enumerate(names):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_bytes(b"x" * 100)
        os.utime(path, (age, age))
    for name in ("a.jpg", "c.jpg"):
        add_label(tmp_path / "fixes", Label(name, [1]))
    for room, left in ((300, "acdg"), (200, "acg"), (0, "cg")):
        make_room(tmp_path, room, newest=tmp_path / "fixes/c.jpg")
        assert (
            "".join(name.rpartition("/")[2][0] for name in names if (tmp_path / name).exists())
            == left
        )
    assert read_labels(tmp_path / "fixes") == [Label("c.jpg", [1])]


def test_one_spoilt_game_leaves_the_others_where_they_are(tmp_path):
    finished_game(tmp_path)
    table = Seated(tmp_path).do(THROW)
    with table.journal._db as db:
        db.execute("UPDATE steps SET step = '{' WHERE game = 2")
    game, trouble = game_to_play(Journal(tmp_path / "games.sqlite"), None, None, roll_off=False)
    assert (game.move_number, "Game 2" in str(trouble), Archive(tmp_path).load(1).winner) == (
        0,
        True,
        "Ann",
    )


def test_games_that_were_left_unsaved_are_saved_when_the_card_comes_right(tmp_path):
    table = Seated(tmp_path).do("points 100")
    table.journal._db.execute("PRAGMA query_only = 1")
    table.do("points 200").menu("Game", "New game", "Yes").do("points 300")
    assert table.menu("Game", "Continue a game", "Ann 100, Bob 0").game.scores["Bob"] == 200
    assert table.menu("Box", "Shut down", "Yes").announcements[-1].headline == "NOT SAVED"
    table.journal._db.execute("PRAGMA query_only = 0")
    assert table.do("wait 6").announcements[-1].text == "All is saved again"
    assert [list(game.scores.values()) for game in Archive(tmp_path).games(9)] == [
        [100, 200],
        [300, 0],
    ]
