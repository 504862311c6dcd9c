"""The folder `damaged/`, where damaged files are set aside. Nothing in it is ever overwritten."""

from itertools import count
from pathlib import Path

from farkle_pi.store.database import our_errors
from farkle_pi.store.folders import make_folder

DAMAGED = "damaged"
_SQLITE_COMPANIONS = ("-wal", "-shm", "-journal")
# An empty file. In the data folder it says that the database has lost something, and in a place in
# `damaged/` that the games there have yet to be restored.
REPAIR_DUE = "repair-due"


def new_place(folder: Path) -> Path:
    """Make and return the next of `damaged/1`, `damaged/2` and so on in a data folder."""
    places = (folder / DAMAGED / str(number) for number in count(1))
    place = next(place for place in places if not place.exists())
    with our_errors(place):
        make_folder(place.parent)
        make_folder(place)
    return place


def set_aside(path: Path, place: Path) -> Path:
    """Move a file into `place`, with any logs that SQLite keeps beside it. Returns its new path."""
    with our_errors(path):
        # The logs go first, since they must never be taken for those of a new file.
        for suffix in (*_SQLITE_COMPANIONS, ""):
            part = path.with_name(path.name + suffix)
            if part.exists():
                part.rename(place / part.name)
    return place / path.name


def mark_for_repair(folder: Path) -> None:
    """Note that a data folder, or a place in its `damaged/`, needs a repair."""
    with our_errors(folder):
        (folder / REPAIR_DUE).touch()


def marked_for_repair(folder: Path) -> list[Path]:
    """The places that are marked, and then the data folder if it is."""
    marks = [*sorted(folder.glob(f"{DAMAGED}/*/{REPAIR_DUE}")), *folder.glob(REPAIR_DUE)]
    return [mark.parent for mark in marks]


def mark_as_repaired(folder: Path) -> None:
    """Remove every mark in a data folder."""
    for place in marked_for_repair(folder):
        with our_errors(place):
            (place / REPAIR_DUE).unlink()
