"""Saves games. Steps are only ever added, each in a transaction of its own."""

import logging
import sqlite3
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

from farkle_pi.game.game import Game
from farkle_pi.store import database, recovery
from farkle_pi.store.database import DamagedFileError, Saved, our_errors
from farkle_pi.store.done_orders import DoneOrders
from farkle_pi.store.game_in_play import CopyInPlay
from farkle_pi.support.errors import DamageError, NewerFormatError, StorageError
from farkle_pi.support.words import _

GAMES_LISTED = 12
# After these, a connection may never write again, even once the card can be written to.
_NEEDS_REOPENING = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)

_Result = TypeVar("_Result")
log = logging.getLogger(__name__)


@dataclass
class _Entry:
    """One game as it is now, and what has been saved of it."""

    game: Game
    saved: Saved | None = None
    is_in_doubt: bool = False  # The database has been repaired since it was saved.
    orders: tuple[str, ...] = ()  # The ids that have yet to be saved.

    @property
    def is_saved(self) -> bool:
        is_behind = self.is_in_doubt or self.orders
        return self.saved is not None and self.saved.game is self.game and not is_behind


def _unsaved_in(entry: _Entry) -> str | None:
    def scores(game: Game) -> str:
        return ", ".join(f"{name} {score}" for name, score in game.scores.items())

    if not entry.saved:
        return f"The game with {scores(entry.game)} is not saved"
    taken_back, made = entry.game.since(entry.saved.game)
    count = taken_back + len(made)
    if not count:
        return None
    what = "The last move" if count == 1 else f"The last {count} moves"
    return (
        f"{what} of game {entry.saved.id} could not be saved: it stands at {scores(entry.game)}, "
        f"and will resume at {scores(entry.saved.game)}"
    )


