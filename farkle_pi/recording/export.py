"""The fixes and the recordings as one zip, for a bug report."""

from pathlib import Path
from zipfile import ZipFile

from farkle_pi.recording.quota import FIXES, RECORDINGS
from farkle_pi.store.folders import writing
from farkle_pi.support.errors import StorageError

EXPORT_FILE = "farkle-pi-export.zip"


def exportable(folder: Path) -> list[Path]:
    """The files of a data folder that an export would hold."""
    return sorted(path for kind in (FIXES, RECORDINGS) for path in (folder / kind).glob("[!.]*"))


def write_export(folder: Path, target: Path) -> list[str]:
    """Zip the fixes and the bundles, and return their names.

    Raises:
        StorageError: There are none, or `target` exists or cannot be written.
    """
    files = exportable(folder)
    if not files:
        raise StorageError(f"{folder} has no fixes or recordings yet")
    if target.exists():
        raise StorageError(f"{target} already exists: give another name")
    with writing(target) as draft, ZipFile(draft, "w", strict_timestamps=False) as archive:
        for path in files:
            archive.write(path, path.relative_to(folder))
        return archive.namelist()
