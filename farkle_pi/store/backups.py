"""Keeps two backups of every game, and looks for damage while it does so."""

import logging
import threading
from pathlib import Path

from farkle_pi.store import damaged_files
from farkle_pi.store.backup_file import BackupFile, adding_to
from farkle_pi.store.database import BACKUPS, JOURNAL_FILE, our_errors
from farkle_pi.store.game_files import GameFile, open_games
from farkle_pi.store.game_in_play import read_copy, waiting_copies
from farkle_pi.support.errors import DamageError
from farkle_pi.support.words import _

BACKUP_NAMES = ("games-a.sqlite", "games-b.sqlite")
GAMES_DAMAGED = _("Some saved games are damaged or missing. The next start will repair them")
BACKUP_DAMAGED = _("A backup was damaged, and has been made again. The card may be wearing out")

one_at_a_time = threading.Lock()  # A backup and a repair must not overlap.
log = logging.getLogger(__name__)


def backups_in(folder: Path) -> list[Path]:
    """The files that games are restored from: both backups, and any copy of a database there."""
    return sorted((folder / BACKUPS).glob("games*.sqlite"), reverse=True)


def back_up(folder: Path, check_everything: bool = False) -> list[str]:
    """Add what has been played to both backups. Any thread may call this during play.

    Args:
        check_everything: Also compare every older game with its backups, which reads them all.

    Returns:
        A message for the players about each kind of damage that was found.

    Raises:
        StorageError: A backup could not be written.
    """
    waiting = waiting_copies(folder)  # first, so that the database is never the older
    with one_at_a_time, open_games(folder / JOURNAL_FILE) as games:
        if not backups_in(folder) and not next(games.played_games(), None) and not games.is_damaged:
            return []
        if check_everything:
            games.check_pages()
        messages = []
        are_missing = False
        for path in (folder / BACKUPS / name for name in BACKUP_NAMES):
            try:
                with adding_to(path) as backup:
                    if check_everything:
                        backup.check_pages()
                        are_missing |= _add_all(games, backup)
                    else:
                        _add_latest(games, backup)
            except DamageError:
                log.warning("%s is damaged, and is made again", path, exc_info=True)
                messages = [BACKUP_DAMAGED]
                kept = damaged_files.set_aside(path, damaged_files.new_place(folder))
                with open_games(kept) as damaged, adding_to(path) as backup:
                    backup.add_from(damaged)
                    are_missing |= _add_all(games, backup)
        are_missing |= not _remove_backed_up(waiting, games)
        if games.is_damaged or are_missing:
            damaged_files.mark_for_repair(folder)
            messages.append(GAMES_DAMAGED)
        return messages


def _remove_backed_up(copies: list[Path], games: GameFile) -> bool:
    """Remove the copies of games that have just been backed up. Returns whether all were."""
    for path in copies:
        copy = read_copy(path)
        if (copy and copy.is_ahead_of(games)) or games.is_damaged:
            return False
        with our_errors(path):
            path.unlink(missing_ok=True)
    return True


def _add_latest(games: GameFile, backup: BackupFile) -> None:
    for row, game in games.played_games(games.rows_by_use()):
        if game in backup.games_numbered(game.number).values():
            return  # Each run is saved whole, so all that was played before it is there too.
        if games.is_sound(row, game):
            backup.add(game)


def _add_all(games: GameFile, backup: BackupFile) -> bool:
    """Returns whether the backup has steps that the database lacks."""
    alike = set()
    for row, game in games.played_games():
        held = list(backup.games_numbered(game.number).values())
        if game not in held and games.is_sound(row, game):
            backup.add(game)
        if all(map(game.contains, held)):
            alike.add(game.number)
    return bool(games.not_contained(backup.games_except(alike)))
