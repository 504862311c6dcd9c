"""Checks the data folder, the saved games and their backups, and changes none of them."""

import logging
import os
import shutil
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from farkle_pi.doctor.advice import LOG_IN_AGAIN, REINSTALL, SERVICE_LOG
from farkle_pi.doctor.results import Result, failed, ok, skipped, warning
from farkle_pi.store.database import BACKUPS, JOURNAL_FILE
from farkle_pi.store.recovery import games_are_missing
from farkle_pi.store.saved_format import FORMAT
from farkle_pi.store.status import LOCK_FILE
from farkle_pi.support.errors import StorageError
from farkle_pi.support.faults import Device

FULL = 20_000_000  # bytes free
NEARLY_FULL = 300_000_000
MAKE_ROOM = "Make room (sudo apt clean is a start), or move to a larger card"
COPIES_TRIED = 5

log = logging.getLogger(__name__)


def check_storage(folder: Path) -> Iterator[Result]:
    """Check that the data folder has room, and that its databases are undamaged."""
    yield _check_folder(folder)
    games, finished = _check_games(folder / JOURNAL_FILE)
    yield games
    yield _check_backups(folder / BACKUPS, finished)


def _check_folder(folder: Path) -> Result:
    # A folder made here might belong to the wrong user, so that is left to `play`.
    nearest = next(place for place in (folder, *folder.parents) if os.path.lexists(place))
    try:
        free = shutil.disk_usage(nearest).free
        found = f"{folder} has {free // 10**6:,} MB free"
        if free < FULL:
            return failed(Device.STORAGE, found, MAKE_ROOM)
        with TemporaryFile(dir=nearest, buffering=0) as trial:
            trial.write(bytes(4096))
            os.fsync(trial.fileno())
    except OSError as error:
        log.info("The data folder cannot be written to", exc_info=True)
        advice = "Name a folder that can be written to with --data-dir. A worn card turns read-only"
        if isinstance(error, PermissionError):
            advice = LOG_IN_AGAIN
        return failed(Device.STORAGE, f"{nearest} cannot be written to: {error.strerror}", advice)
    foreign = _foreign_files(folder)
    if foreign:
        found = f"The owner of {folder} cannot write to {', '.join(foreign)}"
        return failed(Device.STORAGE, found, f"sudo chown -R --reference={folder} {folder}")
    return (
        warning(Device.STORAGE, found, MAKE_ROOM)
        if free < NEARLY_FULL
        else ok(Device.STORAGE, found)
    )


def _foreign_files(folder: Path) -> list[str]:
    """The files that the service cannot write to, since another user or sudo made them."""
    names = []
    for path in sorted([*folder.glob(f"{JOURNAL_FILE}*"), folder / LOCK_FILE]):
        with suppress(OSError):  # It does not exist, or `_check_games` will report it.
            of_folder = folder.stat()
            of_file = path.stat()
            is_shared = of_file.st_gid == of_folder.st_gid and of_file.st_mode & stat.S_IWGRP
            if of_folder.st_uid not in (0, of_file.st_uid) and not is_shared:
                names.append(path.name)
    return names


def _copy(database: Path, to: Path) -> None:
    """Copy a database with its write-ahead log, and again if a step was saved meanwhile."""
    parts = (database, database.with_name(f"{database.name}-wal"))

    def state() -> list[tuple[int, int]]:
        return [(part.stat().st_mtime_ns, part.stat().st_size) for part in parts if part.exists()]

    for _ in range(COPIES_TRIED):
        before = state()
        for part in parts:
            (to / part.name).unlink(missing_ok=True)
            with suppress(FileNotFoundError):
                shutil.copyfile(part, to / part.name)
        if state() == before:
            return


def _inspect(database: Path) -> tuple[int, int, int]:
    """A database's format, its number of games, and how many of those are finished.

    A copy is opened, since even a read-only SQLite leaves files that the service could not write.
    """
    with TemporaryDirectory() as scratch:
        _copy(database, Path(scratch))
        with closing(sqlite3.connect(Path(scratch, database.name))) as db:
            (damage,) = db.execute("PRAGMA integrity_check(1)").fetchone()
            if damage != "ok":
                raise sqlite3.DatabaseError(" ".join(damage.split()))
            version = db.execute("PRAGMA user_version").fetchone()[0]
            if not 0 < version <= FORMAT:
                return version, 0, 0
            games, finished = db.execute("SELECT count(*), total(finished) FROM games").fetchone()
    return version, games, int(finished)


def _check_games(database: Path) -> tuple[Result, int]:
    """The result for the saved games, and how many are finished."""
    try:
        version, games, finished = _inspect(database) if database.exists() else (0, 0, 0)
        are_missing = version <= FORMAT and games_are_missing(database.parent)
    except StorageError as error:
        log.info("The saved games cannot be compared with their backups", exc_info=True)
        return failed("saved games", str(error), "Check the card"), 0
    except OSError as error:
        log.info("The saved games cannot be read", exc_info=True)
        advice = LOG_IN_AGAIN if isinstance(error, PermissionError) else "Check the card"
        return failed("saved games", f"{database} cannot be read: {error.strerror}", advice), 0
    except sqlite3.Error as error:
        log.info("The saved games are damaged", exc_info=True)
        advice = "Do not delete it. Restart the box, which sets it aside and restores the games"
        return failed("saved games", f"{database} is damaged: {error}", advice), 0
    if version > FORMAT:
        found = f"{database} is in format {version}, from a newer Farkle Pi"
        return failed("saved games", found, f"Get the newest version. {REINSTALL}"), 0
    if are_missing:
        found = f"Some games are missing from {database}"
        return failed("saved games", found, "Restart the box, which brings back all that it can"), 0
    if not database.exists():
        return skipped("saved games", "There are none yet"), 0
    return ok("saved games", f"{games}, of which {finished} finished, and no damage"), finished


def _check_backups(folder: Path, finished: int) -> Result:
    backups = sorted(folder.glob("*.sqlite"))
    damaged = []
    for backup in backups:
        try:
            _inspect(backup)
        except (OSError, sqlite3.Error):
            log.info("%s cannot be read", backup, exc_info=True)
            damaged.append(backup.name)
    if damaged:
        found = f"Damaged or unreadable in {folder}: {', '.join(damaged)}"
        return warning("backups", found, "The card may be wearing out: copy the games off it")
    if backups:
        return ok("backups", f"{len(backups)} in {folder}, and no damage")
    if finished:
        advice = f"One is made when a game ends. If the next game leaves none, see {SERVICE_LOG}"
        return warning("backups", f"There are none in {folder}", advice)
    return skipped("backups", "The first is made when a game ends")
