"""Reads whatever games can still be read from the database, a backup or a damaged file."""

import hashlib
import logging
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec

from farkle_pi.store import database, saved_format
from farkle_pi.store.database import our_errors
from farkle_pi.support.errors import DamageError, StorageError

_TOO_HIGH = 2**40

log = logging.getLogger(__name__)


class StoredGame(msgspec.Struct, frozen=True):
    """A game as it lies in a file. Its fields are the format of a backup."""

    number: int
    day: str
    scores: str
    finished: bool
    touched: int
    records: str  # Its start and then each step, as lines of JSON.

    def contains(self, other: "StoredGame") -> bool:
        """Whether this is the other game, or that game played further."""
        return self.records.startswith(other.records)

    @property
    def lines(self) -> list[str]:
        """Its start, and then each step."""
        return self.records.split("\n")[:-1]

    @property
    def step_count(self) -> int:
        """How many steps it has. A game with none has not been played."""
        return self.records.count("\n") - 1

    def check(self) -> None:
        """Raise DamageError unless every record can be read."""
        name = f"Game {self.number}"
        start, *steps = self.lines
        saved_format.decode(self.scores, dict[str, int], name)
        saved_format.decode(start, saved_format.Start, name)
        saved_format.decode(f"[{','.join(steps)}]", list[saved_format.Step], name)

    def packed(self) -> bytes:
        """The game as a backup holds it. zlib's checksum shows any later damage."""
        return zlib.compress(msgspec.json.encode(self))

    @classmethod
    def unpacked(cls, packed: bytes) -> "StoredGame":
        """The game that `packed` gave. Raises DamageError if the bytes have changed."""
        try:
            return msgspec.json.decode(zlib.decompress(packed), type=cls)
        except (zlib.error, TypeError, ValueError) as error:
            raise DamageError(f"A game in a backup is damaged: {error}") from error


class GameFile:
    """An open file of games. Damage raises no error: it is noted, and reading goes on.

    A game's row in the database is its number. In a backup, two rows may have one number.
    """

    def __init__(self, db: sqlite3.Connection | None, path: Path) -> None:
        self.path = path
        self.is_damaged = False
        self.unreadable_rows: set[int] = set()
        self.on_each_read: Callable[[], None] = lambda: None
        self._db = db
        tables = self._column("SELECT name FROM sqlite_master WHERE type = 'table'")
        if not tables:
            self._db = None
        self._is_packed = "steps" not in tables

    def rows(self) -> list[int]:
        """Every row that can be found, with the last added first."""
        # The table and its index each list them all, and one of the two may be damaged.
        in_table = self._numbers("SELECT id FROM games NOT INDEXED")
        return sorted({*in_table, *self.rows_by_use()}, reverse=True)

    def rows_by_use(self, most: int = database.ALL_ROWS) -> list[int]:
        """The rows of the games last played, with the latest first."""
        return self._numbers(f"SELECT id FROM games ORDER BY touched DESC LIMIT {most}")

    def count(self) -> int:
        """How many game numbers are in use."""
        number = "DISTINCT number" if self._is_packed else "*"
        return max(self._numbers(f"SELECT count({number}) FROM games"), default=0)

    def game(self, row: int) -> StoredGame | None:
        """The game in a row, or None if there is none or it cannot be read."""
        self.on_each_read()
        if not self._db:
            return None
        with self._noting_damage(row):
            if not self._is_packed:
                return _from_tables(self._db, row)
            for (packed,) in self._db.execute("SELECT packed FROM games WHERE id = ?", (row,)):
                return StoredGame.unpacked(packed)
        return None

    def played_games(self, rows: Iterable[int] | None = None) -> Iterator[tuple[int, StoredGame]]:
        """Each readable game that has a step, after its row. By default every row is read."""
        for row in self.rows() if rows is None else rows:
            game = self.game(row)
            if game and game.step_count:
                yield row, game

    def is_sound(self, row: int, game: StoredGame) -> bool:
        """Whether the records of a game from this file can be decoded. This is slow."""
        with self._noting_damage(row):
            game.check()
            return True
        return False

    def check_pages(self) -> None:
        """Have SQLite read every page of the file, and note any damage."""
        verdict = self._column("PRAGMA quick_check(1)")
        if self._db and verdict != ["ok"]:
            log.warning("%s is damaged: %s", self.path, verdict)
            self.is_damaged = True

    def not_contained(self, games: Iterable[tuple[int, StoredGame]]) -> list[int]:
        """The rows of those games of another file that this file lacks, in whole or in part."""
        doubtful = {}
        for row, game in games:
            ours = self.game(game.number)
            if not (ours and ours.contains(game)):
                doubtful[row] = hashlib.sha256(game.records.encode()).digest()
        found = self._among_our_games(set(doubtful.values())) if doubtful else set()
        return [row for row, digest in doubtful.items() if digest not in found]

    def _among_our_games(self, digests: set[bytes]) -> set[bytes]:
        """Those that are of a game here, or of its beginning, under whatever number."""
        found = set()
        for _, game in self.played_games():
            so_far = hashlib.sha256()
            for line in game.lines:
                so_far.update(f"{line}\n".encode())
                if so_far.digest() in digests:
                    found.add(so_far.digest())
        return found

    def _numbers(self, query: str) -> list[int]:
        """The values that a query gives, without any that only damage could have made."""
        return [
            value
            for value in self._column(query)
            if isinstance(value, int) and 0 <= value < _TOO_HIGH
        ]

    def _column(self, query: str) -> list[Any]:
        """The values that a query gives before it meets any damage."""
        values = []
        if self._db:
            with self._noting_damage():
                for (value,) in self._db.execute(query):
                    values.append(value)
        return values

    @contextmanager
    def _noting_damage(self, row: int | None = None) -> Iterator[None]:
        try:
            yield
        # Damage can also leave a value of the wrong type, or bytes that are not text.
        except (sqlite3.Error, DamageError, TypeError, ValueError) as error:
            if database.error_code(error) in database.NOT_DAMAGE:
                raise
            if not self.is_damaged:
                log.warning(
                    "%s is damaged, and is read as far as it can be", self.path, exc_info=True
                )
            self.is_damaged = True
            if row is not None:
                self.unreadable_rows.add(row)


