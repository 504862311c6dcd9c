"""The lessons in the data folder: one small PNG each, named for its face."""

import logging
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from threading import RLock
from zlib import crc32

from farkle_pi.events.lessons import Lesson
from farkle_pi.store.folders import writing
from farkle_pi.support.errors import StorageError

LESSONS_FOLDER = "lessons"
MOST_A_FACE = 16  # Each costs time at every read of such a face, so the oldest go.
_NAME = re.compile(r"(?P<number>\d+)-face-(?P<face>[0-6])-[0-9a-f]+\.png")

log = logging.getLogger(__name__)


class LessonBook:
    """Every lesson that was kept. Any thread may use it, and a `Reader` follows it as it changes.

    Its methods that change it raise `StorageError` if they cannot.
    """

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / LESSONS_FOLDER
        self._lock = RLock()
        self._read: dict[str, Lesson | None] = {}

    def __iter__(self) -> Iterator[Lesson]:
        return iter(self.by_name().values())

    def by_name(self) -> dict[str, Lesson]:
        """The lessons under their names, oldest first. Another process may have added some."""
        with self._lock:
            matches = (_NAME.fullmatch(path.name) for path in self._folder.glob("*.png"))
            found = sorted((int(m["number"]), m[0], int(m["face"])) for m in matches if m)
            self._read = {
                name: self._read[name] if name in self._read else self._load(name, face)
                for _, name, face in found
            }
            return {name: lesson for name, lesson in self._read.items() if lesson}

    def add(self, lessons: Iterable[Lesson]) -> list[str]:
        """Keep these, and return the names that take them back. One kept already gets none."""
        added = []
        with self._lock:
            for lesson in lessons:
                kept = self.by_name()
                if lesson in kept.values():
                    continue
                number = 1 + max((int(name.partition("-")[0]) for name in kept), default=0)
                name = f"{number:04}-face-{lesson.face}-{crc32(lesson.png):08x}.png"
                with writing(self._folder / name) as draft:
                    draft.write_bytes(lesson.png)
                added.append(name)
                of_this_face = [old for old in kept if kept[old].face == lesson.face]
                self.forget(of_this_face[: 1 - MOST_A_FACE])
        return added

    def forget(self, names: Iterable[str]) -> None:
        """Remove these lessons. A name that no lesson has is passed over."""
        with self._lock:
            for name in self.by_name().keys() & set(names):
                try:
                    (self._folder / name).unlink(missing_ok=True)
                except OSError as error:
                    raise StorageError(f"{self._folder / name}: {error.strerror}") from error

    def _load(self, name: str, face: int) -> Lesson | None:
        try:
            return Lesson(face, (self._folder / name).read_bytes())
        except OSError:
            log.warning("The lesson %s cannot be read, so it is not used", name, exc_info=True)
            return None
