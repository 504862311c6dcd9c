"""Notices that the database has lost games, and brings them back from the backups."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from farkle_pi.store import damaged_files, database
from farkle_pi.store.backups import backups_in, one_at_a_time
from farkle_pi.store.database import JOURNAL_FILE, our_errors
from farkle_pi.store.game_files import GameFile, StoredGame, open_backup, open_games, write_game
from farkle_pi.store.game_in_play import GAME_IN_PLAY_FILE, copies_in, read_copy, waiting_copies
from farkle_pi.support.words import _, joined, plural

GAMES_A_COMMIT = 200  # so that a long restore that is cut off need not start again


def games_are_missing(folder: Path) -> bool:
    """Whether the database lacks steps that were once saved. It changes nothing.

    While all is well it reads only a few games, however many there are. `back_up` reads the rest.
    """
    if damaged_files.marked_for_repair(folder):
        return True
    for copy in filter(None, map(read_copy, copies_in(folder))):
        with open_games(folder / JOURNAL_FILE) as games:
            if copy.is_ahead_of(games):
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
        places = [place for place in damaged_files.marked_for_repair(folder) if place != folder]
        with our_errors(path), closing(database.to_write(path)) as db, db:
            restored, lost = _restore(folder, places, db, still_running)
        damaged_files.mark_as_repaired(folder)
    return _report(restored, lost, [place.relative_to(folder) for place in places])


def _report(restored: int, lost: list[int], kept_in: list[Path]) -> str | None:
    if not kept_in:
        from_backups = plural(
            "The card had lost some play. {count} game is restored from the backups",
            "The card had lost some play. {count} games are restored from the backups",
            restored,
        )
        return from_backups if restored else None
    found = plural("{count} game is restored", "{count} games are restored", restored)
    numbers = joined(", ", lost)
    gone = plural(
        "No backup had game {numbers}", "No backup had games {numbers}", len(lost), numbers=numbers
    )
    sentences = [
        _("Saved games were damaged, and are rebuilt"),
        found if restored else _("No game could be restored"),
        gone if lost else "",
        _("The damaged file is kept in {folder}", folder=kept_in[-1].as_posix()),
    ]
    return joined(". ", sentences)


def _is_sound(path: Path, still_running: Callable[[], None]) -> bool:
    with open_games(path) as games:
        games.on_each_read = still_running
        games.check_pages()
        for row, game in games.played_games():
            games.is_sound(row, game)
    return not games.is_damaged


def _restore(
    folder: Path, places: list[Path], db: sqlite3.Connection, still_running: Callable[[], None]
) -> tuple[int, list[int]]:
    """Add each game that the database lacks. Returns how many, and the numbers of those lost."""
    games = GameFile(db, folder / JOURNAL_FILE)
    games.on_each_read = still_running
    restored: set[int] = set()
    unreadable: set[int] = set()
    for path in [path for place in places for path in place.glob("*.sqlite")] + backups_in(folder):
        with open_backup(path) as source:
            restored |= _restore_from(source, games, db)
        if path.name == JOURNAL_FILE:  # Only there is a game's row its number.
            unreadable |= source.unreadable_rows
    set_aside = [place / GAME_IN_PLAY_FILE for place in places]
    copies = [*waiting_copies(folder), *set_aside, folder / GAME_IN_PLAY_FILE]
    restored |= _restore_copies(copies, games, db)
    return len(restored), [number for number in sorted(unreadable) if not games.game(number)]


def _restore_copies(paths: list[Path], games: GameFile, db: sqlite3.Connection) -> set[int]:
    """Returns the numbers of the games that were added or lengthened. The last stays the latest."""
    restored: set[int] = set()
    for copy in filter(None, map(read_copy, paths)):
        if copy.is_ahead_of(games):
            number = _write(copy.game, games, db)
            database.touch(db, number)
            restored.add(number)
        elif restored and (ours := games.game(copy.game.number)) and ours.contains(copy.game):
            database.touch(db, ours.number)
    return restored


def _restore_from(source: GameFile, games: GameFile, db: sqlite3.Connection) -> set[int]:
    """Returns the numbers of the games that were added or lengthened."""
    restored = set()
    played_last = games.rows_by_use(most=1)
    number_is_taken = []  # These come last, so that their new numbers are nobody's old ones.
    for row, game in source.played_games(games.not_contained(source.played_games())):
        if not source.is_sound(row, game):
            continue
        if _is_another(games.game(game.number), game):
            number_is_taken.append(row)
        else:
            restored.add(_write(game, games, db))
            if len(restored) % GAMES_A_COMMIT == 0:
                db.commit()
    still_missing = games.not_contained(source.played_games(number_is_taken))
    restored |= {_write(game, games, db) for _, game in source.played_games(still_missing[::-1])}
    if still_missing and played_last:  # Their numbers were used again, so they are the older.
        database.touch(db, *played_last)
    return restored


def _is_another(ours: StoredGame | None, game: StoredGame) -> bool:
    """Whether a different game has the number. One with no step gives its number up."""
    return bool(ours and ours.step_count and not game.contains(ours))


def _write(game: StoredGame, games: GameFile, db: sqlite3.Connection) -> int:
    """Add a game or its later steps. Returns its number, which is new if another game has it."""
    ours = games.game(game.number)
    is_taken = _is_another(ours, game)
    present = ours.step_count if ours and not is_taken else 0
    return write_game(game, db, present, keeps_its_number=not is_taken)