def _from_tables(db: sqlite3.Connection, number: int) -> StoredGame | None:
    query = "SELECT start, day, scores, finished, touched FROM games WHERE id = ?"
    for start, day, scores, finished, touched in db.execute(query, (number,)):
        records = "\n".join([start, *database.steps_of(db, number), ""])
        if not (isinstance(day, str) and isinstance(scores, str) and isinstance(touched, int)):
            raise DamageError(f"The summary of game {number} is damaged")
        return StoredGame(number, day, scores, bool(finished), touched, records)
    return None


def write_game(
    game: StoredGame, db: sqlite3.Connection, steps_present: int = 0, keeps_its_number: bool = True
) -> int:
    """Add a game to the database, or only the steps that it lacks. Returns its number there."""
    start, *steps = game.lines
    number = game.number if keeps_its_number else None
    row = (number, start, game.day, game.scores, game.finished, game.touched)
    added = db.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)", row).lastrowid or 0
    if not steps_present:  # Damage may have taken a game's row, and left its steps.
        db.execute("DELETE FROM steps WHERE game = ?", (added,))
    new_steps = [(added, step) for step in steps[steps_present:]]
    db.executemany("INSERT INTO steps VALUES (NULL, ?, ?)", new_steps)
    return added


@contextmanager
def open_games(path: Path) -> Iterator[GameFile]:
    """Open a file of games to read it as it is at this moment. A missing file has no games.

    Raises:
        StorageError: It cannot be opened, for a reason other than damage.
    """
    with our_errors(path):
        if not path.exists():
            yield GameFile(None, path)
            return
        with closing(database.to_read(path)) as db:
            db.execute("PRAGMA writable_schema = ON")  # which lets a file that is cut short open
            db.execute("BEGIN")
            yield GameFile(db, path)


@contextmanager
def open_backup(path: Path) -> Iterator[GameFile]:
    """The same for a backup. One that cannot be opened has no games, so that it stops nothing."""
    with ExitStack() as stack:
        try:
            backup = stack.enter_context(open_games(path))
        except StorageError:
            log.warning("%s cannot be opened, and is passed over", path, exc_info=True)
            backup = GameFile(None, path)
        yield backup
