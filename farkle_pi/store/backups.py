"""Copies of the saved games, and what becomes of a damaged file."""

import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from farkle_pi.errors import DamageError
from farkle_pi.store import database
from farkle_pi.store.database import JOURNAL_FILE, our_errors
from farkle_pi.store.folders import writing

BACKUPS, DAMAGED = "backups", "damaged"
OFFERED, ANSWERED = "backup-on-offer.sqlite", "backup.sqlite"
BACKUPS_KEPT = 5


def backups_in(folder: Path) -> list[Path]:
    """The oldest first. They are numbered, since a Pi's clock cannot order them."""
    return sorted((folder / BACKUPS).glob("games-" + "[0-9]" * 6 + ".sqlite"))


def back_up(folder: Path) -> None:
    """Any thread may call it while the game goes on."""
    older, source = backups_in(folder), folder / JOURNAL_FILE
    number = int(older[-1].stem.removeprefix("games-")) + 1 if older else 1
    with our_errors(source), writing(folder / BACKUPS / f"games-{number:06}.sqlite") as draft:
        draft.write_bytes(b"")  # a power cut may have left half of one
        with closing(database.to_read(source)) as db, closing(sqlite3.connect(draft)) as copy:
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            # A copy of damage must never push a sound backup out.
            if (verdict := copy.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise DamageError(f"{source} is damaged: {verdict}")
    with our_errors(folder / BACKUPS):
        for stale in older[: 1 - BACKUPS_KEPT]:
            stale.unlink()


def set_aside(path: Path) -> Path:
    """Move a damaged file to a folder of its own, with the latest backup, which is put on offer."""
    places = (path.parent / DAMAGED / str(number) for number in count(1))
    place = next(place for place in places if not place.exists())
    with our_errors(path):
        place.mkdir(parents=True)
        for backup in backups_in(path.parent)[-1:]:
            with writing(place / OFFERED) as draft:
                shutil.copyfile(backup, draft)
        # The log goes first: it must never be taken for the log of a new file.
        for part in sorted(path.parent.glob(f"{path.name}*"), reverse=True):
            if part.name.removeprefix(path.name) in ("", "-wal", "-shm"):
                part.rename(place / part.name)
    return place


def on_offer(folder: Path) -> Path | None:
    return next((folder / DAMAGED).glob(f"*/{OFFERED}"), None)


def withdraw(offer: Path) -> None:
    with our_errors(offer):
        offer.rename(offer.with_name(ANSWERED))
