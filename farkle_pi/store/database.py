"""The SQLite file of saved games: its tables, and how a game is read from them and added to."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from farkle_pi.game.game import Game
from farkle_pi.game.moves import Points, Throw
from farkle_pi.store import dates, saved_format
from farkle_pi.store.folders import PRIVATE
from farkle_pi.store.saved_format import SavedStep, encode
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
    day TEXT NOT NULL,  -- and the time, of its last step. A Pi has no clock: order is by `touched`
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
_HAS_STEPS = "EXISTS (SELECT 1 FROM steps WHERE game = games.id)"
_MOST_ORDERS_IN_A_START = 50
_LOG_HEADER = 32  # bytes
_PROGRESS = """SELECT start, (SELECT count(*) FROM steps WHERE game = games.id),
    (SELECT step FROM steps WHERE game = games.id ORDER BY id DESC LIMIT 1)
    FROM games WHERE id = ?"""


@dataclass(frozen=True)
class Saved:
    """How far the database has come with one game."""

    game: Game
    id: int
    start: str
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
    """Open the database, and make it or raise its format. With no `path` it is in memory."""
    if path and not path.exists():
        path.touch(PRIVATE)  # SQLite would open it to others, and let the group only read it.
    db = sqlite3.connect(path or ":memory:")
    try:
        version = version_of(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        if not version:
            db.executescript(_SCHEMA)
        elif version < saved_format.FORMAT:
            # An earlier release would take newer moves for damage. It now refuses the file.
            db.execute(f"PRAGMA user_version = {saved_format.FORMAT}")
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
    """A log with only its header holds nothing, and SQLite cannot open one on a read-only card."""
    return path.exists() and path.stat().st_size > _LOG_HEADER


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
    return Saved(game, game_id, row[0], len(steps), steps[-1] if steps else None)


def steps_of(db: sqlite3.Connection, game_id: int) -> list[str]:
    """The records of a game's steps, in order."""
    rows = db.execute("SELECT step FROM steps WHERE game = ? ORDER BY id", (game_id,))
    return [step for (step,) in rows]


def summaries(
    db: sqlite3.Connection, name: object, only_unfinished: bool = False
) -> Iterator[tuple[int, str, dict[str, int], bool, int]]:
    """The id, time, scores, `finished` and `touched` of each game with play in it, latest first."""
    wanted = "NOT finished AND" if only_unfinished else ""
    query = f"""SELECT id, day, scores, finished, touched FROM games WHERE {wanted} {_HAS_STEPS}
                ORDER BY touched DESC"""
    with closing(db.execute(query)) as rows:
        for game_id, time, record, finished, touched in rows:
            scores = saved_format.decode(record, dict[str, int], name)
            if finished or any(scores.values()) or _has_a_throw(db, game_id):
                yield game_id, str(time), scores, bool(finished), touched


def _has_a_throw(db: sqlite3.Connection, game_id: int) -> bool:
    """Whether more has happened than seating the players and the roll-off."""
    try:
        game = load(db, game_id, JOURNAL_FILE).game
    except DamageError:  # Whoever opens it is told.
        return True
    return any(each.last and isinstance(each.last.move, Throw | Points) for each in game.history())


def save(
    db: sqlite3.Connection, game: Game, saved: Saved | None, orders: tuple[str, ...] = ()
) -> Saved:
    """Add the step from `saved` to `game`, with its orders' ids, and make it the game last played.

    It is saved as a new game if the card has lost steps of it, or another program has added some.
    """
    progress = db.execute(_PROGRESS, (saved.id,)).fetchone() if saved else None
    if not saved or progress != (saved.start, saved.step_count, saved.last_step):
        saved, orders = _add_game(db, game, orders), ()
    step = saved_format.step_between(saved.game, game)
    is_over = not (saved.game.turn or game.turn)  # A rename next week does not move it there.
    if step.back or step.moves or orders:
        record = encode(SavedStep(step.back, step.moves, orders))
        saved = replace(saved, step_count=saved.step_count + 1, last_step=record)
        db.execute("INSERT INTO steps VALUES (NULL, ?, ?)", (saved.id, record))
        if not is_over:
            _date(db, saved.id)
    summary = (encode(game.scores), game.turn is None, saved.id)
    db.execute("UPDATE games SET scores = ?, finished = ? WHERE id = ?", summary)
    touch(db, saved.id)
    return replace(saved, game=game)


def _date(db: sqlite3.Connection, game_id: int) -> None:
    (time,) = db.execute("SELECT day FROM games WHERE id = ?", (game_id,)).fetchone()
    db.execute("UPDATE games SET day = ? WHERE id = ?", (dates.after_a_step(str(time)), game_id))


def _add_game(db: sqlite3.Connection, game: Game, orders: tuple[str, ...]) -> Saved:
    """Save a game's start. It replaces a newest game that has no step, to leave no gap."""
    unplayed = f"""SELECT id, start FROM games
                   WHERE id = (SELECT max(id) FROM games) AND NOT {_HAS_STEPS}"""
    number, replaced = db.execute(unplayed).fetchone() or (None, "{}")
    with suppress(DamageError):  # It is about to be replaced.
        orders = (*saved_format.orders_in(replaced, JOURNAL_FILE), *orders)
    start, first = saved_format.start_of(game)
    record = encode(structs.replace(start, orders=orders[-_MOST_ORDERS_IN_A_START:]))
    row = (number, record, dates.now().isoformat())
    added = db.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?, '', 0, 0)", row)
    return Saved(first, added.lastrowid or 0, record)


def touch(db: sqlite3.Connection, game_id: int) -> None:
    """Make this the game last played."""
    highest = "SELECT max(0, CAST(max(touched) AS INTEGER)) FROM games"
    db.execute(f"UPDATE games SET touched = ({highest}) + 1 WHERE id = ?", (game_id,))
