"""Brings a data folder from an earlier release up to date, as `play` starts.

Each migration looks for the old files itself, and removes one only when its successor is on the
card. So one that is cut off, or meets a full card, simply runs again at the next start.
"""

import logging
from contextlib import closing
from pathlib import Path

from farkle_pi.store import damaged_files, database
from farkle_pi.store.backup_file import adding_to
from farkle_pi.store.backups import BACKUP_NAMES, back_up
from farkle_pi.store.damaged_files import DAMAGED
from farkle_pi.store.database import BACKUPS, JOURNAL_FILE, our_errors
from farkle_pi.store.game_files import open_games
from farkle_pi.support.errors import StorageError

log = logging.getLogger(__name__)


def _whole_copy(folder: Path, path: Path) -> None:
    """A backup was once a numbered copy of the database. Its games go into both backups."""
    with open_games(path) as copy:
        for name in BACKUP_NAMES:
            with adding_to(folder / BACKUPS / name) as backup:
                backup.add_from(copy)
        copy.check_pages()
    if copy.is_damaged:
        damaged_files.set_aside(path, damaged_files.new_place(folder))
    else:
        path.unlink()


def _open_offer(_folder: Path, path: Path) -> None:
    """The box once asked before it restored. If nobody has answered, it now restores."""
    damaged_files.mark_for_repair(path.parent)
    if path.suffix == ".sqlite":
        path.rename(path.with_name("backup.sqlite"))
    else:
        path.unlink()


def _format_1(folder: Path, path: Path) -> None:
    """Earlier releases could leave a game in one file only. The journal then raises the format."""
    with closing(database.to_read(path)) as db:
        version = database.version_of(db, path)
    if version == 1:
        back_up(folder)


_MIGRATIONS = (
    (f"{BACKUPS}/games-{'[0-9]' * 6}.sqlite", _whole_copy),
    (f"{DAMAGED}/*/backup-on-offer.sqlite", _open_offer),
    (f"{DAMAGED}/*/restore-on-offer", _open_offer),
    (JOURNAL_FILE, _format_1),
)


def migrate(folder: Path) -> None:
    """Migrate each old file in a data folder that is locked. A failure is only logged."""
    for pattern, migration in _MIGRATIONS:
        for path in sorted(folder.glob(pattern), reverse=True):
            try:
                with our_errors(path):
                    migration(folder, path)
            except StorageError:
                log.warning("%s is left as it is until the next start", path, exc_info=True)
