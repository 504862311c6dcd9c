"""The SQLite file of saved games: its tables, and how a game is read from them and added to."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from farkle_pi.game.game import Game
from farkle_pi.store import saved_format
from farkle_pi.store.saved_format import Step, encode
from farkle_pi.support.errors import DamageError, NoSuchGameError, StorageError

JOURNAL_FILE = "games.sqlite"
BACKUPS = "backups"
ALL_ROWS = -1  # as a LIMIT
# These result codes say nothing about what a file holds.
NOT_DAMAGE = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_READONLY,
)
# Our statements are right, so a plain SQLITE_ERROR means that a table or a column has gone.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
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
_PROGRESS = """SELECT (SELECT count(*) FROM steps WHERE game = games.id),
    (SELECT step FROM steps WHERE game = games.id ORDER BY id DESC LIMIT 1)
    FROM games WHERE id = ?"""
_TODAY = "date('now', 'localtime')"


@dataclass(frozen=True)
class Saved:
    """How far the database has come with one game."""

    game: Game
    id: int
    step_count: int = 0
    last_step: str | None = None


class DamagedFileError(DamageError):
    """SQLite found the file itself damaged, and not just one game in it."""


def error_code(error: BaseException | None) -> int:
    """SQLite's primary result code for an error, or 0 if the error is not SQLite's."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def our_errors(name: object) -> Iterator[None]:
    """Raise each failure of SQLite or of the card as a StorageError that names the file."""
    try:
        yield
    except sqlite3.Error as error:
        # The error for a stored value that is not UTF-8 is Python's own, and has no code.
        is_garbled = isinstance(error, sqlite3.OperationalError) and not error_code(error)
        if is_garbled:
            raise DamagedFileError(f"{name}: it holds bytes that are not text") from error
        if error_code(error) in _DAMAGE:
            raise DamagedFileError(f"{name}: {error}") from error
        raise StorageError(f"{name}: {error}") from error
    except UnicodeDecodeError as error:  # SQLite's message quoted a damaged part of the file.
        raise DamagedFileError(f"{name}: it holds bytes that are not text") from error
    except OSError as error:
        raise StorageError(f"{name}: {error.strerror}") from error


def version_of(db: sqlite3.Connection, name: object) -> int:
    """The file's format, or 0 if it is empty. Raises NewerFormatError if it is not ours to read."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    saved_format.refuse_newer(version, name)
    return version


def to_write(path: Path | None) -> sqlite3.Connection:
    """Open the database, and make it if it is new. With no `path` it is in memory."""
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
    """Open a file of games for reading. This makes no file, so any login may do it."""
    if _is_filled(path.with_name(f"{path.name}-wal")):
        options = "mode=ro"
    elif path.parent.name == BACKUPS:
        options = "mode=rw"  # A backup that was cut off by a power cut must be rolled back.
    else:
        options = "mode=ro&immutable=1"
    return sqlite3.connect(f"{path.absolute().as_uri()}?{options}", uri=True)


def _is_filled(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def load(db: sqlite3.Connection, game_id: int, name: object) -> Saved:
    """A game with all its moves.

    Raises:
        NoSuchGameError: No game has that number.
        DamageError: Its records make no sense.
    """
    row = None
    if 0 < game_id < 2**63:
        row = db.execute("SELECT start FROM games WHERE id = ?", (game_id,)).fetchone()
    if not row:
        raise NoSuchGameError(f"{name} has no game {game_id}")
    steps = steps_of(db, game_id)
    game = saved_format.restore(row[0], steps, f"Game {game_id} in {name}")
    return Saved(game, game_id, len(steps), steps[-1] if steps else None)


def steps_of(db: sqlite3.Connection, game_id: int) -> list[str]:
    """The records of a game's steps, in order."""
    rows = db.execute("SELECT step FROM steps WHERE game = ? ORDER BY id", (game_id,))
    return [step for (step,) in rows]


def save(db: sqlite3.Connection, game: Game, saved: Saved | None) -> Saved:
    """Add the step from `saved` to `game`, and make it the game last played.

    It is saved as a new game if the card has lost steps of it, or another program has added some.
    """
    progress = db.execute(_PROGRESS, (saved.id,)).fetchone() if saved else None
    if not saved or progress != (saved.step_count, saved.last_step):
        start, first = saved_format.start_of(game)
        added = db.execute(
            f"INSERT INTO games VALUES (NULL, ?, {_TODAY}, '', 0, 0)", [encode(start)]
        )
        saved = Saved(first, added.lastrowid or 0)
    step = saved_format.step_between(saved.game, game)
    if step != Step():
        saved = Saved(game, saved.id, saved.step_count + 1, encode(step))
        db.execute("INSERT INTO steps VALUES (NULL, ?, ?)", (saved.id, saved.last_step))
        # The day never goes back, since a Pi with no network may think that it is 1970.
        db.execute(f"UPDATE games SET day = max(day, {_TODAY}) WHERE id = ?", (saved.id,))
    summary = (encode(game.scores), game.turn is None, saved.id)
    db.execute("UPDATE games SET scores = ?, finished = ? WHERE id = ?", summary)
    touch(db, saved.id)
    return replace(saved, game=game)


def touch(db: sqlite3.Connection, game_id: int) -> None:
    """Make this the game last played."""
    highest = "SELECT CAST(max(touched) AS INTEGER) FROM games"
    db.execute(f"UPDATE games SET touched = ({highest}) + 1 WHERE id = ?", (game_id,))
