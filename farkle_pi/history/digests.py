"""What each saved game adds to the records. It is cached, because reading every move is slow."""

import gc
import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from math import inf
from pathlib import Path
from threading import Lock

import msgspec
from msgspec import Struct

from farkle_pi.game.ledger import corrected_ending
from farkle_pi.game.moves import Correct, Ending, Leave, NewRules, Played, Position, Seat, Throw
from farkle_pi.history.fairness import real_faces
from farkle_pi.store.archive import Archive, Summary
from farkle_pi.store.folders import writing
from farkle_pi.store.saved_format import Start
from farkle_pi.store.standing_moves import standing_moves
from farkle_pi.support.errors import FarkleError, StorageError
from farkle_pi.support.names import comparable

CACHE_FILE = "history-cache.json"
CACHE_VERSION = 2  # Raise it when a digest comes to be counted differently.
WORTH_SAVING = 10  # games read since the cache was last saved
AT_THE_START = 8.0  # seconds at most. Only after an upgrade is there much to count.

log = logging.getLogger(__name__)


class Tally(Struct, array_like=True, gc=False):
    """One player's counts, in one game or in many."""

    games: int = 0  # played to the end
    wins: int = 0
    turns: int = 0
    farkles: int = 0
    points: int = 0
    best_turn: int = 0

    def add(self, other: "Tally") -> None:
        """Count another tally into this one."""
        self.games += other.games
        self.wins += other.wins
        self.turns += other.turns
        self.farkles += other.farkles
        self.points += other.points
        self.best_turn = max(self.best_turn, other.best_turn)


class Digest(Struct, frozen=True, array_like=True, gc=False):
    """All that the history needs of one game."""

    touched: int  # This and the scores tell whether the game has changed since.
    scores: dict[str, int]
    rules: str
    winners: list[str]
    tallies: dict[str, Tally]
    left: dict[str, int]  # The scores of those who left before the end.
    faces: list[int]  # How often each of 1 to 6 was thrown.

    def is_of(self, summary: Summary) -> bool:
        """Whether it was made from the game as it is saved now."""
        return self.touched == summary.touched and self.scores == summary.scores


class _CacheFile(Struct):
    version: int
    digests: msgspec.Raw  # Another version's have another shape.


def _digest_of(summary: Summary, start: Start, played: Sequence[Played]) -> Digest:
    """It is counted from the bare moves, since a `Ledger` takes several times as long."""
    rules, now = start.rules, start.position
    last_seen: dict[int, Seat] = {}
    turns: list[tuple[int | None, Ending | None, int]] = []  # as played: seat, ending and points
    corrections: dict[int, int] = {}
    for each in played:
        move, outcome = each.move, each.outcome
        if each.ends_a_turn:
            turns.append(
                (now.mover, outcome.ending, outcome.changes[0][1] if outcome.changes else 0)
            )
        if type(move) is Throw:
            pass  # Most moves are.
        elif isinstance(move, Correct):
            corrections[move.turn - 1] = move.points
        elif isinstance(move, Leave):
            last_seen[move.seat] = now.seat(move.seat)
        elif isinstance(move, NewRules):
            rules = move.rules
        now = outcome.position
    for place, points in corrections.items():
        seat_id, ending, at_first = turns[place]
        if points != at_first:
            turns[place] = (seat_id, corrected_ending(ending, points), points)
    return Digest(
        summary.touched,
        summary.scores,
        rules.name,
        [now.seat(seat).name for seat in now.winners],
        *_by_person(now, last_seen, turns),
        real_faces(start.position, played),
    )


