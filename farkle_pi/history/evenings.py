"""Which evening a game belongs to, and who has won this evening."""

from datetime import date, datetime, timedelta
from pathlib import Path

from farkle_pi.history.digests import digests_of
from farkle_pi.history.spellings import Spellings
from farkle_pi.store import dates
from farkle_pi.store.archive import Archive, Summary

DAWN = timedelta(hours=5)  # Play before this hour belongs to the evening before.
MOST_GAMES = 200  # in one evening's tally


def _evening_at(time: datetime) -> date:
    return (time - DAWN).date()


def tonight() -> date:
    """The date of this evening."""
    return _evening_at(dates.now())


def evening_of(summary: Summary) -> str:
    """The date of the evening on which a game was last played, such as 2027-01-02."""
    return _evening_at(summary.played_at).isoformat() if summary.played_at else summary.day


def winners_tonight(folder: Path, first: int = 0) -> list[tuple[str, ...]]:
    """The winners of each finished game of this evening, from number `first`, oldest first.

    A person who won under two spellings has the later one throughout.

    Raises:
        StorageError: The saved games cannot be read.
    """
    archive, evening = Archive(folder), tonight().isoformat()
    games = [s for s in archive.games(MOST_GAMES) if s.finished and evening_of(s) == evening]
    games = [game for game in games if game.id >= first]
    digests = [digest for digest in digests_of(archive, games[::-1]).values() if digest]
    person = Spellings(folder).person
    latest = {person(name): name for digest in digests for name in digest.scores}
    return [
        tuple(dict.fromkeys(latest.get(person(name), name) for name in digest.winners))
        for digest in digests
    ]
