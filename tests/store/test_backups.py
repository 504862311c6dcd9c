"""A failing card: what the players are told, and what comes back."""

import shutil
import sqlite3
from contextlib import closing
from threading import Event
from unittest.mock import Mock

import pytest

from farkle_pi import Game, Rules
from farkle_pi.doctor.storage import check_storage
from farkle_pi.store import recovery
from farkle_pi.store.archive import Archive
from farkle_pi.store.backup_worker import BackupWorker
from farkle_pi.store.backups import BACKUP_DAMAGED, GAMES_DAMAGED, back_up, backups_in
from farkle_pi.store.journal import Journal
from farkle_pi.store.startup import game_to_play, saved_games
from tests.helpers import Seated

RULES = Rules.load().changed(target=5000, opening=0)
PAGE = 4096
JUNK = b"junk" * 999


def play(journal, name, turns=50):
    """One game for one player. Fifty turns finish it."""
    game = Game.start([name], RULES)
    journal.begin(game)
    for _ in range(turns):
        game = game.enter(100)
        journal.commit(game)


def evening(folder, names, backed_up=True):
    with closing(Journal(folder / "games.sqlite")) as journal:
        for name in names:
            play(journal, name)
            if backed_up:
                back_up(folder)


def start(folder):
    """The game that a start resumes, and what it tells the players."""
    with saved_games(folder) as journal:
        game, trouble = game_to_play(journal, None, None, roll_off=False)
    return game, str(trouble or "")


def history(folder):
    """Each game's number, player and score, read from its steps."""
    archive = Archive(folder)
    games = {summary.id: archive.load(summary.id) for summary in archive.games()}
    return {number: next(iter(game.scores.items())) for number, game in games.items()}


def names(folder):
    return "".join(sorted(name for name, _ in history(folder).values()))


def overwrite(path, at, content):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(content)


def spoil_page_of(path, name):
    found = path.read_bytes().index(b'"name":"%s","score":2500' % name)
    overwrite(path, found - found % PAGE, bytes(PAGE))


@pytest.fixture(scope="module")
def five_games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("five")
    evening(folder, "ABCDE")
    return folder


@pytest.fixture
def folder(five_games, data_dir):
    return shutil.copytree(five_games, data_dir)


def test_a_sound_folder_starts_without_a_word(folder):
    assert start(folder)[1] == ""
    assert back_up(folder, check_everything=True) == []
    assert not (folder / "damaged").exists()


@pytest.mark.parametrize("how", ["emptied", "deleted"])
def test_the_games_of_an_empty_database_come_back_with_their_numbers(folder, how):
    before = history(folder)
    (folder / "games.sqlite").write_bytes(b"")
    if how == "deleted":
        (folder / "games.sqlite").unlink()
    game, told = start(folder)
    assert ("5 games are restored" in told, game.winner) == (True, "E")
    assert history(folder) == before
    assert start(folder)[1] == ""


