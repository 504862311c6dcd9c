"""Deletes old recordings and fixes when they take too much room. Games are never deleted."""

from pathlib import Path

from farkle_pi.recording.labels import drop_labels
from farkle_pi.support.errors import StorageError

RECORDINGS = "recordings"
FIXES = "fixes"


def make_room(folder: Path, most_bytes: int, newest: Path) -> None:
    """Delete the oldest files, but never `newest`, until the rest fit in `most_bytes`.

    Recordings go before any fix does, because the reader can be tuned on fixes.

    Raises:
        StorageError: A file could not be deleted.
    """
    try:
        files = _oldest_first(folder / RECORDINGS, ".zip") + _oldest_first(folder / FIXES, ".jpg")
        excess = sum(path.stat().st_size for path in files) - most_bytes
        to_delete = []
        for path in files:
            if excess > 0 and path != newest:
                excess -= path.stat().st_size
                to_delete.append(path)
        fixes = {path.name for path in to_delete if path.parent.name == FIXES}
        if fixes:
            drop_labels(folder / FIXES, fixes)
        for path in to_delete:
            path.unlink()
    except OSError as error:
        raise StorageError(f"{error.filename}: {error.strerror}") from error


def _oldest_first(folder: Path, suffix: str) -> list[Path]:
    return sorted(folder.glob(f"[!.]*{suffix}"), key=lambda path: path.stat().st_mtime)
