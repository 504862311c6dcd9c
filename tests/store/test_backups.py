"""A failing card: what the players are told, and what comes back."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from farkle_pi import Game, Rules
from farkle_pi.doctor.storage import check_storage
from farkle_pi.store import recovery
from farkle_pi.store.archive import Archive
from farkle_pi.store.backups import BACKUP_DAMAGED, GAMES_DAMAGED, back_up, backups_in
from farkle_pi.store.journal import Journal
from farkle_pi.store.startup import game_to_play, saved_games
from farkle_pi.support.errors import DamageError, NoSuchGameError
from tests.helpers import THROW, Seated

RULES = Rules.load().changed(target=5000, opening=0)
PAGE = 4096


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


def test_the_game_in_play_is_on_offer_even_before_any_backup(tmp_path):
    Seated(tmp_path).do("points 350").journal.close()
    (tmp_path / "games.sqlite").write_bytes(b"junk" * 999)
    start(tmp_path)
    assert Seated(tmp_path).choose("Restore the backup").game.scores == {"Ann": 350, "Bob": 0}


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


def test_an_old_game_that_has_gone_comes_back(folder):
    with closing(sqlite3.connect(folder / "games.sqlite")) as db:
        db.executescript("DELETE FROM steps WHERE game = 2; DELETE FROM games WHERE id = 2")
    assert "1 game is restored" in start(folder)[1]
    assert names(folder) == "ABCDE"


@pytest.mark.parametrize("spoilt_from", [0, PAGE])
@pytest.mark.parametrize("newest_backup", [None, b"", b"junk" * 999])
def test_a_damaged_database_is_set_aside_and_its_games_offered(folder, spoilt_from, newest_backup):
    path = folder / "games.sqlite"
    overwrite(path, spoilt_from, b"?" * (path.stat().st_size - spoilt_from))
    damaged = path.read_bytes()
    if newest_backup is not None:
        backups_in(folder)[0].write_bytes(newest_backup)
    game, told = start(folder)
    assert (game.move_number, "set aside" in told) == (0, True)
    assert (folder / "damaged/1/games.sqlite").read_bytes() == damaged
    table = Seated(folder)  # The plug was pulled before anybody answered.
    assert table.choose("Restore the backup").game.winner == "E"
    assert (names(folder), table.journal.backup_on_offer()) == ("ABCDE", False)


def test_games_restored_later_join_those_played_since(folder):
    (folder / "games.sqlite").write_bytes(b"junk" * 999)
    start(folder)
    table = Seated(folder, ["Z"]).do(THROW, "press BANK")
    assert back_up(folder, check_everything=True) == []
    assert table.journal.answer_offer(restore=True) is None
    table.do("points 50")
    assert list(history(folder).values()) == [("Z", 200), *((name, 5000) for name in "EDCBA")]


def test_a_game_that_awaits_a_restore_is_not_said_never_to_have_been_played(folder):
    (folder / "games.sqlite").write_bytes(b"junk" * 999)
    start(folder)
    with pytest.raises(DamageError, match="restore the backup"):
        Archive(folder).load(1)
    Seated(folder).choose("Restore the backup")
    assert Archive(folder).load(1).winner == "A"
    with pytest.raises(NoSuchGameError):
        Archive(folder).load(99)


def test_the_history_says_that_games_await_a_restore(folder, farkle_pi):
    (folder / "games.sqlite").write_bytes(b"junk" * 999)
    start(folder)
    assert "restore them" in farkle_pi("history", "--data-dir", folder).err
    Seated(folder).choose("Restore the backup")
    assert farkle_pi("history", "--data-dir", folder).err == ""


def test_a_restore_from_the_menu_feeds_the_watchdog_for_every_game(folder):
    (folder / "games.sqlite").write_bytes(b"junk" * 999)
    start(folder)
    table = Seated(folder, ["Z"])
    calls = []
    table.journal.during_a_restore = lambda: calls.append(True)
    table.journal.answer_offer(restore=True)
    assert len(calls) >= 2 * len("ABCDE")  # once to compare each game, and once to write it


def test_damage_during_play_keeps_the_game_in_play_once_and_under_its_number(folder):
    table = Seated(folder, ["Z"]).do("points 50", "points 50")
    table.journal.close()
    (folder / "games.sqlite").write_bytes(b"junk" * 999)
    assert table.do("points 50").screen.note == "Not saved!"
    assert table.do("wait 6").announcements[-1].text == "All is saved again"
    assert history(folder) == {6: ("Z", 150)}
    table.journal.answer_offer(restore=True)
    assert (names(folder), table.do("points 50").game.scores) == ("ABCDEZ", {"Z": 200})
    assert start(folder) == (table.game, "")


def test_games_that_are_declined_stay_away_but_are_not_deleted(folder):
    (folder / "games.sqlite").write_bytes(b"junk" * 999)
    start(folder)
    Seated(folder, ["Z"]).choose("Go without").do("points 50").journal.close()
    assert (back_up(folder, check_everything=True), start(folder)[1]) == ([], "")
    assert names(folder) == "Z"
    shutil.copytree(folder / "damaged/2", folder / "backups", dirs_exist_ok=True)
    start(folder)
    assert names(folder) == "ABCDEZ"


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


@pytest.fixture
def from_version_1(folder):
    """Five games, with the whole copies that version 1.0 made as backups."""
    shutil.rmtree(folder / "backups")
    (folder / "game-in-play.jsonl").unlink()
    (folder / "backups").mkdir()
    for number in (4, 5):
        copy = shutil.copy(folder / "games.sqlite", folder / f"backups/games-00000{number}.sqlite")
        with closing(sqlite3.connect(copy)) as db:
            db.executescript(
                f"""PRAGMA journal_mode = DELETE;
                DELETE FROM steps WHERE game > {number}; DELETE FROM games WHERE id > {number}"""
            )
    return folder


def test_old_backups_are_deleted_only_once_newer_files_hold_their_games(from_version_1):
    folder = from_version_1
    (folder / "games.sqlite").write_bytes(b"")
    evening(folder, "X")
    assert back_up(folder, check_everything=True) == [GAMES_DAMAGED]
    assert len(backups_in(folder)) == 4
    start(folder)
    assert back_up(folder, check_everything=True) == []
    assert [path.name for path in backups_in(folder)] == ["games-a.sqlite", "games-b.sqlite"]
    (folder / "games.sqlite").write_bytes(b"")
    start(folder)
    assert names(folder) == "ABCDEX"


def test_an_older_backup_serves_if_the_newest_is_damaged(from_version_1):
    for path in (from_version_1 / "games.sqlite", backups_in(from_version_1)[0]):
        path.write_bytes(b"junk" * 999)
    start(from_version_1)
    Seated(from_version_1).choose("Restore the backup")
    assert names(from_version_1) == "ABCD"


def test_an_offer_that_version_1_left_open_can_be_taken(from_version_1, tmp_path):
    (tmp_path / "damaged/1").mkdir(parents=True)
    shutil.copy(backups_in(from_version_1)[0], tmp_path / "damaged/1/backup-on-offer.sqlite")
    table = Seated(tmp_path).choose("Restore the backup")
    assert (names(tmp_path), table.journal.backup_on_offer()) == ("ABCDE", False)


def test_looking_for_missing_games_changes_nothing(folder):
    (folder / "games.sqlite").write_bytes(b"")
    before = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    assert recovery.games_are_missing(folder)
    assert {path: path.stat().st_mtime_ns for path in folder.rglob("*")} == before


def test_the_doctor_says_that_games_are_missing(folder):
    (folder / "games.sqlite").write_bytes(b"")
    [result] = [result for result in check_storage(folder) if result.check == "saved games"]
    assert (result.verdict, "missing" in result.found) == ("failed", True)
