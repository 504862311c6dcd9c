"""A second copy of the game in play, which is never more than one step behind the database.

SQLite takes a damaged log for one that ends early, and says nothing. By this copy a start can tell
that steps are gone, and put them back. It is written after each commit, and is not flushed.
"""

import logging
import sqlite3
from pathlib import Path

import msgspec

from farkle_pi.store import saved_format
from farkle_pi.store.database import JOURNAL_FILE, Saved, our_errors
from farkle_pi.store.folders import writing
from farkle_pi.store.game_files import GameFile, StoredGame
from farkle_pi.support.errors import DamageError, StorageError

GAME_IN_PLAY_FILE = "game-in-play.jsonl"

log = logging.getLogger(__name__)


class _Heading(msgspec.Struct, frozen=True):
    """The first line. The game's start and each of its steps follow, one to a line."""

    number: int
    day: str


class CopyInPlay:
    """Writes the copy in one data folder. A failure is only logged, since the step is safe."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / GAME_IN_PLAY_FILE
        self._holds: tuple[int, int] | None = None  # A game's number, and its count of steps.

    def update(self, db: sqlite3.Connection, saved: Saved) -> None:
        """Add the step that has just been saved, or copy the whole game if that is not enough."""
        if not saved.last_step:
            return
        held, self._holds = self._holds, None
        try:
            with our_errors(self._path):
                if held == (saved.id, saved.step_count - 1) and self._path.exists():
                    with self._path.open("ab") as file:
                        file.write(f"{saved.last_step}\n".encode())
                elif game := GameFile(db, self._path.with_name(JOURNAL_FILE)).game(saved.id):
                    heading = saved_format.encode(_Heading(game.number, game.day))
                    with writing(self._path) as draft:
                        draft.write_bytes(f"{heading}\n{game.records}".encode())
                else:
                    return
        except StorageError:
            log.warning("The game in play could not be copied", exc_info=True)
        else:
            self._holds = (saved.id, saved.step_count)


def read_game_in_play(folder: Path) -> StoredGame | None:
    """The copy in a folder, as far as it can be read, or None if no step can."""
    path = folder / GAME_IN_PLAY_FILE
    try:
        if not path.exists():
            return None
        first, start, *rest = [*path.read_bytes().split(b"\n"), b""]
        heading = saved_format.decode(first, _Heading, path)
        steps = _readable_steps(rest)
        game = saved_format.restore(start, steps, path)
    except (OSError, StorageError):
        log.warning("The copy of the game in play cannot be read", exc_info=True)
        return None
    if not steps:
        return None
    records = b"\n".join([start, *steps, b""]).decode(errors="replace")
    scores = saved_format.encode(game.scores)
    return StoredGame(heading.number, heading.day, scores, game.turn is None, 0, records)


def _readable_steps(lines: list[bytes]) -> list[bytes]:
    for count, line in enumerate(lines):
        try:
            saved_format.decode(line, saved_format.Step, GAME_IN_PLAY_FILE)
        except DamageError:  # The file ends here, or a power cut has left half a line.
            return lines[:count]
    return lines
