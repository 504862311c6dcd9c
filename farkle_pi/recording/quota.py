"""Deletes old pictures and recordings when they take too much room. Games are never deleted."""

from math import inf
from pathlib import Path

from farkle_pi.recording.labels import drop_labels

RECORDINGS = "recordings"
THROWS = "pictures"
FIXES = "fixes"
FILLED_TO = 0.95  # after a clear-out, so that the next throw does not need another


class Quota:
    """The room that recordings, throws' pictures and fixes may take together."""

    def __init__(self, folder: Path, most_bytes: int) -> None:
        self._folder = folder
        self._most_bytes = most_bytes
        self._used = inf  # at most. Thousands of files are slow to count, so that is seldom done.

    def add(self, newest: Path) -> None:
        """Count a new file. If all no longer fit, delete the oldest, but never this one.

        Fixes go last, because the reader can be taught with them.

        Raises:
            OSError: A file could not be deleted.
        """
        self._used += newest.stat().st_size
        if self._used <= self._most_bytes:
            return
        files = sorted(
            (kind == FIXES, (status := path.stat()).st_mtime, path, status.st_size)
            for kind, suffix in ((RECORDINGS, "zip"), (THROWS, "jpg"), (FIXES, "jpg"))
            for path in (self._folder / kind).glob(f"[!.]*.{suffix}")
        )
        used = sum(size for *_, size in files)
        room = self._most_bytes * (FILLED_TO if used > self._most_bytes else 1)
        to_delete = []
        for *_, path, size in files:
            if used > room and path != newest:
                used -= size
                to_delete.append(path)
        if fixes := {path.name for path in to_delete if path.parent.name == FIXES}:
            drop_labels(self._folder / FIXES, fixes)
        for path in to_delete:
            path.unlink()
        self._used = used
