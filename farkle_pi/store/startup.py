"""Opens the data folder for play, and finds the game to play."""

import errno
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from farkle_pi.errors import NewerFormatError, StorageError
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.game.seating import UNNAMED
from farkle_pi.store.database import JOURNAL_FILE
from farkle_pi.store.journal import Journal
from farkle_pi.store.status import LOCK_FILE

_CARD_TROUBLE = (errno.EROFS, errno.ENOSPC)


@contextmanager
def saved_games(folder: Path) -> Iterator[Journal]:
    """A full or read-only card does not stop the evening: the players are told as they go."""
    lock = FileLock(folder / LOCK_FILE, timeout=0)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise StorageError(
            f"Another farkle-pi play is using {folder}. Stop it first (on a Pi: "
            "sudo systemctl stop farkle-pi), or give another --data-dir"
        ) from error
    except FileExistsError as error:
        raise StorageError(f"{folder} is a file, not a folder") from error
    except OSError as error:
        if error.errno not in _CARD_TROUBLE:
            raise StorageError(f"{folder}: {error.strerror}") from error
    try:
        with closing(Journal(folder / JOURNAL_FILE)) as journal:
            yield journal
    finally:
        lock.release()


def game_to_play(
    journal: Journal, players: list[str] | None, rules: Rules | None, roll_off: bool
) -> tuple[Game, StorageError | None]:
    """The last game, unless other players or rules are asked for, and any trouble with the card."""
    last, trouble = None, None
    try:
        last = journal.latest()
    except NewerFormatError:
        raise
    except StorageError as error:
        trouble = error
    if last:
        *_, first = last.history()
        same_players = players is None or players in (list(first.scores), list(last.scores))
        same_rules = rules is None or rules in (first.rules, last.rules)
        if same_players and same_rules and (last.turn or not (players or rules)):
            return last, None
    if last and not players:
        game = last.rematch(roll_off, rules)
    else:
        game = Game.start(
            players or UNNAMED, rules or (last.rules if last else None), roll_off=roll_off
        )
    try:
        journal.begin(game)
    except StorageError as error:
        trouble = trouble or error
    return game, trouble
