"""Keeps the pictures of the latest stills in memory, up to a number of bytes."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path
from threading import Lock


@dataclass
class CachedPicture:
    """The picture of one still."""

    jpeg: bytes
    faces: tuple[int, ...]  # As they were read, or as they were last fixed.
    faces_as_read: tuple[int, ...] = ()
    saved_as: Path | None = None  # Its file in the folder of fixes, if it has one.


class PictureCache:
    """The camera's thread adds pictures, and the game's thread looks them up by name."""

    def __init__(self, most_bytes: int = 8_000_000) -> None:
        self._bytes_free = most_bytes
        self._pictures: dict[str, CachedPicture] = {}
        self._numbers = count(1)
        self._lock = Lock()

    def add(self, jpeg: bytes, faces: tuple[int, ...]) -> str:
        """Keep a picture, and return its name. The oldest ones are dropped to make room."""
        with self._lock:
            name = f"{next(self._numbers):05}.jpg"
            self._pictures[name] = CachedPicture(jpeg, faces, faces)
            self._bytes_free -= len(jpeg)
            while self._bytes_free < 0:
                oldest = next(iter(self._pictures))
                self._bytes_free += len(self._pictures.pop(oldest).jpeg)
        return name

    def clear(self) -> None:
        """Drop every picture."""
        with self._lock:
            self._bytes_free += sum(len(picture.jpeg) for picture in self._pictures.values())
            self._pictures = {}

    def get(self, name: str | None) -> CachedPicture | None:
        """The picture of that name, unless it has been dropped."""
        return self._pictures.get(name or "")