@pytest.mark.parametrize("is_backed_up", [True, False])
def test_a_damaged_log_is_noticed_and_made_good_even_if_no_backup_has_its_steps(
    folder, tmp_path, is_backed_up
):
    with closing(Journal(folder / "games.sqlite")) as journal:
        play(journal, "F", turns=10)
        if is_backed_up:
            back_up(folder)
        killed = shutil.copytree(folder, tmp_path / "killed")
    log = killed / "games.sqlite-wal"
    overwrite(log, log.stat().st_size // 2, b"damage")
    game, told = start(killed)
    assert "lost some play" in told
    assert (game.scores, names(killed)) == ({"F": 1000}, "ABCDEF")
    assert start(killed)[1] == ""


@pytest.mark.parametrize("tail", [b"", b'{"moves":[{"mo', bytes(300), b"\xff\n\n"])
def test_a_copy_of_the_game_in_play_that_a_power_cut_has_torn_does_no_harm(folder, tail):
    path = folder / "game-in-play.jsonl"
    lines = path.read_bytes().splitlines(keepends=True)
    for count in (0, 1, 2, 20):
        path.write_bytes(b"".join(lines[:count]) + tail)
        assert (start(folder)[1], names(folder)) == ("", "ABCDE")


def test_a_copy_of_the_game_in_play_whose_score_has_changed_is_not_believed(folder):
    path = folder / "game-in-play.jsonl"
    path.write_bytes(path.read_bytes().replace(b'"score":5000', b'"score":7000'))
    game, told = start(folder)
    assert (game.scores, told) == ({"E": 5000}, "")


@pytest.mark.parametrize("damaged", [b"", JUNK])
def test_games_that_ended_before_any_backup_come_back(folder, damaged):
    evening(folder, "FGH", backed_up=False)
    (folder / "games.sqlite").write_bytes(damaged)
    game, told = start(folder)
    assert (game.winner, names(folder), "8 games are restored" in told) == ("H", "ABCDEFGH", True)
    assert (back_up(folder), len(list((folder / "backups").iterdir()))) == ([], 2)


def test_a_copy_waits_for_as_long_as_a_backup_or_the_database_lacks_its_game(folder):
    evening(folder, "FG", backed_up=False)
    with closing(sqlite3.connect(folder / "games.sqlite")) as db, db:
        db.execute("DELETE FROM steps WHERE id = 300")
    assert back_up(folder) == [GAMES_DAMAGED]
    assert (start(folder)[0].winner, history(folder)[6]) == ("G", ("F", 5000))


def test_a_score_that_the_card_has_changed_is_put_right_from_the_copy(folder):
    evening(folder, "F", backed_up=False)
    with closing(sqlite3.connect(folder / "games.sqlite")) as db, db:
        db.execute("UPDATE steps SET step = replace(step, '5000', '7000') WHERE game = 6")
    game, told = start(folder)
    assert (game.scores, "restored" in told) == ({"F": 5000}, True)


def test_the_game_in_play_comes_back_even_before_any_backup(tmp_path):
    Seated(tmp_path).do("points 350").journal.close()
    (tmp_path / "games.sqlite").write_bytes(JUNK)
    assert start(tmp_path)[0].scores == {"Ann": 350, "Bob": 0}


def test_missing_games_come_back_beside_those_that_took_their_numbers(folder, tmp_path):
    evening(tmp_path, "XY")
    shutil.copytree(folder / "backups", tmp_path / "backups", dirs_exist_ok=True)
    game, told = start(tmp_path)
    assert ("5 games are restored" in told, game.winner, names(tmp_path)) == (True, "Y", "ABCDEXY")
    assert back_up(tmp_path, check_everything=True) == []
    (tmp_path / "games.sqlite").write_bytes(b"")
    start(tmp_path)
    assert names(tmp_path) == "ABCDEXY"


def test_games_that_are_alike_all_come_back(tmp_path):
    evening(tmp_path, "AAA")
    (tmp_path / "games.sqlite").write_bytes(b"")
    start(tmp_path)
    assert names(tmp_path) == "AAA"


def test_a_game_whose_steps_have_outlived_its_row_has_each_of_them_once(folder):
    with closing(sqlite3.connect(folder / "games.sqlite")) as db, db:
        db.execute("DELETE FROM games WHERE id = 2")
    start(folder)
    assert Archive(folder).load(2).move_number == 50


def test_an_old_game_that_has_gone_comes_back(folder):
    with closing(sqlite3.connect(folder / "games.sqlite")) as db:
        db.executescript("DELETE FROM steps WHERE game = 2; DELETE FROM games WHERE id = 2")
    assert "1 game is restored" in start(folder)[1]
    assert names(folder) == "ABCDE"


@pytest.mark.parametrize("spoilt_from", [0, PAGE])
@pytest.mark.parametrize("newest_backup", [None, b"", JUNK])
def test_a_damaged_database_is_kept_and_its_games_restored(folder, spoilt_from, newest_backup):
    path = folder / "games.sqlite"
    overwrite(path, spoilt_from, b"?" * (path.stat().st_size - spoilt_from))
    damaged = path.read_bytes()
    if newest_backup is not None:
        backups_in(folder)[0].write_bytes(newest_backup)
    game, told = start(folder)
    assert (game.winner, names(folder)) == ("E", "ABCDE")
    assert "5 games are restored. The damaged file is kept in damaged/1" in told
    assert (folder / "damaged/1/games.sqlite").read_bytes() == damaged
    assert start(folder) == (game, "")


def test_damage_that_leaves_nothing_to_restore_is_told_as_that(tmp_path):
    (tmp_path / "games.sqlite").write_bytes(JUNK)
    assert "No game could be restored" in start(tmp_path)[1]
    assert start(tmp_path)[1] == ""


def test_a_garbled_step_of_the_last_game_is_repaired_at_once(folder):
    with closing(sqlite3.connect(folder / "games.sqlite")) as db, db:
        db.execute("UPDATE steps SET step = '{' WHERE id = 220")
    game, told = start(folder)
    assert (game.winner, "rebuilt" in told, names(folder)) == ("E", True, "ABCDE")


def test_a_repair_that_is_cut_off_is_told_by_the_history_and_finished(folder, farkle_pi):
    shutil.rmtree(folder / "backups")
    with pytest.raises(KeyboardInterrupt):
        recovery.repair(folder, is_damaged=True, still_running=Mock(side_effect=KeyboardInterrupt))
    assert "missing" in farkle_pi("history").err
    assert ("5 games are restored" in start(folder)[1], names(folder)) == (True, "ABCDE")
    assert farkle_pi("history").err == ""


def test_a_repair_waits_until_the_card_can_be_written_to(folder):
    (folder / "games.sqlite").write_bytes(JUNK)
    (folder / "damaged").touch()  # so that nothing can be set aside
    with saved_games(folder) as journal:
        game, trouble = game_to_play(journal, ["Z"], RULES, roll_off=False)
        assert "cannot be restored yet" in str(trouble)
        (folder / "damaged").unlink()
        journal.commit(game.enter(100))
    assert names(folder) == "ABCDEZ"


def test_a_game_played_before_a_repair_could_be_made_stays_the_last_played(folder):
    (folder / "games.sqlite").write_bytes(b"")
    evening(folder, "Z")
    assert (start(folder)[0].winner, names(folder)) == ("Z", "ABCDEZ")


def test_damage_during_play_is_repaired_and_the_game_in_play_keeps_its_number(folder):
    table = Seated(folder, ["Z"]).do("points 50", "points 50")
    table.journal.during_a_restore = feed_watchdog = Mock()
    table.journal.close()
    (folder / "games.sqlite").write_bytes(JUNK)
    assert table.do("points 50").screen.note == ""
    assert (history(folder)[6], names(folder)) == (("Z", 150), "ABCDEZ")
    assert feed_watchdog.call_count >= len("ABCDE")
    assert start(folder) == (table.game, "")


def test_the_storage_thread_tells_of_a_repair_during_play(folder):
    table, told = Seated(folder, ["Z"]), []
    worker = BackupWorker(folder, table.journal, Mock(is_off=True), dict, told.append, Event())
    table.journal.close()
    (folder / "games.sqlite").write_bytes(JUNK)
    table.do("points 50")
    table.journal.after_a_game()  # so that the thread does not wait
    worker.work()
    assert ["rebuilt" in message for message in told] == [True]


def test_two_damaged_backups_make_up_for_each_other(folder):
    (folder / "games.sqlite").write_bytes(b"")
    for number, path in enumerate(backups_in(folder), 2):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("UPDATE games SET packed = zeroblob(99) WHERE number = ?", (number,))
    start(folder)
    assert names(folder) == "ABCDE"
    assert back_up(folder, check_everything=True) == [BACKUP_DAMAGED]
    assert back_up(folder, check_everything=True) == []


def test_a_damaged_page_in_an_old_game_is_told_backups_go_on_and_it_is_repaired(folder):
    spoil_page_of(folder / "games.sqlite", b"B")
    evening(folder, "F", backed_up=False)
    assert back_up(folder, check_everything=True) == [GAMES_DAMAGED]
    only_backups = shutil.copytree(folder / "backups", folder / "other/backups").parent
    start(only_backups)
    assert names(only_backups) == "ABCDEF"
    game, told = start(folder)
    assert ("rebuilt" in told, game.winner, names(folder)) == (True, "F", "ABCDEF")


def test_a_game_that_no_file_can_give_is_named_once(tmp_path):
    evening(tmp_path, "ABC", backed_up=False)
    shutil.rmtree(tmp_path / "backups")
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as db, db:
        db.execute("UPDATE steps SET step = '{' WHERE id = 70")
    assert back_up(tmp_path, check_everything=True) == [GAMES_DAMAGED]
    assert "No backup had game 2" in start(tmp_path)[1]
    assert (names(tmp_path), start(tmp_path)[1]) == ("AC", "")


def test_a_score_that_the_card_has_changed_does_not_replace_the_true_one(folder):
    with closing(sqlite3.connect(folder / "games.sqlite")) as db, db:
        db.execute("UPDATE steps SET step = replace(step, '5000', '7000') WHERE game = 1")
    assert back_up(folder, check_everything=True) == [GAMES_DAMAGED]
    start(folder)
    assert ("A", 5000) in history(folder).values()


def test_backups_are_small_and_a_game_changes_only_a_few_pages(folder):
    evening(folder, "FGHIJKLMNOPQRSTUVWXYZ")
    path = backups_in(folder)[0]
    before = path.read_bytes()
    evening(folder, "a")
    after = path.read_bytes()
    pages = [slice(at, at + PAGE) for at in range(0, len(after), PAGE)]
    assert 0 < sum(before[page] != after[page] for page in pages) <= 6
    backups = sum(path.stat().st_size for path in backups_in(folder))
    assert backups < (folder / "games.sqlite").stat().st_size / 2


def test_looking_for_missing_games_changes_nothing(folder):
    (folder / "games.sqlite").write_bytes(b"")
    before = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    assert recovery.games_are_missing(folder)
    assert {path: path.stat().st_mtime_ns for path in folder.rglob("*")} == before


def test_the_doctor_says_that_games_are_missing(folder):
    (folder / "games.sqlite").write_bytes(b"")
    [result] = [result for result in check_storage(folder) if result.check == "saved games"]
    assert (result.verdict, "missing" in result.found) == ("failed", True)
