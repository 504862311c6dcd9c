"""One backup: a SQLite file with a compressed row for each game, which is only ever added to."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from farkle_pi.store import database, saved_format
from farkle_pi.store.folders import writing
from farkle_pi.store.game_files import GameFile, StoredGame
from farkle_pi.support.errors import DamageError

_SCHEMA = f"""
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    -- These three only summarise the packed game.
    number INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    touched INTEGER NOT NULL,
    packed BLOB NOT NULL
);
CREATE INDEX games_by_number ON games (number);
CREATE INDEX games_by_use ON games (touched);
PRAGMA user_version = {saved_format.FORMAT};
"""


class BackupFile:
    """An open backup. Each method raises DamageError if it meets damage."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def games_numbered(self, number: int) -> dict[int, StoredGame]:
        """The games that have had this number, by row. There is seldom more than one."""
        rows = self._db.execute("SELECT id, packed FROM games WHERE number = ?", (number,))
        return {row: StoredGame.unpacked(packed) for row, packed in rows}

    def games_except(self, numbers: set[int]) -> Iterator[tuple[int, StoredGame]]:
        """The games that have none of these numbers, each after its row."""
        for (number,) in self._db.execute("SELECT DISTINCT number FROM games").fetchall():
            if number not in numbers:
                yield from self.games_numbered(number).items()

    def add(self, game: StoredGame) -> None:
        """Add a game. It replaces only an earlier state of itself, so no step is ever lost."""
        row_to_replace = None
        for row, held in self.games_numbered(game.number).items():
            if game.contains(held):
                row_to_replace = row
            elif held.contains(game):
                return
        self._db.execute(
            "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?)",
            (row_to_replace, game.number, game.finished, game.touched, game.packed()),
        )

    def add_from(self, source: GameFile) -> None:
        """Add each sound game of another file, unless this one has all its steps."""
        for row, game in source.played_games(reversed(source.rows())):
            is_held = any(held.contains(game) for held in self.games_numbered(game.number).values())
            if not is_held and source.is_sound(row, game):
                self.add(game)

    def check_pages(self) -> None:
        """Have SQLite read every page of the file."""
        (verdict,) = self._db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise DamageError(f"A backup is damaged: {verdict}")


@contextmanager
def adding_to(path: Path) -> Iterator[BackupFile]:
    """Open a backup, or make it. All that is added in the block is saved, or none of it.

    Raises:
        DamageError: The backup is damaged.
        StorageError: It could not be written.
    """
    with database.our_errors(path):
        if not path.exists():
            with writing(path) as draft, closing(sqlite3.connect(draft)) as db:
                db.executescript(f"PRAGMA journal_mode = OFF; {_SCHEMA}")
        with closing(sqlite3.connect(path)) as db, db:
            yield BackupFile(db)
