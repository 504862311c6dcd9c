"""The fixes and the recordings as one zip, for a bug report. Its pictures show only the dice."""

import logging
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import ZipFile

from farkle_pi.events.camera_events import Die
from farkle_pi.recording.bundle import Bundle, undated
from farkle_pi.recording.labels import LABELS
from farkle_pi.recording.picture_cache import Picture
from farkle_pi.recording.quota import FIXES, RECORDINGS
from farkle_pi.store.folders import writing
from farkle_pi.support.errors import FarkleError, StorageError

if TYPE_CHECKING:
    from farkle_pi.vision.reader import Reader

EXPORT_FILE = "farkle-pi-export.zip"

log = logging.getLogger(__name__)


def _usual_reader() -> "Reader":
    from farkle_pi.vision.reader import Reader  # It loads OpenCV.

    return Reader()


class _Blanker:
    """Blanks all but the dice in pictures that were saved whole, as earlier versions did."""

    def __init__(self, make_reader: Callable[[], "Reader"]) -> None:
        self._make_reader = make_reader

    @cached_property
    def _reader(self) -> "Reader":
        return self._make_reader()

    def file(self, path: Path) -> bytes:
        """What to export for a fix, its labels or a bundle."""
        if path.name == LABELS:
            return path.read_bytes()
        if path.suffix.lower() == ".zip":
            return Bundle(path).with_pictures(self._picture)
        return self._picture(path.read_bytes())

    def _picture(self, file: bytes, recorded: tuple[Die, ...] = ()) -> bytes:
        if Picture.from_file(file):
            return file
        from farkle_pi.vision.dice_only import dice_only, worth_keeping
        from farkle_pi.vision.pictures import open_frame, to_jpeg

        picture = open_frame(file)
        reading = self._reader.read(picture)
        jpeg = to_jpeg(dice_only(picture, [*recorded, *worth_keeping(picture, reading)]), 95)
        return Picture(jpeg, tuple(reading.faces)).as_file()


def exportable(folder: Path) -> list[Path]:
    """The files of a data folder that an export would hold."""
    return sorted(path for kind in (FIXES, RECORDINGS) for path in (folder / kind).glob("[!.]*"))


def exported_files(
    folder: Path, make_reader: Callable[[], "Reader"] = _usual_reader
) -> Iterator[tuple[str, bytes]]:
    """Each file's name in the data folder, and its content with only the dice in its pictures.

    A file that cannot be read is left out, with a warning, since it might show the room.
    """
    blanker = _Blanker(make_reader)
    for path in exportable(folder):
        try:
            content = blanker.file(path)
        except (FarkleError, OSError) as error:
            log.warning("%s is left out: %s", path, error)
        else:
            yield path.relative_to(folder).as_posix(), content


def write_export(
    folder: Path, target: Path, make_reader: Callable[[], "Reader"] = _usual_reader
) -> list[str]:
    """Zip the fixes and the bundles, and return their names. The originals stay as they are.

    Raises:
        StorageError: There are none, or `target` exists or cannot be written.
    """
    if not exportable(folder):
        raise StorageError(f"{folder} has no fixes or recordings yet")
    if target.exists():
        raise StorageError(f"{target} already exists: give another name")
    with writing(target) as draft, ZipFile(draft, "w") as archive:
        for name, content in exported_files(folder, make_reader):
            archive.writestr(undated(name), content)
        return archive.namelist()
