"""Remembers which keep the player chose, so that BANK gives the same points after a restart.

A keep is no move until it is thrown on from or banked, so the journal does not have it.
"""

import logging
from pathlib import Path

import msgspec

from farkle_pi.game.dice import Faces
from farkle_pi.game.game import Game
from farkle_pi.game.moves import Position
from farkle_pi.store.folders import writing
from farkle_pi.support.errors import StorageError

CHOSEN_KEEP_FILE = "chosen-keep.json"

log = logging.getLogger(__name__)


class _Choice(msgspec.Struct, frozen=True):
    move_number: int
    position: Position
    keep: Faces


class ChosenKeep:
    """The file with the chosen keep. Losing it is harmless, so no failure is raised."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / CHOSEN_KEEP_FILE
        self._saved: _Choice | None = None
        try:
            self._saved = msgspec.json.decode(self._path.read_bytes(), type=_Choice)
        except FileNotFoundError:
            pass
        except (OSError, ValueError):
            log.warning("%s cannot be read", self._path, exc_info=True)

    def of(self, game: Game) -> Faces:
        """The keep that was chosen from the throw on the table, or () if there is none."""
        saved = self._saved
        if saved and (saved.move_number, saved.position) == (game.move_number, game.position):
            return saved.keep
        return ()

    def save(self, game: Game, keep: Faces) -> None:
        """Save the keep, if it has changed. () means that none is chosen."""
        choice = _Choice(game.move_number, game.position, keep) if keep else None
        if choice == self._saved:
            return
        self._saved = choice
        try:
            if choice:
                with writing(self._path) as draft:
                    draft.write_bytes(msgspec.json.encode(choice))
            else:
                self._path.unlink(missing_ok=True)
        except (OSError, StorageError):
            log.warning("The chosen keep cannot be saved", exc_info=True)
