"""Reads the saved games and changes nothing, so it works while another login is playing."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec import Struct

from farkle_pi.game.game import Game
from farkle_pi.store import database, saved_format
from farkle_pi.store.database import ALL_ROWS, JOURNAL_FILE, PLAYED, our_errors
from farkle_pi.support.errors import NoSuchGameError


class Summary(Struct, frozen=True):
    """One saved game, without its moves."""

    id: int
    day: str
    scores: dict[str, int]
    finished: bool
    touched: int  # grows whenever the game changes


class Archive:
    """The saved games of one data folder, for reading only."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / JOURNAL_FILE

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection | None]:
        with our_errors(self._path):
            if not self._path.exists():
                yield None
                return
            with closing(database.to_read(self._path)) as db:
                yield db if database.version_of(db, self._path) else None

    def games(self, limit: int | None = None) -> list[Summary]:
        """The games that have a move, with the last played first."""
        query = f"""SELECT id, day, scores, finished, touched FROM games WHERE {PLAYED}
                    ORDER BY touched DESC LIMIT ?"""
        with self._reading() as db:
            rows = (
                db.execute(query, (ALL_ROWS if limit is None else limit,)).fetchall() if db else []
            )
        return [
            Summary(
                game,
                day,
                saved_format.decode(scores, dict[str, int], self._path),
                bool(over),
                touched,
            )
            for game, day, scores, over, touched in rows
        ]

    def load(self, game_id: int) -> Game:
        """A game with all its moves.

        Raises:
            NoSuchGameError: No game has that number.
            StorageError: The game cannot be read.
        """
        with self._reading() as db:
            if not db:
                raise NoSuchGameError(f"{self._path.parent} has no saved games")
            return database.load(db, game_id, self._path).game
