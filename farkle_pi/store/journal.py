"""Saved games. Steps are only ever added, each in a transaction of its own."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from farkle_pi.errors import DamageError, NewerFormatError, StorageError
from farkle_pi.game.game import Game
from farkle_pi.store import backups, database, saved_format
from farkle_pi.store.database import PLAYED, our_errors
from farkle_pi.store.saved_format import Step, encode

GAMES_LISTED = 12
_TOUCH = "(SELECT coalesce(max(touched), 0) + 1 FROM games)"
_NEW_GAME = "INSERT INTO games VALUES (NULL, ?, date('now', 'localtime'), '', 0, 0)"
_NEW_STEP = "INSERT INTO steps VALUES (NULL, ?, ?)"


@dataclass
class _Entry:
    """One game, and how far the file has come with it."""

    game: Game
    id: int | None = None
    saved: Game | None = None


def _write(db: sqlite3.Connection, entry: _Entry) -> int | None:
    game, game_id, saved = entry.game, entry.id, entry.saved
    if saved is None:
        start, saved = saved_format.start_of(game)
        game_id = db.execute(_NEW_GAME, (encode(start),)).lastrowid
    if (step := saved_format.step_between(saved, game)) != Step():
        db.execute(_NEW_STEP, (game_id, encode(step)))
    summary = f"UPDATE games SET scores = ?, finished = ?, touched = {_TOUCH} WHERE id = ?"
    db.execute(summary, (encode(game.scores), game.turn is None, game_id))
    return game_id


class Journal:
    """With no `path`, games last only until the program ends.

    The file is opened when it is needed, so a card that was full at the start can come right.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.after_a_game: Callable[[], None] = lambda: None
        self._path, self._name = path, path or "the journal"
        self._db: sqlite3.Connection | None = None
        self._entries: list[_Entry] = []  # the game in hand, last, after any left unsaved

    @property
    def has_unsaved_steps(self) -> bool:
        return any(entry.saved is not entry.game for entry in self._entries)

    @property
    def _id(self) -> int | None:
        return self._entries[-1].id if self._entries else None

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        try:
            with our_errors(self._name):
                self._db = self._db or database.to_write(self._path)
                with self._db:
                    yield self._db
        except DamageError as error:
            # One game that makes no sense is no reason to set all the others aside.
            if not self._path or not isinstance(error.__cause__, sqlite3.Error):
                raise
            self.close()
            self._entries = [_Entry(entry.game) for entry in self._entries]  # all goes in anew
            raise DamageError(
                f"{error}. It is set aside in {backups.set_aside(self._path)}"
            ) from error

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

    def _switch_to(self, entry: _Entry) -> None:
        self._entries = [*(old for old in self._entries if old.saved is not old.game), entry]

    def begin(self, game: Game) -> None:
        left = self._entries[-1].game if self._entries else None
        self._switch_to(_Entry(game))
        if left and left.turn and left.move_number:
            self.after_a_game()
        self.commit(game)

    def commit(self, game: Game) -> None:
        """After a failure, the next commit also saves all that could not be."""
        self._entries = self._entries or [_Entry(game)]
        self._entries[-1].game = game
        with self._writing() as db:
            ids = [_write(db, entry) for entry in self._entries]
        ended = any(entry.game.turn is None for entry in self._entries)
        self._entries = [_Entry(game, ids[-1], game)]
        if ended:
            self.after_a_game()

    def latest(self) -> Game | None:
        """Resume the game last played, finished or not."""
        with self._reading() as db:
            row = db.execute("SELECT id FROM games ORDER BY touched DESC LIMIT 1").fetchone()
        return self.resume(row[0]) if row else None

    def resume(self, game_id: int) -> Game:
        if unsaved := next(
            (e for e in self._entries if e.id == game_id and e.saved is not e.game), None
        ):
            self._entries.sort(key=lambda entry: entry is unsaved)
            return unsaved.game
        with self._reading() as db:
            game = database.game_in(db, game_id, self._name)
        self._switch_to(_Entry(game, game_id, game))
        with suppress(StorageError), self._writing() as db:  # the next step will say so
            db.execute(f"UPDATE games SET touched = {_TOUCH} WHERE id = ?", (game_id,))
        return game

    def unfinished(self) -> dict[int, dict[str, int]]:
        query = f"""SELECT id, scores FROM games WHERE NOT finished AND id IS NOT ? AND {PLAYED}
                    ORDER BY touched DESC LIMIT ?"""
        with self._reading() as db:
            rows = db.execute(query, (self._id, GAMES_LISTED)).fetchall()
            return {
                game: saved_format.decode(scores, dict[str, int], self._name)
                for game, scores in rows
            }

    def backup_on_offer(self) -> bool:
        return bool(self._path and backups.on_offer(self._path.parent))

    def answer_offer(self, restore: bool) -> Game | None:
        if not self._path or not (offer := backups.on_offer(self._path.parent)):
            raise StorageError("No backup is on offer")
        if restore:
            self._add_games_of(offer)
        backups.withdraw(offer)
        played = self._entries and self._entries[-1].game.move_number
        return self.latest() if restore and not played else None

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
