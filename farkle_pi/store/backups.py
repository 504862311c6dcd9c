"""Keeps two backups of every game, and looks for damage while it does so."""

import logging
import threading
from pathlib import Path

from farkle_pi.store import damaged_files
from farkle_pi.store.backup_file import BackupFile, adding_to
from farkle_pi.store.database import BACKUPS, JOURNAL_FILE, our_errors
from farkle_pi.store.game_files import GameFile, open_games
from farkle_pi.support.errors import DamageError

BACKUP_NAMES = ("games-a.sqlite", "games-b.sqlite")
GAMES_DAMAGED = "Some saved games are damaged or missing. The next start will repair them"
BACKUP_DAMAGED = "A backup was damaged, and has been made again. The card may be wearing out"

_one_writer = threading.Lock()
log = logging.getLogger(__name__)


def backups_in(folder: Path) -> list[Path]:
    """Every backup in a data folder, with the newest first."""
    present = [folder / BACKUPS / name for name in BACKUP_NAMES]
    return [path for path in present if path.exists()] + _whole_copies_in(folder)


def _whole_copies_in(folder: Path) -> list[Path]:
    """The numbered copies of the database that version 1.0 made as its backups."""
    return sorted((folder / BACKUPS).glob(f"games-{'[0-9]' * 6}.sqlite"), reverse=True)


def back_up(folder: Path, check_everything: bool = False) -> list[str]:
    """Add what has been played to both backups. Any thread may call this during play.

    Args:
        check_everything: Also compare every older game with its backups, which reads them all.

    Returns:
        A message for the players about each kind of damage that was found.

    Raises:
        StorageError: A backup could not be written.
    """
    with _one_writer, open_games(folder / JOURNAL_FILE) as games:
        if not backups_in(folder) and not next(games.played_games(), None) and not games.is_damaged:
            return []
        run = _BackupRun(folder, games)
        if check_everything:
            games.check_pages()
        for name in BACKUP_NAMES:
            run.update(folder / BACKUPS / name, check_everything)
        if check_everything:
            run.remove_whole_copies()
        messages = [BACKUP_DAMAGED] if run.found_damaged_backup else []
        if games.is_damaged or run.found_missing_games:
            damaged_files.set_repair_due(folder, True)
            messages.append(GAMES_DAMAGED)
        return messages


def set_backups_aside(folder: Path, place: Path) -> None:
    """Move every backup into `place`, so that its games are kept but not brought back."""
    with _one_writer:
        for path in backups_in(folder):
            damaged_files.set_aside(path, place)


class _BackupRun:
    """One run of `back_up`, and what it has found."""

    def __init__(self, folder: Path, games: GameFile) -> None:
        self._folder = folder
        self._games = games
        # Until the players answer an offer to restore, games are known to be missing.
        self._offer_is_open = bool(damaged_files.places_on_offer(folder))
        self.found_damaged_backup = False
        self.found_missing_games = False

    def update(self, path: Path, check_everything: bool) -> None:
        """Bring one backup up to date. If it is damaged, set it aside and make it again."""
        try:
            with adding_to(path) as backup:
                if check_everything:
                    backup.check_pages()
                    self._add_and_compare_all(backup)
                else:
                    self._add_latest(backup)
        except DamageError:
            log.warning("%s is damaged, and is made again", path, exc_info=True)
            with open_games(self._set_aside(path)) as damaged, adding_to(path) as backup:
                for _, game in damaged.played_games(reversed(damaged.rows())):
                    backup.add(game)
                self._add_and_compare_all(backup)

    def _add_latest(self, backup: BackupFile) -> None:
        for row, game in self._games.played_games(self._games.rows_by_use()):
            if game in backup.games_numbered(game.number).values():
                return  # Each run is saved whole, so all that was played before it is there too.
            if self._games.is_sound(row, game):
                backup.add(game)

    def _add_and_compare_all(self, backup: BackupFile) -> None:
        alike = set()
        for row, game in self._games.played_games():
            held = list(backup.games_numbered(game.number).values())
            if game not in held and self._games.is_sound(row, game):
                backup.add(game)
            if all(map(game.contains, held)):
                alike.add(game.number)
        if not self._offer_is_open and self._games.not_contained(backup.games_except(alike)):
            self.found_missing_games = True

    def remove_whole_copies(self) -> None:
        """Delete each copy from version 1.0 whose games are all in the database and the backups."""
        if self._offer_is_open or self._games.is_damaged:
            return
        for path in _whole_copies_in(self._folder):
            with open_games(path) as copy:
                missing_rows = self._games.not_contained(copy.played_games())
                missing = [copy.is_sound(*found) for found in copy.played_games(missing_rows)]
            if any(missing):
                self.found_missing_games = True
            elif copy.is_damaged:
                self._set_aside(path)
            else:
                with our_errors(path):
                    path.unlink()

    def _set_aside(self, path: Path) -> Path:
        self.found_damaged_backup = True
        return damaged_files.set_aside(path, damaged_files.new_place(self._folder))
