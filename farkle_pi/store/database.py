"""The SQLite file of saved games: its tables, and how it is opened."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from farkle_pi.errors import DamageError, NoSuchGameError, StorageError
from farkle_pi.game.game import Game
from farkle_pi.store import saved_format

JOURNAL_FILE = "games.sqlite"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    start TEXT NOT NULL,
    day TEXT NOT NULL,  -- only to be shown: a Pi has no clock, so order is by row
    -- These three only summarise the steps.
    scores TEXT NOT NULL,
    finished INTEGER NOT NULL,
    touched INTEGER NOT NULL
);
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    step TEXT NOT NULL
);
CREATE INDEX steps_by_game ON steps (game);
CREATE INDEX games_by_use ON games (touched);
CREATE INDEX games_to_continue ON games (touched) WHERE NOT finished;
PRAGMA user_version = {saved_format.FORMAT};
COMMIT;
"""
PLAYED = "EXISTS (SELECT 1 FROM steps WHERE game = games.id)"


@contextmanager
def our_errors(name: object) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        damaged = getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE
        raise (DamageError if damaged else StorageError)(f"{name}: {error}") from error
    except OSError as error:
        raise StorageError(f"{name}: {error.strerror}") from error


def version_of(db: sqlite3.Connection, name: object) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    saved_format.refuse_newer(version, name)
    return version


def to_write(path: Path | None) -> sqlite3.Connection:
    if path and not path.exists():
        path.touch()  # SQLite would make it closed to the group, which the builder reads through
    db = sqlite3.connect(path or ":memory:")
    try:
        version = version_of(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        if not version:
            db.executescript(_SCHEMA)
    except BaseException:
        db.close()
        raise
    return db


def to_read(path: Path) -> sqlite3.Connection:
    """With nothing in its log the file is whole, and then no other file is made to read it."""
    log = path.with_name(f"{path.name}-wal")
    in_use = log.exists() and log.stat().st_size > 0
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&immutable={not in_use}", uri=True)


def game_in(db: sqlite3.Connection, game_id: int, name: object) -> Game:
    known = 0 < game_id < 2**63
    row = known and db.execute("SELECT start FROM games WHERE id = ?", (game_id,)).fetchone()
    if not row:
        raise NoSuchGameError(f"{name} has no game {game_id}")
    steps = db.execute("SELECT step FROM steps WHERE game = ? ORDER BY id", (game_id,))
    return saved_format.restore(row[0], (step for (step,) in steps), f"Game {game_id} in {name}")
