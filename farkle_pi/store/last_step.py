"""A note of the last step that was saved, by which a start can tell that the database lost it.

SQLite takes a damaged log for one that ends early, and says nothing. The note is written after
each commit and is not flushed, so it may be behind the database but is never ahead of it.
"""

import logging
import os
from pathlib import Path

import msgspec

LAST_STEP_FILE = "last-step.json"
_LENGTH = 80  # It is padded and written in place, which needs no new room on a full card.

log = logging.getLogger(__name__)


class LastStep(msgspec.Struct, frozen=True):
    """The number of the game that was last added to, and how many steps it then had."""

    game: int
    steps: int


def write(folder: Path, last: LastStep | None) -> None:
    """Replace the note. A failure is only logged, since the step itself is safe."""
    try:
        with open(folder / LAST_STEP_FILE, "r+b", opener=_creating) as file:
            file.write(msgspec.json.encode(last).ljust(_LENGTH))
    except OSError:
        log.warning("The last step could not be noted", exc_info=True)


def _creating(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_CREAT, 0o666)


def read(folder: Path) -> LastStep | None:
    """The note, or None if there is none that can be read."""
    try:
        last: LastStep | None = msgspec.json.decode(
            (folder / LAST_STEP_FILE).read_bytes(), type=LastStep | None
        )
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError):
        log.warning("The note of the last step cannot be read", exc_info=True)
        return None
    return last
