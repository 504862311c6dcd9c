"""Notices that the database has lost games, and brings them back from the backups."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from farkle_pi.store import damaged_files, database
from farkle_pi.store.backups import backups_in, one_at_a_time
from farkle_pi.store.database import JOURNAL_FILE, our_errors
from farkle_pi.store.game_files import GameFile, StoredGame, open_backup, open_games
from farkle_pi.store.game_in_play import GAME_IN_PLAY_FILE, read_game_in_play

GAMES_A_COMMIT = 200  # so that a long restore that is cut off need not start again

_Item = TypeVar("_Item")


def games_are_missing(folder: Path) -> bool:
    """Whether the database lacks steps that were once saved. It changes nothing.

    While all is well it reads only a few games, however many there are. `back_up` reads the rest.
    """
    if damaged_files.marked_for_repair(folder):
        return True
    if in_play := read_game_in_play(folder):
        with open_games(folder / JOURNAL_FILE) as games:
            if _is_ahead(in_play, games):
                return True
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


def repair(
    folder: Path, is_damaged: bool = False, still_running: Callable[[], None] = lambda: None
) -> str | None:
    """Bring back all that can be, while nothing else writes to the database.

    A damaged database is set aside, and a new one is made from every file that has games. A repair
    that is cut off is finished by the next.

    Args:
        is_damaged: The database is known to be damaged, and need not be checked.
        still_running: Is called for each game that is looked at, for a watchdog.

    Returns:
        What to tell the players, or None if nothing turned out to be wrong.

    Raises:
        StorageError: The card cannot be written to.
    """
    path = folder / JOURNAL_FILE
    with one_at_a_time:
        if is_damaged or not _is_sound(path, still_running):
            place = damaged_files.new_place(folder)
            damaged_files.mark_for_repair(place)  # first, in case the power fails
            damaged_files.set_aside(folder / GAME_IN_PLAY_FILE, place)
            damaged_files.set_aside(path, place)
        with our_errors(path), closing(database.to_write(path)) as db, db:
            restored, lost = _restore(folder, db, still_running)
        kept_in = [place.relative_to(folder) for place in _places_to_restore_from(folder)]
        damaged_files.mark_as_repaired(folder)
    return _report(restored, lost, kept_in)


def _report(restored: int, lost: list[int], kept_in: list[Path]) -> str | None:
    count = {0: "No game could be", 1: "1 game is"}.get(restored, f"{restored} games are")
    if not kept_in:
        from_backups = f"The card had lost some play. {count} restored from the backups"
        return from_backups if restored else None
    sentences = ["Saved games were damaged, and are rebuilt", f"{count} restored"]
    if lost:
        sentences.append(f"No backup had game {', '.join(map(str, lost))}")
    return ". ".join([*sentences, f"The damaged file is kept in {kept_in[-1]}"])


def _is_sound(path: Path, still_running: Callable[[], None]) -> bool:
    with open_games(path) as games:
        games.check_pages()
        for row, game in _calling(still_running, games.played_games()):
            games.is_sound(row, game)
    return not games.is_damaged


def _restore(
    folder: Path, db: sqlite3.Connection, still_running: Callable[[], None]
) -> tuple[int, list[int]]:
    """Add each game that the database lacks. Returns how many, and the numbers of those lost."""
    games = GameFile(db, folder / JOURNAL_FILE)
    restored: set[int] = set()
    unreadable: set[int] = set()
    for path in _files_to_restore_from(folder):
        with open_backup(path) as source:
            restored |= _restore_from(source, games, db, still_running)
        if path.name == JOURNAL_FILE:  # Only there is a game's row its number.
            unreadable |= source.unreadable_rows
    for game in _games_left_in_play(folder):
        if _is_ahead(game, games):
            restored.add(_restore_game_in_play(game, games, db))
    return len(restored), [number for number in sorted(unreadable) if not games.game(number)]


def _places_to_restore_from(folder: Path) -> list[Path]:
    return [place for place in damaged_files.marked_for_repair(folder) if place != folder]


def _files_to_restore_from(folder: Path) -> list[Path]:
    places = _places_to_restore_from(folder)
    return [path for place in places for path in place.glob("*.sqlite")] + backups_in(folder)


def _games_left_in_play(folder: Path) -> list[StoredGame]:
    folders = [*_places_to_restore_from(folder), folder]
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
