"""Closes to other users the files that an earlier release, or an editor, has left open to them."""

import logging
import os
import stat
from pathlib import Path

# Whatever else lies in a data folder may be its owner's own, and is left alone.
_OURS = (
    *("settings.toml", "settings.last-good.toml", "phones.json", "camera-page.pem", "doctor.jpg"),
    *("games.sqlite*", "game-in-play.jsonl", "backups", "damaged", "history-cache.json"),
    *("fixes", "recordings", "pictures", "lessons", "run"),
)

log = logging.getLogger(__name__)


def close_to_others(folder: Path) -> None:
    """Take other users' permissions from the files of a data folder. A failure is only logged."""
    if os.name == "posix":
        for pattern in _OURS:
            for path in folder.glob(pattern):
                _close(path)


def _close(path: Path) -> None:
    try:
        mode = path.stat().st_mode
        if not mode & stat.S_IRWXO:
            return  # so that a start does not look at thousands of pictures
        if stat.S_ISDIR(mode):  # Its files go first, so that the next start finishes the job.
            for inner in path.iterdir():
                if not inner.is_symlink():
                    _close(inner)
        path.chmod(stat.S_IMODE(mode) & ~stat.S_IRWXO)
    except OSError:
        log.warning("%s could not be closed to other users", path, exc_info=True)
