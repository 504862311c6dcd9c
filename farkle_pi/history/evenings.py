"""Which evening a game belongs to, and who has won this evening."""

from datetime import datetime, timedelta
from pathlib import Path

from farkle_pi.store.archive import Archive, Summary

DAWN = timedelta(hours=5)  # Play before this hour belongs to the evening before.


def evening_at(time: datetime) -> str:
    """The date, such as 2027-01-02, of the evening that a local time belongs to."""
    return (time - DAWN).date().isoformat()


def evening_of(summary: Summary) -> str:
    """The date of the evening on which a game was last played."""
    return summary.day


def winners_tonight(folder: Path) -> list[tuple[str, ...]]:
    """The winners of each finished game of this evening, oldest first.

    Raises:
        StorageError: The saved games cannot be read.
    """
    archive = Archive(folder)
    tonight = evening_at(datetime.now())
    games = [game for game in archive.games(200) if game.finished and evening_of(game) == tonight]
    return [tuple(archive.load(game.id).winners) for game in reversed(games)]
