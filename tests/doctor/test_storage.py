import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from farkle_pi.doctor.storage import check_storage
from farkle_pi.game.game import Game
from farkle_pi.store.journal import Journal

SAMPLE = Path(__file__).parents[2] / "fixtures/formats/9ebff01/data/games.sqlite"


@pytest.fixture
def games(tmp_path):
    return Path(shutil.copyfile(SAMPLE, tmp_path / "games.sqlite"))


def checked(folder):
    return {result.check: result for result in check_storage(folder)}


def execute(database, statement):
    with closing(sqlite3.connect(database)) as db, db:
        db.execute(statement)


def damage(database):
    with database.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 4096)


def test_games_are_read_during_play_and_after_it_and_nothing_is_left_behind(tmp_path):
    def check():
        before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
        assert checked(tmp_path)["saved games"].found == "1, of which 0 finished, and no damage"
        assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == before

    with closing(Journal(tmp_path / "games.sqlite")) as journal:
        journal.begin(Game.start(["Ann", "Bob"]))
        check()
    check()


def test_a_missing_folder_is_not_made(tmp_path):
    assert checked(tmp_path / "new")["storage"].verdict != "failed"
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (damage, "is damaged"),
        (lambda games: games.write_text("no database" * 99), "is damaged"),
        (lambda games: execute(games, "PRAGMA user_version = 99"), "newer"),
    ],
)
def test_games_that_cannot_be_loaded_fail(games, spoil, cause):
    spoil(games)
    result = checked(games.parent)["saved games"]
    assert (result.verdict, cause in result.found) == ("failed", True)


def test_backups_are_expected_after_a_game_and_are_checked(games, tmp_path):
    execute(games, "UPDATE games SET finished = 1")
    assert checked(tmp_path)["backups"].verdict == "warning"
    (tmp_path / "backups").mkdir()
    backup = Path(shutil.copyfile(games, tmp_path / "backups/1.sqlite"))
    assert checked(tmp_path)["backups"].verdict == "ok"
    damage(backup)
    assert checked(tmp_path)["backups"].found.endswith(": 1.sqlite")


@pytest.mark.parametrize(("megabytes", "verdict"), [(1, "failed"), (100, "warning"), (900, "ok")])
def test_free_space(tmp_path, monkeypatch, megabytes, verdict):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=megabytes * 10**6))
    assert checked(tmp_path)["storage"].verdict == verdict


def test_a_folder_that_cannot_be_written_to_fails(games):
    assert "cannot be written to" in checked(games / "inside")["storage"].found


@pytest.mark.skipif(os.name != "posix" or os.getuid(), reason="only root can give a folder away")
def test_games_left_by_sudo_are_named(games, tmp_path):
    os.chown(tmp_path, 4242, 4242)
    assert checked(tmp_path)["storage"].found.endswith("cannot write to games.sqlite")
    os.chown(games, 0, 4242)
    games.chmod(0o660)
    assert checked(tmp_path)["storage"].verdict != "failed"
