"""Reads the saved games and changes nothing, so it works while another login is playing."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import islice
from pathlib import Path

from msgspec import Struct

from farkle_pi.game.game import Game
from farkle_pi.store import database, dates
from farkle_pi.store.database import JOURNAL_FILE, our_errors
from farkle_pi.support.errors import NoSuchGameError


class Summary(Struct, frozen=True):
    """One saved game, without its moves."""

    id: int
    day: str
    scores: dict[str, int]
    finished: bool
    touched: int  # grows whenever the game changes
    played_at: datetime | None = None  # the local time of its last step. Format 1 has only `day`


class Archive:
    """The saved games of one data folder, for reading only."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / JOURNAL_FILE

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection | None]:
        """A connection for queries, or None if no game has been saved."""
        with our_errors(self._path):
            if not self._path.exists():
                yield None
                return
            with closing(database.to_read(self._path)) as db:
                yield db if database.version_of(db, self._path) else None

    def games(self, limit: int | None = None) -> list[Summary]:
        """The games in which something has been thrown or scored, with the last played first."""
        with self.reading() as db:
            rows = list(islice(database.summaries(db, self._path), limit)) if db else []
        times = dates.believed([time for _, time, *_ in rows])
        return [
            Summary(game, time.partition("T")[0], scores, finished, touched, dates.time_in(time))
            for (game, _, scores, finished, touched), time in zip(rows, times, strict=True)
        ]

    def load(self, game_id: int) -> Game:
        """A game with all its moves.

        Raises:
            NoSuchGameError: No game has that number.
            StorageError: The game cannot be read.
        """
        with self.reading() as db:
            if not db:
                raise NoSuchGameError(f"{self._path.parent} has no saved games")
            return database.load(db, game_id, self._path).game
