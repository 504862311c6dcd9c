"""Which names are the same person, such as Anne and Ann. The saved games are never changed."""

import logging
from collections.abc import Mapping
from pathlib import Path

import msgspec

from farkle_pi.store.folders import writing
from farkle_pi.support.names import comparable

SPELLINGS_FILE = "same-players.json"

log = logging.getLogger(__name__)


class Spellings:
    """The names that had been merged into others when this was made, in any letter case."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / SPELLINGS_FILE
        self._merged_into = self._load()  # Each name is in its comparable form.

    def person(self, name: str) -> str:
        """A key that is the same for every spelling of this person's name."""
        return self._merged_into.get(comparable(name), comparable(name))

    def merged(self) -> dict[str, str]:
        """Each name that was merged, and the one that it counts as."""
        return dict(self._merged_into)

    def add_all(self, other: Mapping[str, str]) -> None:
        """Take over another folder's merges, apart from those of names that are merged here.

        Raises:
            StorageError: That could not be saved. Nothing has changed.
        """
        settled = {*self._merged_into, *self._merged_into.values()}
        pairs = ((comparable(name), self.person(into)) for name, into in other.items())
        added = {name: into for name, into in pairs if name not in settled and name != into}
        if added:
            self._save(self._merged_into | added)

    def merge(self, name: str, into: str) -> None:
        """Count `name`, and all that was merged into it, as `into`.

        Raises:
            StorageError: That could not be saved. Nothing has changed.
        """
        old, new = self.person(name), self.person(into)
        others = self._merged_into.items()
        merged = {spelling: new if to == old else to for spelling, to in others}
        self._save({**merged, old: new})

    def separate(self, name: str) -> None:
        """Count a name that was merged as a person of its own again.

        Raises:
            StorageError: That could not be saved. Nothing has changed.
        """
        merged = dict(self._merged_into)
        merged.pop(comparable(name), None)
        self._save(merged)

    def _load(self) -> dict[str, str]:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=dict[str, str])
        except FileNotFoundError:
            return {}
        except (OSError, ValueError):
            log.warning("%s cannot be read, so no names are merged", self._path, exc_info=True)
            return {}

    def _save(self, merged_into: dict[str, str]) -> None:
        with writing(self._path) as draft:
            draft.write_bytes(msgspec.json.encode(merged_into))
        self._merged_into = merged_into
