"""The folder `damaged/`, where damaged files are set aside. Nothing in it is ever overwritten."""

from itertools import count
from pathlib import Path

from farkle_pi.store.database import our_errors

DAMAGED = "damaged"
_SQLITE_COMPANIONS = ("-wal", "-shm", "-journal")
_OFFER = "restore-on-offer"  # an empty file, beside a database that was set aside
_OFFER_IN_FORMAT_1 = "backup-on-offer.sqlite"  # a whole backup
_REPAIR_DUE = "repair-due"


def new_place(folder: Path) -> Path:
    """Make and return the next of `damaged/1`, `damaged/2` and so on in a data folder."""
    places = (folder / DAMAGED / str(number) for number in count(1))
    place = next(place for place in places if not place.exists())
    with our_errors(place):
        place.mkdir(parents=True)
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


def make_offer(place: Path) -> None:
    """Note that the games set aside in `place` have yet to be restored."""
    with our_errors(place):
        (place / _OFFER).touch()


def places_on_offer(folder: Path) -> list[Path]:
    """The places in a data folder whose games have been neither restored nor declined."""
    offers = [
        *folder.glob(f"{DAMAGED}/*/{_OFFER}"),
        *folder.glob(f"{DAMAGED}/*/{_OFFER_IN_FORMAT_1}"),
    ]
    return sorted({offer.parent for offer in offers})


def withdraw_offer(place: Path) -> None:
    """Note that the games in `place` have been restored or declined."""
    with our_errors(place):
        (place / _OFFER).unlink(missing_ok=True)
        if (place / _OFFER_IN_FORMAT_1).exists():
            (place / _OFFER_IN_FORMAT_1).rename(place / "backup.sqlite")


def repair_is_due(folder: Path) -> bool:
    """Whether damage was found during play, which the next start is to repair."""
    return (folder / _REPAIR_DUE).exists()


def set_repair_due(folder: Path, due: bool) -> None:
    """Note that the next start is to repair the saved games, or that it has."""
    with our_errors(folder):
        if due:
            (folder / _REPAIR_DUE).touch()
        else:
            (folder / _REPAIR_DUE).unlink(missing_ok=True)
