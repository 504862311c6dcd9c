"""Remembers which throw each fixed picture shows, so that an undo finds it after a restart."""

import logging
from hashlib import sha256
from pathlib import Path

import msgspec

from farkle_pi.game import moves
from farkle_pi.game.game import Game
from farkle_pi.recording.quota import FIXES
from farkle_pi.store.folders import writing

FIXED_THROWS_FILE = "fixed-throws.json"

log = logging.getLogger(__name__)


def _throw_keys(game: Game) -> list[str]:
    """A key for each throw, in order of play: a hash of the players and of every throw so far."""
    first, *later = reversed(list(game.history()))
    so_far = sha256(msgspec.json.encode(list(first.scores)))
    keys = []
    for each in later:
        match each.last.move if each.last else None:
            case moves.Throw(dice=faces):
                so_far.update(msgspec.json.encode(faces))
            case moves.RollOff(face):
                so_far.update(msgspec.json.encode([face]))
            case _:
                continue
        keys.append(so_far.hexdigest()[:16])
    return keys


class FixedThrows:
    """The file that has, for each picture in the folder of fixes, the key of its throw."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FIXED_THROWS_FILE
        self._fixes = folder / FIXES
        self._keys: dict[str, str] = {}
        try:
            self._keys = msgspec.json.decode(self._path.read_bytes(), type=dict[str, str])
        except FileNotFoundError:
            pass
        except (OSError, ValueError):
            log.warning("%s cannot be read", self._path, exc_info=True)

    def remember(self, picture: Path, game: Game) -> None:
        """Save that this picture shows the game's last throw.

        Raises:
            StorageError: The file could not be written.
        """
        keys = _throw_keys(game)
        self._keys[picture.name] = keys[-1] if keys else ""
        self._keys = {path.name: self._keys[path.name] for path in self._pictures()}
        with writing(self._path) as draft:
            draft.write_bytes(msgspec.json.encode(self._keys))

    def taken_back(self, before: Game, after: Game) -> list[Path]:
        """The pictures of the throws that are in one state of a game, and not in the next."""
        if not self._keys:
            return []
        gone = set(_throw_keys(before)) - set(_throw_keys(after))
        return [path for path in self._pictures() if self._keys[path.name] in gone]

    def _pictures(self) -> list[Path]:
        return [path for path in self._fixes.glob("*.jpg") if path.name in self._keys]