class Journal:
    """The saved games, for the one program that plays them. Any method may raise StorageError.

    The file is opened when it is needed, so a card that was full at the start can come right.
    Damage is repaired wherever it is met, and what was done is put in `repairs`.

    Args:
        path: The database. With None, games last only until the program ends.
        hold_lock: Takes the data folder's lock unless it is held, or raises StorageError.
    """

    def __init__(
        self, path: Path | None = None, hold_lock: Callable[[], None] = lambda: None
    ) -> None:
        self.after_a_game: Callable[[], None] = lambda: None
        self.during_a_restore: Callable[[], None] = lambda: None  # It is called again and again.
        self.repairs: deque[str] = deque()  # Any thread may take one, to tell the players.
        self.hold_lock = hold_lock
        self._path = path
        self._name = path or "the journal"
        self._db: sqlite3.Connection | None = None
        self._entries: list[_Entry] = []  # Any games left unsaved, and then the game in play.
        self._copy = CopyInPlay(path.parent) if path else None
        self._done = DoneOrders(path)

    @property
    def game_id(self) -> int | None:
        """The number of the game in play, or None while it has never been saved."""
        saved = self._entries[-1].saved if self._entries else None
        return saved.id if saved else None

    @property
    def has_unsaved_steps(self) -> bool:
        """Whether something could not be saved, and has not been since."""
        return not all(entry.is_saved for entry in self._entries)

    @property
    def unsaved(self) -> str | None:
        """What would be lost if the program ended now, in sentences, or None if nothing would."""
        return ". ".join(filter(None, map(_unsaved_in, self._entries))) or None

    def has_done(self, order_id: str) -> bool:
        """Whether a recent step was made by this order, even before a restart.

        Any thread may call this, and it raises nothing.
        """
        return order_id in self._done

    def begin(self, game: Game, order_id: str | None = None) -> None:
        """Save a new game, which later commits then add to."""
        left = self._entries[-1].game if self._entries else None
        self._switch_to(_Entry(game))
        if left and left.turn and left.move_number:
            self.after_a_game()
        self.commit(game, order_id)

    def commit(self, game: Game, order_id: str | None = None) -> None:
        """Save the moves up to `game` as one step, with anything that could not be saved before."""
        self._entries = self._entries or [_Entry(game)]
        self._entries[-1].game = game
        self._note_order(order_id)
        has_ended = any(entry.game.turn is None for entry in self._entries)
        self._repairing(self._write_entries)
        if has_ended:
            self.after_a_game()

    def latest(self) -> Game | None:
        """Resume the game last played, finished or not."""
        return self._repairing(self._resume_latest)

    def resume(self, game_id: int, order_id: str | None = None) -> Game:
        """Load a saved game, which later commits then add to."""
        for entry in self._entries:
            if entry.saved and entry.saved.id == game_id and not entry.is_saved:
                self._entries.sort(key=lambda other: other is entry)
                self._note_order(order_id)
                return entry.game
        return self._repairing(partial(self._resume, game_id, order_id))

    def unfinished(self) -> dict[int, dict[str, int]]:
        """The scores of the other games that can be continued, by id, the latest first."""
        return self._repairing(self._unfinished)

    def bring_back_missing_games(self) -> None:
        """At a start, restore what the database has lost without SQLite noticing."""
        self._repairing(self._repair_if_games_are_missing)

    def close(self) -> None:
        """Close the file. It is opened again if it is needed."""
        if self._db:
            self._db.close()
        self._db = None

    def _note_order(self, order_id: str | None) -> None:
        if order_id:
            self._entries[-1].orders += (order_id,)
            self._done.add(order_id)

    def _switch_to(self, entry: _Entry) -> None:
        self._entries = [*(old for old in self._entries if not old.is_saved), entry]

    def _repairing(self, attempt: Callable[[], _Result]) -> _Result:
        """If the attempt meets damage, repair the saved games and make it once more."""
        try:
            return attempt()
        except DamageError as error:
            if not self._path:
                raise
            log.warning("The saved games are damaged, and are repaired", exc_info=True)
            self._repair(self._path.parent, is_damaged=isinstance(error, DamagedFileError))
        return attempt()

    def _repair_if_games_are_missing(self) -> None:
        with self._reading():  # which refuses a newer format
            pass
        if self._path and recovery.games_are_missing(self._path.parent):
            self._repair(self._path.parent, is_damaged=False)

    def _repair(self, folder: Path, is_damaged: bool) -> None:
        self.close()
        for entry in self._entries:
            entry.is_in_doubt = True
        try:
            self.hold_lock()
            report = recovery.repair(folder, is_damaged, self.during_a_restore)
        except DamagedFileError:
            raise
        except StorageError as error:
            why = _("Some saved games cannot be restored yet: {reason}", reason=str(error))
            raise StorageError(why) from error
        if report:
            self.repairs.append(report)

    def _resume_latest(self) -> Game | None:
        with self._reading() as db:
            row = db.execute("SELECT id FROM games ORDER BY touched DESC LIMIT 1").fetchone()
        return self._resume(row[0]) if row else None

    def _resume(self, game_id: int, order_id: str | None = None) -> Game:
        with self._reading() as db:
            saved = database.load(db, game_id, self._name)
        self._switch_to(_Entry(saved.game, saved))
        self._note_order(order_id)
        try:
            if order_id:
                self._write_entries()
            else:
                with self._writing() as db:
                    database.touch(db, game_id)
        except StorageError:  # The players are told when the next step cannot be saved.
            log.warning("Game %s could not be marked as the last played", game_id, exc_info=True)
        return saved.game

    def _unfinished(self) -> dict[int, dict[str, int]]:
        with self._reading() as db:
            games = database.summaries(db, self._name, only_unfinished=True)
            others = ((game, scores) for game, _, scores, *_ in games if game != self.game_id)
            return dict(islice(others, GAMES_LISTED))

    def _write_entries(self) -> None:
        with self._writing() as db:
            written = [
                database.save(db, entry.game, entry.saved, entry.orders) for entry in self._entries
            ]
        self._entries = [_Entry(written[-1].game, written[-1])]
        if self._copy:
            for saved in written:
                self._copy.update(db, saved)

    def _open(self) -> sqlite3.Connection:
        if not self._db:
            self.hold_lock()
            self._db = database.to_write(self._path)
        return self._db

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        try:
            with our_errors(self._name), self._open() as db:
                yield db
        except StorageError as error:
            if self._path and database.error_code(error.__cause__) in _NEEDS_REOPENING:
                self.close()
            raise

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        """A connection that can at least read, even on a full or read-only card."""
        try:
            with self._writing():
                pass
        except (NewerFormatError, DamageError):
            raise
        except StorageError:
            log.debug("The games cannot be opened for writing, so they are read", exc_info=True)
            with our_errors(self._name), closing(database.to_read(self._path or Path())) as db:
                database.version_of(db, self._name)
                yield db
        else:
            with self._writing() as db:
                yield db
