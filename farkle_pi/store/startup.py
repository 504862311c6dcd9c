"""Opens the data folder for play, and finds the game to play."""

import errno
import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.game.seating import UNNAMED
from farkle_pi.store.database import JOURNAL_FILE
from farkle_pi.store.folders import make_folder
from farkle_pi.store.journal import Journal
from farkle_pi.store.migrations import migrate
from farkle_pi.store.privacy import close_to_others
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.store.status import LOCK_FILE
from farkle_pi.support.errors import DamageError, NewerFormatError, StorageError
from farkle_pi.support.words import joined

_FULL_OR_READ_ONLY = (errno.EROFS, errno.ENOSPC)

log = logging.getLogger(__name__)


@contextmanager
def saved_games(folder: Path) -> Iterator[Journal]:
    """Lock a data folder, migrate it, and give its journal.

    A full or read-only card does not stop play. The lock is then taken as soon as it can be.

    Raises:
        StorageError: Another `play` has the folder, or it cannot be used at all.
    """
    lock = FileLock(folder / LOCK_FILE, timeout=0, thread_local=False)
    hold_lock = partial(_hold, lock, folder)
    try:
        hold_lock()
    except StorageError as error:
        if getattr(error.__cause__, "errno", None) not in _FULL_OR_READ_ONLY:
            raise
        log.warning("The data folder cannot be locked yet, and play goes on", exc_info=True)
    try:
        if lock.is_locked:
            close_to_others(folder)
            migrate(folder)
        with closing(Journal(folder / JOURNAL_FILE, hold_lock)) as journal:
            yield journal
    finally:
        lock.release(force=True)


def _hold(lock: BaseFileLock, folder: Path) -> None:
    if lock.is_locked:
        return
    try:
        make_folder(folder)
        lock.acquire()
    except Timeout as error:
        raise StorageError(
            f"Another farkle-pi play is using {folder}. Stop it first (on a Pi: "
            "sudo systemctl stop farkle-pi), or give another --data-dir"
        ) from error
    except FileExistsError as error:
        raise StorageError(f"{folder} is a file, not a folder") from error
    except OSError as error:
        raise StorageError(f"{folder}: {error.strerror}") from error


def game_to_play(
    journal: Journal,
    players: list[str] | None,
    rules: Rules | None,
    roll_off: bool,
    settings: SettingsStore | None = None,
) -> tuple[Game, StorageError | None]:
    """The game to play, and any trouble with the card that the players must be told of.

    The game is the last one played, unless other players or rules are asked for. A new game for
    which no rules are asked takes any that wait in the `settings`.

    Raises:
        NewerFormatError: A later version saved the games.
    """
    troubles: list[StorageError] = []
    game = None
    with _noted_in(troubles):
        journal.bring_back_missing_games()
    with _noted_in(troubles):
        game = journal.latest()
    if not (game and _is_asked_for(game, players, rules)):
        waiting = settings.next_rules() if settings and not rules else None
        game = _new_game(game, players, rules or waiting, roll_off)
        with _noted_in(troubles):
            journal.begin(game)
            if settings and waiting:
                settings.change(next_rules="")
    if journal.repairs:
        troubles.insert(0, DamageError(joined(". ", journal.repairs)))
        journal.repairs.clear()
    return game, next(iter(troubles), None)


@contextmanager
def _noted_in(troubles: list[StorageError]) -> Iterator[None]:
    try:
        yield
    except NewerFormatError:
        raise
    except StorageError as error:
        log.warning("The saved games failed at the start, and play goes on", exc_info=True)
        troubles.append(error)


def _new_game(
    last: Game | None, players: list[str] | None, rules: Rules | None, roll_off: bool
) -> Game:
    if last and not players:
        return last.rematch(roll_off, rules)
    last_rules = last.rules if last else None
    return Game.start(players or UNNAMED, rules or last_rules, roll_off=roll_off)


def _is_asked_for(last: Game, players: list[str] | None, rules: Rules | None) -> bool:
    if players is None and rules is None:
        return True
    *_, first = last.history()
    same_players = players is None or players in (list(first.scores), list(last.scores))
    same_rules = rules is None or rules in (first.rules, last.rules)
    return same_players and same_rules and last.turn is not None