def _by_person(
    end: Position, leavers: dict[int, Seat], turns: list[tuple[int | None, Ending | None, int]]
) -> tuple[dict[str, Tally], dict[str, int]]:
    """Everybody's tally, and the scores of those who left and did not come back."""
    seats = leavers | {seat.id: seat for seat in end.seats}
    people = {comparable(seat.name): seat for seat in (*seats.values(), *end.seats)}
    tallies = {seat.name: Tally() for seat in people.values()}
    by_seat: dict[int | None, Tally] = {
        seat.id: tallies[people[comparable(seat.name)].name] for seat in seats.values()
    }
    for seat_id, ending, points in turns:
        tally = by_seat[seat_id]
        tally.turns += 1
        tally.farkles += ending == "farkle"
        if ending != "farkle" or points < 0:  # A farkle's gift is no feat.
            tally.points += points
            tally.best_turn = max(tally.best_turn, points)
    for seat in end.seats if end.winners else ():
        by_seat[seat.id].add(Tally(games=1, wins=int(seat.id in end.winners)))
    return tallies, {seat.name: seat.score for seat in people.values() if seat not in end.seats}


def digests_of(
    archive: Archive, summaries: Iterable[Summary], until: float = inf
) -> dict[int, Digest | None]:
    """Read games until `time.monotonic()` passes `until`. A damaged game gives None.

    Raises:
        StorageError: The saved games cannot be read at all.
    """
    by_id = {summary.id: summary for summary in summaries}
    found: dict[int, Digest | None] = {}
    with _collector_paused():
        for game_id, moves in standing_moves(archive, by_id) if by_id else ():
            try:
                found[game_id] = _digest_of(by_id[game_id], *moves) if moves else None
            except (FarkleError, LookupError, ValueError):
                log.info("The moves of game %d make no sense", game_id, exc_info=True)
                found[game_id] = None
            if time.monotonic() > until:
                break
    return found


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Moves hold no cycles, and searching them for some would double the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Digests:
    """Reads each game once, unless it has changed. Any thread may use it."""

    def __init__(self, folder: Path) -> None:
        self._archive = Archive(folder)
        self._path = folder / CACHE_FILE
        self._known = self._load()
        self._unsaved = 0
        self._saving = Lock()

    def _load(self) -> dict[int, Digest]:
        try:
            cache = msgspec.json.decode(self._path.read_bytes(), type=_CacheFile)
            if cache.version == CACHE_VERSION:
                return msgspec.json.decode(cache.digests, type=dict[int, Digest])
        except FileNotFoundError:
            pass
        except (OSError, ValueError):
            log.warning("%s cannot be read, so it is made again", self._path, exc_info=True)
        return {}

    def of(self, summaries: Sequence[Summary], until: float = inf) -> dict[int, Digest | None]:
        """Like `digests_of`, and in the same order, but with every game that was read before.

        Raises:
            StorageError: The saved games cannot be read at all.
        """
        known = {each.id: self._known.get(each.id) for each in summaries}
        unread = [s for s in summaries if not (digest := known[s.id]) or not digest.is_of(s)]
        read = digests_of(self._archive, unread, until)
        sound = {game_id: digest for game_id, digest in read.items() if digest}
        self._known.update(sound)
        self._unsaved += len(sound)
        for summary in unread:
            if summary.id not in read:
                del known[summary.id]
        return known | read

    def save(self) -> None:
        """Write the cache, if enough has been read to be worth the wear on the card."""
        with self._saving:
            if self._unsaved < WORTH_SAVING:
                return
            self._unsaved = 0
            content = msgspec.json.encode({"version": CACHE_VERSION, "digests": self._known.copy()})
            try:
                with writing(self._path) as draft:
                    draft.write_bytes(content)
            except StorageError:
                log.warning("The history's cache cannot be saved", exc_info=True)


def count_after_an_upgrade(folder: Path) -> None:
    """As the box starts, count the games that the cache lacks. A failure is only logged."""
    digests = Digests(folder)
    try:
        digests.of(Archive(folder).games(), time.monotonic() + AT_THE_START)
    except StorageError:
        log.warning("The history could not be counted in advance", exc_info=True)
    digests.save()
