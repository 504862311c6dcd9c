"""Saved games. Steps are only ever added, each in a transaction of its own."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from farkle_pi.errors import DamageError, NewerFormatError, StorageError
from farkle_pi.game.game import Game
from farkle_pi.store import backups, database, records
from farkle_pi.store.database import PLAYED, our_errors
from farkle_pi.store.records import Step, encode

GAMES_LISTED = 12
_TOUCH = "(SELECT coalesce(max(touched), 0) + 1 FROM games)"
_NEW_GAME = "INSERT INTO games VALUES (NULL, ?, date('now', 'localtime'), '', 0, 0)"
_NEW_STEP = "INSERT INTO steps VALUES (NULL, ?, ?)"


class Journal:
    """With no `path`, games last only until the program ends.

    The file is opened when it is needed, so a card that was full at the start can come right.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.after_a_game: Callable[[], None] = lambda: None
        self._path, self._name = path, path or "the journal"
        self._db: sqlite3.Connection | None = None
        self._id: int | None = None
        self._saved: Game | None = None

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        try:
            with our_errors(self._name):
                self._db = self._db or database.to_write(self._path)
                with self._db:
                    yield self._db
        except DamageError as error:
            raise self._set_aside(error) from error

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        """This works on a full or read-only card too."""
        try:
            with self._writing():
                pass
        except (NewerFormatError, DamageError):
            raise
        except StorageError:
            with our_errors(self._name), closing(database.to_read(self._path or Path())) as db:
                yield db
        else:
            with self._writing() as db:
                yield db

    def _set_aside(self, error: DamageError) -> DamageError:
        self.close()
        self._id = self._saved = None  # so the next step saves the whole game, in a new file
        if not self._path:
            return error
        return DamageError(f"{error}. It is set aside in {backups.set_aside(self._path)}")

    def begin(self, game: Game) -> None:
        left = self._saved
        self._id = self._saved = None
        self.commit(game)
        if left and left.turn and left.step:
            self.after_a_game()

    def commit(self, game: Game) -> None:
        """After a failure, the next commit also saves what that one could not."""
        game_id, saved = self._id, self._saved
        with self._writing() as db:
            if saved is None:
                start, saved = records.start_of(game)
                game_id = db.execute(_NEW_GAME, (encode(start),)).lastrowid
            if (step := records.step_between(saved, game)) != Step():
                db.execute(_NEW_STEP, (game_id, encode(step)))
            db.execute(
                f"UPDATE games SET scores = ?, finished = ?, touched = {_TOUCH} WHERE id = ?",
                (encode(game.scores), game.turn is None, game_id),
            )
        self._id, self._saved = game_id, game
        if game.turn is None:
            self.after_a_game()

    def latest(self) -> Game | None:
        """Resume the game last played, finished or not."""
        with self._reading() as db:
            row = db.execute("SELECT id FROM games ORDER BY touched DESC LIMIT 1").fetchone()
        return self.resume(row[0]) if row else None

    def resume(self, game_id: int) -> Game:
        with self._reading() as db:
            game = database.game_in(db, game_id, self._name)
        self._id, self._saved = game_id, game
        with suppress(StorageError), self._writing() as db:  # the next step will say so
            db.execute(f"UPDATE games SET touched = {_TOUCH} WHERE id = ?", (game_id,))
        return game

    def unfinished(self) -> dict[int, dict[str, int]]:
        query = f"""SELECT id, scores FROM games WHERE NOT finished AND id IS NOT ? AND {PLAYED}
                    ORDER BY touched DESC LIMIT ?"""
        with self._reading() as db:
            rows = db.execute(query, (self._id, GAMES_LISTED)).fetchall()
            return {
                game: records.decode(scores, dict[str, int], self._name) for game, scores in rows
            }

    def backup_on_offer(self) -> bool:
        return bool(self._path and backups.on_offer(self._path.parent))

    def answer_offer(self, restore: bool) -> Game | None:
        if not self._path or not (offer := backups.on_offer(self._path.parent)):
            raise StorageError("No backup is on offer")
        if restore:
            self._add_games_of(offer)
        backups.withdraw(offer)
        return self.latest() if restore and not (self._saved and self._saved.step) else None

    def _add_games_of(self, backup: Path) -> None:
        """Beside those played since, which stay the latest only if they have a move."""
        with our_errors(backup), closing(database.to_read(backup)) as old:
            database.version_of(old, backup)
            query = "SELECT id, start, day, scores, finished FROM games ORDER BY touched"
            games = old.execute(query).fetchall()
            steps = old.execute("SELECT game, step FROM steps ORDER BY id").fetchall()
        with self._writing() as db:
            insert = f"INSERT INTO games VALUES (NULL, ?, ?, ?, ?, {_TOUCH})"
            ids = {old_id: db.execute(insert, row).lastrowid for old_id, *row in games}
            db.executemany(_NEW_STEP, ((ids[game], step) for game, step in steps))
            db.execute(
                f"UPDATE games SET touched = {_TOUCH} WHERE id = ? AND {PLAYED}", (self._id,)
            )

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None
