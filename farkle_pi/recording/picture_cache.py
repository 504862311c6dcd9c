"""The pictures of throws, which show only the dice: the latest in memory, older ones on disk."""

import logging
import re
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

import msgspec

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array
    from farkle_pi.vision.reader import Reading

_NAME = re.compile(r"[0-9a-f]{16}\.jpg")
_START, _COMMENT = b"\xff\xd8", b"\xff\xfe"  # JPEG's markers
_SIGNATURE = b"Farkle Pi, dice only: "

log = logging.getLogger(__name__)


class Picture(msgspec.Struct):
    """The picture of one still or photo."""

    jpeg: bytes
    faces: tuple[int, ...]  # of all its dice, as they were read
    thrown: tuple[int, ...] | None = None  # Those of them that were taken for the throw.

    def as_file(self) -> bytes:
        """The JPEG, with the faces in its comment."""
        comment = _SIGNATURE + msgspec.json.encode((self.faces, self.thrown))
        segment = _COMMENT + (len(comment) + 2).to_bytes(2) + comment
        return _START + segment + self.jpeg.removeprefix(_START)

    @classmethod
    def from_file(cls, file: bytes) -> "Picture | None":
        """The picture that `as_file` gave, or None for any other file."""
        end = 4 + int.from_bytes(file[4:6])
        if not file[6:end].startswith(_SIGNATURE):
            return None
        try:
            faces, thrown = msgspec.json.decode(
                file[6 + len(_SIGNATURE) : end],
                type=tuple[tuple[int, ...], tuple[int, ...] | None],
            )
        except ValueError:
            log.warning("A picture's comment is damaged", exc_info=True)
            return None
        return cls(_START + file[end:], faces, thrown)


class PictureCache:
    """The camera's thread adds pictures, and any thread looks them up by name.

    Attributes:
        folder: Where to look for a picture that is not in memory. The recorder puts them there.
    """

    def __init__(self, most_bytes: int = 8_000_000) -> None:
        self.folder: Path | None = None
        self._bytes_free = most_bytes
        self._pictures: dict[str, Picture] = {}
        self._lock = Lock()

    def keep(self, picture: "Array", reading: "Reading") -> str:
        """Keep only the dice of a picture, and return its name."""
        from farkle_pi.vision.dice_only import dice_only_jpeg  # It loads OpenCV.

        return self.add(dice_only_jpeg(picture, reading), tuple(reading.faces))

    def add(self, jpeg: bytes, faces: tuple[int, ...]) -> str:
        """Keep a JPEG as it is, and return its name, which is a hash of it.

        The oldest pictures are dropped to make room.
        """
        name = f"{sha256(jpeg).hexdigest()[:16]}.jpg"
        with self._lock:
            if name not in self._pictures:
                self._bytes_free -= len(jpeg)
            self._pictures[name] = self._pictures.pop(name, Picture(jpeg, faces))
            while self._bytes_free < 0:
                oldest = next(iter(self._pictures))
                self._bytes_free += len(self._pictures.pop(oldest).jpeg)
        return name

    def in_memory(self, name: str | None) -> Picture | None:
        """The picture of that name, if it is a recent one. This never waits for the disk."""
        return self._pictures.get(name or "")

    def get(self, name: str | None) -> Picture | None:
        """The picture of that name, unless it has been dropped."""
        recent = self.in_memory(name)
        if recent or not (self.folder and name and _NAME.fullmatch(name)):
            return recent
        try:
            return Picture.from_file((self.folder / name).read_bytes())
        except FileNotFoundError:
            return None
        except OSError:
            log.warning("The picture %s cannot be read", name, exc_info=True)
            return None
