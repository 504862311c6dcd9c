"""Notices that the database has lost games, and brings them back from the backups."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from farkle_pi.store import damaged_files, database
from farkle_pi.store.backups import backups_in, set_backups_aside
from farkle_pi.store.database import JOURNAL_FILE, our_errors
from farkle_pi.store.game_files import GameFile, StoredGame, open_backup, open_games
from farkle_pi.store.game_in_play import GAME_IN_PLAY_FILE, read_game_in_play

GAMES_A_COMMIT = 200  # so that a long restore that is cut off need not start again

_Item = TypeVar("_Item")


def games_are_missing(folder: Path) -> bool:
    """Whether the database lacks steps that were once saved. It changes nothing.

    While all is well it reads only a few games, however many there are. `back_up` reads the rest.
    """
    if damaged_files.repair_is_due(folder) or _lacks_steps_in_play(folder):
        return True
    if damaged_files.places_on_offer(folder):
        return False
    for path in backups_in(folder):
        with open_backup(path) as backup:
            # The backup is opened first, so that during play the database is never the older.
            latest = list(backup.played_games(backup.rows_by_use(most=2)))
            with open_games(folder / JOURNAL_FILE) as games:
                if games.not_contained(latest):
                    return True
                if backup.count() > games.count() and games.not_contained(backup.played_games()):
                    return True
    return False


def _lacks_steps_in_play(folder: Path) -> bool:
    in_play = read_game_in_play(folder)
    if not in_play:
        return False
    with open_games(folder / JOURNAL_FILE) as games:
        return _is_ahead(in_play, games)


def _is_ahead(in_play: StoredGame, games: GameFile) -> bool:
    """Whether the copy has steps that the database lacks.

    One that differs and is no longer is taken to be the damaged one, since it has no checksum.
    """
    ours = games.game(in_play.number)
    if ours and ours.step_count >= in_play.step_count:
        return False
    return not games.contains(in_play)


def highest_ever(folder: Path) -> tuple[int, int]:
    """The highest game number and `touched` that a lost game could have, and a new one must not."""
    found = [(0, 0), *((game.number, 0) for game in _games_left_in_play(folder))]
    for path in _files_to_restore_from(folder):
        with open_backup(path) as file:
            found.append(file.highest())
    return max(number for number, _ in found), max(touched for _, touched in found)


def repair(folder: Path) -> str | None:
    """Bring back all that can be, while nothing else has the database open.

    Returns:
        What to tell the players, or None if nothing turned out to be wrong.

    Raises:
        StorageError: The card cannot be written to.
    """
    path = folder / JOURNAL_FILE
    with open_games(path) as games:
        games.check_pages()
        for row, game in games.played_games():
            games.is_sound(row, game)
    sentences = []
    if games.is_damaged:
        _set_database_aside(folder)
        sentences.append("Saved games were damaged, and are rebuilt")
    # An open offer to restore is for the players to answer, unless more has been lost since.
    if (
        games.is_damaged
        or _lacks_steps_in_play(folder)
        or not damaged_files.places_on_offer(folder)
    ):
        with our_errors(path), closing(database.to_write(path)) as db:
            restored = restore(folder, db)
        if restored and not games.is_damaged:
            count = "1 game is" if restored == 1 else f"{restored} games are"
            sentences.append(f"The card had lost some play. {count} restored from the backups")
    with open_games(path) as repaired:
        lost = [str(row) for row in sorted(games.unreadable_rows) if not repaired.game(row)]
    if lost:
        sentences.append(f"No backup had game {', '.join(lost)}")
    damaged_files.set_repair_due(folder, False)
    return ". ".join(sentences) or None


def set_aside_and_offer(folder: Path) -> Path:
    """Set a damaged database aside, and offer to restore if any game survives. Returns where."""
    place = _set_database_aside(folder)
    if _games_left_in_play(folder):
        return place
    for path in _files_to_restore_from(folder):
        with open_backup(path) as file:
            if next(file.played_games(), None):
                return place
    damaged_files.withdraw_offer(place)
    return place


def _set_database_aside(folder: Path) -> Path:
    place = damaged_files.new_place(folder)
    damaged_files.make_offer(place)  # It comes first, in case the power fails before the restore.
    damaged_files.set_aside(folder / GAME_IN_PLAY_FILE, place)
    damaged_files.set_aside(folder / JOURNAL_FILE, place)
    return place


def decline_offer(folder: Path) -> None:
    """Go on without the games on offer. Their backups are kept in `damaged/`."""
    places = damaged_files.places_on_offer(folder)
    set_backups_aside(folder, damaged_files.new_place(folder))
    for place in places:
        damaged_files.withdraw_offer(place)


def restore(
    folder: Path, db: sqlite3.Connection, still_running: Callable[[], None] = lambda: None
) -> int:
    """Add each game that the database lacks, from any file that has it. Returns how many.

    Args:
        still_running: Is called for each game that is looked at, for a watchdog.
    """
    restored = set()
    with db:
        games = GameFile(db, folder / JOURNAL_FILE)
        for path in _files_to_restore_from(folder):
            with open_backup(path) as source:
                restored |= _restore_from(source, games, db, still_running)
        for game in _games_left_in_play(folder):
            if _is_ahead(game, games):
                restored.add(_restore_game_in_play(game, games, db))
    for place in damaged_files.places_on_offer(folder):
        damaged_files.withdraw_offer(place)
    return len(restored)


def put_back(folder: Path, db: sqlite3.Connection, number: int, step_count: int) -> bool:
    """Write the game in play into a database that lacks it, if a copy has just so many steps."""
    if db.execute("SELECT 1 FROM games WHERE id = ?", (number,)).fetchone():
        return False
    for game in _games_left_in_play(folder):
        if (game.number, game.step_count) == (number, step_count):
            _write(db, game, steps_present=0)
            return True
    return False


def _files_to_restore_from(folder: Path) -> list[Path]:
    places = damaged_files.places_on_offer(folder)
    return [path for place in places for path in place.glob("*.sqlite")] + backups_in(folder)


def _games_left_in_play(folder: Path) -> list[StoredGame]:
    folders = [*damaged_files.places_on_offer(folder), folder]
    return [game for game in map(read_game_in_play, folders) if game]


def _restore_game_in_play(game: StoredGame, games: GameFile, db: sqlite3.Connection) -> int:
    """Returns its number. It becomes the game last played."""
    highest_number, highest_touched = games.highest()
    game = replace(game, touched=highest_touched + 1)
    ours = games.game(game.number)
    if ours and not game.contains(ours):
        game = replace(game, number=highest_number + 1)
        ours = None
    _write(db, game, steps_present=ours.step_count if ours else 0)
    return game.number


def _calling(callback: Callable[[], None], items: Iterable[_Item]) -> Iterator[_Item]:
    """The items, with a call before each."""
    for item in items:
        callback()
        yield item


def _restore_from(
    source: GameFile, games: GameFile, db: sqlite3.Connection, still_running: Callable[[], None]
) -> set[int]:
    """Returns the numbers of the games that were added or lengthened."""
    restored = set()
    played_last = games.rows_by_use(most=1)
    missing = games.not_contained(_calling(still_running, source.played_games()))
    number_is_taken = []
    for row, game in _calling(still_running, source.played_games(missing)):
        if not source.is_sound(row, game):
            continue
        ours = games.game(game.number)
        if ours and not game.contains(ours):
            number_is_taken.append(row)
        else:
            _write(db, game, steps_present=ours.step_count if ours else 0)
            restored.add(game.number)
            if len(restored) % GAMES_A_COMMIT == 0:
                db.commit()
    still_missing = games.not_contained(source.played_games(number_is_taken))
    for _, game in source.played_games(reversed(still_missing)):
        number = games.highest()[0] + 1
        _write(db, replace(game, number=number), steps_present=0)
        restored.add(number)
    if still_missing and played_last:  # Its number was used again, so it is the older game.
        touched = games.highest()[1] + 1
        db.execute("UPDATE games SET touched = ? WHERE id = ?", (touched, *played_last))
    return restored


def _write(db: sqlite3.Connection, game: StoredGame, steps_present: int) -> None:
    start, *steps = game.lines
    db.execute(
        "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)",
        (game.number, start, game.day, game.scores, game.finished, game.touched),
    )
    new_steps = [(game.number, step) for step in steps[steps_present:]]
    db.executemany("INSERT INTO steps VALUES (NULL, ?, ?)", new_steps)
