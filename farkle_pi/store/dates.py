"""When a game was last played, by a clock that may be unset or may have jumped.

A time is saved as local time in ISO 8601. Format 1 saved only the day.
"""

import logging
from datetime import datetime, timedelta

EARLIEST = datetime(2026, 1, 1)  # Farkle Pi is no older, so a clock before this has not been set.
# A clock that has been without a network may be months behind a game that is rightly dated.
FURTHEST_AHEAD = timedelta(days=366)

log = logging.getLogger(__name__)


def now() -> datetime:
    """The local time, to the second."""
    return datetime.now().replace(microsecond=0)


def after_a_step(saved: str) -> str:
    """A game's time once it is played further: the present, unless the clock has not been set."""
    present = now()
    return present.isoformat() if present >= EARLIEST else max(saved, present.isoformat())


def believed(times: list[str]) -> list[str]:
    """The times of some games, last played first, without those of a clock that had jumped ahead.

    Such a game takes the time of the one played after it. What is saved stays as it is, in case
    it is the present clock that is wrong.
    """
    present = now()
    if present < EARLIEST:
        return times
    limit = (present + FURTHEST_AHEAD).isoformat()
    found = [present.isoformat()]
    for time in times:
        found.append(time if time <= limit else found[-1])
    return found[1:]


def time_in(saved: str) -> datetime | None:
    """A saved time, or None if only its day is known."""
    try:
        return datetime.fromisoformat(saved) if "T" in saved else None
    except ValueError:
        log.warning("The time %r is damaged", saved)
        return None
