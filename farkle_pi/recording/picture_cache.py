"""The pictures of the latest stills, in a ring of bounded size."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path
from threading import Lock


@dataclass
class CachedPicture:
    jpeg: bytes
    faces: tuple[int, ...]  # as read, or as last fixed
    saved_as: Path | None = None


class PictureCache:
    """The camera's thread adds to it, and the game's thread looks things up."""

    def __init__(self, most_bytes: int = 8_000_000) -> None:
        self._room = most_bytes
        self._snapshots: dict[str, CachedPicture] = {}
        self._numbers, self._lock = count(1), Lock()

    def add(self, jpeg: bytes, faces: tuple[int, ...]) -> str:
        with self._lock:
            name = f"{next(self._numbers):05}.jpg"
            self._snapshots[name] = CachedPicture(jpeg, faces)
            self._room -= len(jpeg)
            while self._room < 0:
                self._room += len(self._snapshots.pop(next(iter(self._snapshots))).jpeg)
        return name

    def get(self, name: str | None) -> CachedPicture | None:
        return self._snapshots.get(name or "")
