"""The throws' pictures, the fixes and the recordings in a backup. They show only the dice."""

import logging
import os
import re
import shutil
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import msgspec

from farkle_pi.recording.bundle import LARGEST_BUNDLE
from farkle_pi.recording.export import exported_files
from farkle_pi.recording.labels import LABELS, Label, add_label
from farkle_pi.recording.quota import FIXES, RECORDINGS, THROWS
from farkle_pi.store.backup_zip.container import BackupZip, File
from farkle_pi.store.database import our_errors
from farkle_pi.store.folders import writing

LARGEST_PICTURE = 5_000_000  # bytes
LARGEST_LABELS = 3_000_000
MOST_FILES, MOST_BYTES = 50_000, 10**9  # so that a restore never finds a backup too large
# Each folder's suffix and its largest file. If there is not room for all, the first come first.
_KINDS = {
    FIXES: ("jpg", LARGEST_PICTURE),
    THROWS: ("jpg", LARGEST_PICTURE),
    RECORDINGS: ("zip", LARGEST_BUNDLE),
}
_LONG_AGO = 10**9  # seconds since 1970

log = logging.getLogger(__name__)


def files(folder: Path) -> Iterator[File]:
    """What an export holds, and then the newest throws' pictures that a backup has room for."""
    room = MOST_BYTES
    for name, content in islice(chain(exported_files(folder), _throws(folder)), MOST_FILES):
        room -= len(content)
        if room < 0:
            return
        yield name, [content]


def _throws(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted((folder / THROWS).glob("[!.]*.jpg"), key=_age):
        try:
            content = path.read_bytes()
        except OSError:  # It may just have been deleted to make room.
            log.warning("%s is left out of the backup", path, exc_info=True)
        else:
            yield f"{THROWS}/{path.name}", content


def _age(path: Path) -> float:
    try:
        return -path.stat().st_mtime
    except OSError:  # Reading it fails too, and is logged.
        return 0


def restore(folder: Path, backup: BackupZip, most_bytes: int) -> Counter[str]:
    """Add the files whose names are not here, as far as they fit beside those that are.

    Returns:
        How many were `added`, and how many were `left_out`.

    Raises:
        StorageError: One could not be written.
    """
    counts = Counter[str]()
    labels = _labels_in(backup)
    with our_errors(folder):
        here = (path for kind in _KINDS for path in (folder / kind).glob("[!.]*"))
        room = most_bytes - sum(path.stat().st_size for path in here)
        for name, largest in _names_in(backup):
            path, size = folder / name, backup.sizes[name]
            is_a_fix = name.startswith(f"{FIXES}/")
            if path.exists():
                continue
            if size > min(room, largest) or (is_a_fix and path.name not in labels):
                counts["left_out"] += 1
                continue
            with writing(path) as draft, backup.open(name) as sent, draft.open("wb") as file:
                shutil.copyfileobj(sent, file)
            # When room runs short, these go before any that were here.
            os.utime(path, (_LONG_AGO - counts["added"],) * 2)
            if is_a_fix:
                add_label(path.parent, labels[path.name])
            room -= size
            counts["added"] += 1
    return counts


def _names_in(backup: BackupZip) -> Iterator[tuple[str, int]]:
    """The names that are plainly those of such files, each with the most bytes that it may have."""
    for kind, (suffix, largest) in _KINDS.items():
        pattern = re.compile(rf"{kind}/[\w-]{{1,100}}\.{suffix}", re.ASCII)
        yield from ((name, largest) for name in backup.sizes if pattern.fullmatch(name))


def _labels_in(backup: BackupZip) -> dict[str, Label]:
    with backup.open(f"{FIXES}/{LABELS}") as file:
        content = file.read(LARGEST_LABELS)
    try:
        return {label.file: label for label in msgspec.json.Decoder(Label).decode_lines(content)}
    except (ValueError, RecursionError):
        log.warning("The backup's labels cannot be read, so its fixes are left out", exc_info=True)
        return {}
