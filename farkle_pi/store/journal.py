"""Saved games, in SQLite. Steps are only ever added, each in a transaction of its own."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from farkle_pi.errors import StorageError
from farkle_pi.game.game import Game
from farkle_pi.store import records
from farkle_pi.store.records import FORMAT, Step, encode

JOURNAL_FILE = "games.sqlite"
GAMES_LISTED = 12
_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    start TEXT NOT NULL,
    -- These three only summarise the steps. The Pi has no clock, so order is by row.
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
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_TOUCH = "(SELECT coalesce(max(touched), 0) + 1 FROM games)"


class Journal:
    """With no `path`, games last only until the program ends."""

    def __init__(self, path: Path | None = None) -> None:
        self._name = str(path or "the journal")
        self._id: int | None = None
        self._saved: Game | None = None
        with self._errors():
            self._db = sqlite3.connect(path or ":memory:")
            version = self._db.execute("PRAGMA user_version").fetchone()[0]
            records.refuse_newer(version, self._name)
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
            if not version:
                self._db.executescript(_SCHEMA)

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise StorageError(f"{self._name}: {error}") from error

    def begin(self, game: Game) -> None:
        self._id = self._saved = None
        self.commit(game)

    def commit(self, game: Game) -> None:
        """After a failure, the next commit also saves what that one could not."""
        game_id, saved = self._id, self._saved
        with self._errors(), self._db:
            if saved is None:
                start, saved = records.start_of(game)
                insert = "INSERT INTO games VALUES (NULL, ?, '', 0, 0)"
                game_id = self._db.execute(insert, (encode(start),)).lastrowid
            if (step := records.step_between(saved, game)) != Step():
                self._db.execute("INSERT INTO steps VALUES (NULL, ?, ?)", (game_id, encode(step)))
            self._db.execute(
                f"UPDATE games SET scores = ?, finished = ?, touched = {_TOUCH} WHERE id = ?",
                (encode(game.scores), game.turn is None, game_id),
            )
        self._id, self._saved = game_id, game

    def latest(self) -> Game | None:
        """Resume the game last played, finished or not."""
        with self._errors():
            row = self._db.execute("SELECT id FROM games ORDER BY touched DESC LIMIT 1").fetchone()
        return self.resume(row[0]) if row else None

    def resume(self, game_id: int) -> Game:
        with self._errors(), self._db:
            row = self._db.execute("SELECT start FROM games WHERE id = ?", (game_id,)).fetchone()
            if not row:
                raise StorageError(f"{self._name} has no game {game_id}")
            steps = self._db.execute(
                "SELECT step FROM steps WHERE game = ? ORDER BY id", (game_id,)
            )
            game = records.restore(
                row[0], (step for (step,) in steps), f"Game {game_id} in {self._name}"
            )
            self._db.execute(f"UPDATE games SET touched = {_TOUCH} WHERE id = ?", (game_id,))
        self._id, self._saved = game_id, game
        return game

    def unfinished(self) -> dict[int, dict[str, int]]:
        query = """SELECT id, scores FROM games WHERE NOT finished AND id IS NOT ?
                   AND EXISTS (SELECT 1 FROM steps WHERE game = games.id)
                   ORDER BY touched DESC LIMIT ?"""
        with self._errors():
            rows = self._db.execute(query, (self._id, GAMES_LISTED)).fetchall()
        return {
            game_id: records.decode(scores, dict[str, int], self._name) for game_id, scores in rows
        }

    def close(self) -> None:
        self._db.close()
