"""What the reader has been taught, in a backup."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from farkle_pi.events.lessons import Lesson
from farkle_pi.store.backup_zip.container import BackupZip, File
from farkle_pi.store.lesson_book import LESSONS_FOLDER, MOST_A_FACE, LessonBook

LARGEST_LESSON = 100_000  # bytes
_NAME = re.compile(rf"{LESSONS_FOLDER}/\d+-face-([0-6])\.png")

log = logging.getLogger(__name__)


def files(folder: Path) -> Iterator[File]:
    """Each lesson's picture."""
    for number, lesson in enumerate(LessonBook(folder), 1):
        yield f"{LESSONS_FOLDER}/{number}-face-{lesson.face}.png", [lesson.png]


def restore(folder: Path, backup: BackupZip, side: int) -> int:
    """Add the lessons that fit without pushing out one that is here. Returns how many.

    Args:
        side: The width and height of a lesson's picture, in pixels.
    """
    book = LessonBook(folder)
    held = Counter(lesson.face for lesson in book)
    added = 0
    for match in filter(None, map(_NAME.fullmatch, backup.sizes)):
        face = int(match[1])
        with backup.open(match[0]) as file:
            png = file.read(LARGEST_LESSON)
        if held[face] < MOST_A_FACE and _is_a_square(png, side) and book.add([Lesson(face, png)]):
            held[face] += 1
            added += 1
    return added


def _is_a_square(png: bytes, side: int) -> bool:
    from PIL import Image  # It is slow to load.

    try:
        with Image.open(BytesIO(png), formats=["PNG"]) as picture:
            return picture.size == (side, side) and bool(picture.tobytes())
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        log.warning("A lesson is left out of the restore", exc_info=True)
        return False
