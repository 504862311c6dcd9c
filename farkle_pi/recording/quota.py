"""Holds the pictures to their share of the card. Games are never deleted."""

from pathlib import Path

from farkle_pi.errors import StorageError
from farkle_pi.recording.labels import drop_labels

RECORDINGS, FIXES = "recordings", "fixes"


def make_room(folder: Path, most_bytes: int, newest: Path) -> None:
    """The oldest go first, by the Pi's poor clock. Fixes go last: they teach the reader."""
    try:
        kinds = ((folder / RECORDINGS).glob("[!.]*.zip"), (folder / FIXES).glob("[!.]*.jpg"))
        files = [
            path for kind in kinds for path in sorted(kind, key=lambda path: path.stat().st_mtime)
        ]
        excess = sum(path.stat().st_size for path in files) - most_bytes
        doomed = []
        for path in files:
            if excess > 0 and path != newest:
                excess -= path.stat().st_size
                doomed.append(path)
        if fixes := {path.name for path in doomed if path.parent.name == FIXES}:
            drop_labels(folder / FIXES, fixes)
        for path in doomed:
            path.unlink()
    except OSError as error:
        raise StorageError(f"{error.filename}: {error.strerror}") from error
