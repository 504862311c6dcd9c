"""Folders from earlier releases are migrated at the start, and lose nothing on the way."""

import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from unittest.mock import Mock

import pytest

from farkle_pi.doctor.storage import check_storage
from farkle_pi.store.backup_file import BackupFile
from farkle_pi.store.backups import BACKUP_NAMES
from farkle_pi.store.game_in_play import copies_in
from farkle_pi.store.journal import Journal
from farkle_pi.store.saved_format import FORMAT
from farkle_pi.store.startup import saved_games
from tests.helpers import ROOT
from tests.store.test_backups import JUNK, evening, history, names, start
from tests.store.test_journal import sql

OLDER, NEWER = "backups/games-000002.sqlite", "backups/games-000003.sqlite"


@pytest.fixture(scope="module")
def three_games(tmp_path_factory):
    """With a whole copy of the database from after the second game, and one from after the last."""
    folder = tmp_path_factory.mktemp("three")
    (folder / "backups").mkdir()
    for players, copy in (("AB", OLDER), ("C", NEWER)):
        evening(folder, players, backed_up=False)
        with closing(sqlite3.connect(shutil.copy(folder / "games.sqlite", folder / copy))) as db:
            db.execute("PRAGMA journal_mode = DELETE")
    for path in copies_in(folder):
        path.unlink()
    return folder


@pytest.fixture
def folder(three_games, data_dir):
    return shutil.copytree(three_games, data_dir)


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("backup", BACKUP_NAMES)
def test_whole_copies_become_two_backups_that_each_have_every_game(folder, backup):
    assert start(folder)[1] == ""
    assert sorted(files_in(folder / "backups")) == list(BACKUP_NAMES)
    (folder / "games.sqlite").unlink()
    (folder / "backups" / backup).unlink()
    start(folder)
    assert names(folder) == "ABC"


def test_games_that_only_a_whole_copy_has_come_back_though_their_numbers_are_taken(folder):
    (folder / "games.sqlite").unlink()
    (folder / "backups").rename(folder / "away")
    evening(folder, "X", backed_up=False)
    (folder / "away").rename(folder / "backups")
    assert (start(folder)[0].winner, names(folder)) == ("X", "ABCX")


def test_a_damaged_whole_copy_is_kept_and_an_older_one_serves(folder):
    for name in ("games.sqlite", NEWER):
        (folder / name).write_bytes(JUNK)
    start(folder)
    assert (names(folder), files_in(folder / "damaged")[Path(NEWER).name]) == ("AB", JUNK)


@pytest.mark.parametrize("games_added", range(6))
def test_a_migration_that_is_cut_off_removes_nothing_and_is_finished(
    folder, monkeypatch, games_added
):
    before = files_in(folder / "backups")
    power, add = Mock(side_effect=[*[None] * games_added, KeyboardInterrupt]), BackupFile.add
    with monkeypatch.context() as patch:
        patch.setattr(BackupFile, "add", lambda *arguments: power() or add(*arguments))
        with pytest.raises(KeyboardInterrupt):
            start(folder)
    assert before.items() <= files_in(folder / "backups").items()
    (folder / "games.sqlite").unlink()
    start(folder)
    assert (names(folder), sorted(files_in(folder / "backups"))) == ("ABC", list(BACKUP_NAMES))


def test_whole_copies_stay_and_serve_while_a_backup_cannot_be_written(folder):
    before = files_in(folder / "backups")
    (folder / "backups" / BACKUP_NAMES[1]).mkdir()
    start(folder)
    assert before.items() <= files_in(folder / "backups").items()
    (folder / "backups" / BACKUP_NAMES[0]).unlink()
    (folder / "games.sqlite").unlink()
    start(folder)
    assert names(folder) == "ABC"


@pytest.mark.parametrize("offer", ["backup-on-offer.sqlite", "restore-on-offer"])
def test_an_offer_to_restore_that_nobody_answered_is_carried_out_once(folder, tmp_path, offer):
    place = tmp_path / "offered/damaged/1"
    place.mkdir(parents=True)
    (place / offer).touch()
    shutil.copy(folder / NEWER, place / (offer if offer.endswith(".sqlite") else "games.sqlite"))
    evening(tmp_path / "offered", "X", backed_up=False)
    assert "3 games are restored" in start(tmp_path / "offered")[1]
    assert (names(tmp_path / "offered"), start(tmp_path / "offered")[1]) == ("ABCX", "")


def test_games_that_were_declined_stay_away(folder, tmp_path):
    shutil.copytree(folder / "backups", tmp_path / "declined/damaged/1")
    assert (start(tmp_path / "declined")[1], names(tmp_path / "declined")) == ("", "")


def test_the_history_and_the_doctor_read_an_old_folder_and_do_not_migrate_it(folder, farkle_pi):
    before = files_in(folder)
    assert len(farkle_pi("history", "--json").lines[0]["games"]) == 3
    assert [result.verdict for result in check_storage(folder)][1:] == ["ok", "ok"]
    assert before.items() <= files_in(folder).items()
    (folder / "games.sqlite").write_bytes(b"")
    assert "missing" in farkle_pi("history").err


@pytest.fixture
def released(data_dir):
    return shutil.copytree(ROOT / "fixtures/formats/fdade77/data", data_dir)


def test_a_start_raises_the_format_so_that_an_earlier_release_refuses_the_games(released):
    before = sql(released, "SELECT * FROM steps")
    assert start(released)[1] == ""
    assert sql(released, "PRAGMA user_version") == [(FORMAT,)]
    assert sql(released, "SELECT * FROM steps") == before


def test_a_power_cut_that_loses_the_raised_format_loses_no_step(released, tmp_path):
    with saved_games(released) as journal:
        game = journal.latest().bank()
        journal.commit(game, "order")
        cut = shutil.copytree(released, tmp_path / "cut")
    (cut / "games.sqlite-wal").write_bytes(b"")
    assert sql(cut, "PRAGMA user_version") == [(1,)]
    assert (start(cut)[0], sql(cut, "PRAGMA user_version")) == (game, [(FORMAT,)])
    assert Journal(cut / "games.sqlite").has_done("order")


def test_games_of_format_1_open_on_a_card_that_cannot_be_written_to(released, monkeypatch):
    with monkeypatch.context() as card:
        card.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=ReadOnlyCard))
        game, told = start(released)
    assert (told, sql(released, "PRAGMA user_version")) == ("", [(1,)])
    assert start(released) == (game, "")


def test_games_that_the_first_release_had_not_backed_up_are_before_play_begins(data_dir):
    shutil.copytree(ROOT / "fixtures/formats/9ebff01/data", data_dir)
    start(data_dir)
    before = history(data_dir)
    (data_dir / "games.sqlite").write_bytes(JUNK)
    start(data_dir)
    assert history(data_dir) == before


class ReadOnlyCard(sqlite3.Connection):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.execute("PRAGMA query_only = 1")
