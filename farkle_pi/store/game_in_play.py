"""A second copy of the game in play, which is never more than one step behind the database.

SQLite takes a damaged log for one that ends early, and says nothing. By this copy a start can tell
that steps are gone, and put them back. It is written after each commit, and is not flushed.

When another game begins, the copy is moved to `backups/`. It waits there until both backups have
its game, so every step is always in two files, however long a backup takes.
"""

import logging
import sqlite3
import zlib
from collections.abc import Iterable
from itertools import count, takewhile
from pathlib import Path
from typing import NamedTuple

import msgspec

from farkle_pi.store import saved_format
from farkle_pi.store.database import BACKUPS, JOURNAL_FILE, Saved, our_errors
from farkle_pi.store.folders import make_folder, writing
from farkle_pi.store.game_files import GameFile, StoredGame
from farkle_pi.support.errors import DamageError, StorageError

GAME_IN_PLAY_FILE = "game-in-play.jsonl"

log = logging.getLogger(__name__)


class _Heading(msgspec.Struct, frozen=True):
    """The first line. The game's start and each of its steps follow, one to a line."""

    number: int
    day: str


class Copy(NamedTuple):
    """A game as a copy has it."""

    game: StoredGame
    is_checked: bool  # The lines of format 1 have no checksums.

    def is_ahead_of(self, games: GameFile) -> bool:
        """Whether it has steps that the database lacks.

        One that is unchecked, differs and is no longer is taken to be the damaged one.
        """
        ours = games.game(self.game.number)
        if not self.is_checked and ours and ours.step_count >= self.game.step_count:
            return False
        return bool(games.not_contained([(self.game.number, self.game)]))


class CopyInPlay:
    """Writes the copy in one data folder. A failure is only logged, since the step is safe."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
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
                        file.write(_with_checksums([saved.last_step]))
                elif game := GameFile(db, self._folder / JOURNAL_FILE).game(saved.id):
                    self._replace_with(game)
                else:
                    return
        except StorageError:
            log.warning("The game in play could not be copied", exc_info=True)
        else:
            self._holds = (saved.id, saved.step_count)

    def _replace_with(self, game: StoredGame) -> None:
        heading = saved_format.encode(_Heading(game.number, game.day))
        content = _with_checksums([heading, *game.lines])
        with writing(self._path) as draft:
            draft.write_bytes(content)
            if self._path.exists() and not _goes_on_from(self._path.read_bytes(), content):
                make_folder(self._folder / BACKUPS)
                places = (self._folder / BACKUPS / f"waiting-{each}.jsonl" for each in count(1))
                self._path.rename(next(place for place in places if not place.exists()))


def _goes_on_from(earlier: bytes, later: bytes) -> bool:
    """Whether one copy has all the records of another. Their headings may differ."""
    return later.partition(b"\n")[2].startswith(earlier.partition(b"\n")[2])


def _with_checksums(records: Iterable[str]) -> bytes:
    """Each record as a line: an array of its CRC-32 and itself."""
    return b"".join(_line(record.encode()) + b"\n" for record in records)


def _line(record: bytes) -> bytes:
    return b'["%08x",%s]' % (zlib.crc32(record), record)


def _record(line: bytes) -> bytes:
    return line.partition(b",")[2][:-1]


def waiting_copies(folder: Path) -> list[Path]:
    """The copies of games that have been left, and may be in no backup yet, in order."""
    paths = (folder / BACKUPS).glob("waiting-*.jsonl")
    return sorted(paths, key=lambda path: (len(path.name), path.name))


def copies_in(folder: Path) -> list[Path]:
    """Every copy in a data folder, with that of the game in play last."""
    return [*waiting_copies(folder), folder / GAME_IN_PLAY_FILE]


def read_copy(path: Path) -> Copy | None:
    """A copy as far as it can be read, or None if no step can."""
    try:
        lines = path.read_bytes().split(b"\n")
        is_checked = lines[0].startswith(b"[")
        if is_checked:
            lines = list(map(_record, takewhile(lambda line: line == _line(_record(line)), lines)))
        first, start, *rest = [*lines, b"", b""]
        heading = saved_format.decode(first, _Heading, path)
        steps = _readable_steps(rest)
        game = saved_format.restore(start, steps, path)
    except FileNotFoundError:
        return None
    except (OSError, StorageError):
        log.warning("%s cannot be read", path, exc_info=True)
        return None
    if not steps:
        return None
    records = b"\n".join([start, *steps, b""]).decode(errors="replace")
    scores = saved_format.encode(game.scores)
    stored = StoredGame(heading.number, heading.day, scores, game.turn is None, 0, records)
    return Copy(stored, is_checked)


def _readable_steps(lines: list[bytes]) -> list[bytes]:
    for place, line in enumerate(lines):
        try:
            saved_format.decode(line, saved_format.Step, GAME_IN_PLAY_FILE)
        except DamageError:  # The file ends here, or a power cut has left half a line.
            return lines[:place]
    return lines
