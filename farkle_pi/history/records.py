"""The list of saved games, and the records that all of them add up to."""

from collections import Counter, defaultdict
from pathlib import Path
from threading import Lock

from msgspec import Struct

from farkle_pi.history.digests import Digest, Digests, Tally
from farkle_pi.history.fairness import Fairness, fairness
from farkle_pi.history.spellings import Spellings
from farkle_pi.store.archive import Archive, Summary
from farkle_pi.support.errors import IllegalMoveError, InvalidInputError
from farkle_pi.support.names import comparable


class Entry(Struct, frozen=True):
    """One game in the list of games."""

    id: int
    day: str
    rules: str
    scores: dict[str, int]
    winners: list[str]


class GameList(Struct, frozen=True):
    """One page of the list of games."""

    games: list[Entry]  # The newest first.
    total: int  # How many games match the search, on all pages.
    next_before: int | None  # What to ask for to get the next page, if there is one.


class Record(Struct, frozen=True, omit_defaults=True):
    """One player's totals."""

    name: str
    games: int  # played to the end
    wins: int
    turns: int
    farkles: int
    average: float  # points a turn, farkles included
    best_turn: int
    also: tuple[str, ...] = ()  # Other spellings that were merged into this name.


class Records(Struct, frozen=True):
    """What every saved game adds up to."""

    players: list[Record]
    dice: Fairness
    damaged: list[int]  # The games that could not be read.


class History:
    """The saved games in a data folder. Any thread may use it.

    Each method raises StorageError if the games cannot be read at all.
    """

    def __init__(self, folder: Path) -> None:
        self._archive = Archive(folder)
        self._digests = Digests(folder)
        self._spellings = Spellings(folder)
        self._reading_all = Lock()  # Two threads would read each game twice.

    def games(
        self, player: str = "", before: int | None = None, limit: int | None = None
    ) -> GameList:
        """A page of games, the newest first. A damaged game is left out.

        Args:
            player: Only this player's games. If nobody has that name, it is part of a name.
            before: Only games with a lower number.
            limit: The most games to list, or None for all.
        """
        return self._page(self._summaries(), player, before, limit)

    def games_and_records(
        self, player: str = "", before: int | None = None, limit: int | None = None
    ) -> tuple[GameList, Records]:
        """A page as `games` gives it, and the records of every game."""
        summaries = self._summaries()
        return self._page(summaries, player, before, limit), self._records(summaries)

    def save_cache(self) -> None:
        """Keep what has been read, so that the records come quickly after a restart."""
        self._digests.save()

    def merge(self, name: str, into: str) -> None:
        """Count two names as one person, who is called `into`.

        Raises:
            InvalidInputError: Nobody has played under one of the names.
            IllegalMoveError: The two are one already, or have played against each other.
        """
        person = self._spellings.person
        digests, _ = self._every_digest(self._summaries())
        tables = [set(map(person, digest.tallies)) for digest in digests]
        for each in (name, into):
            if not any(person(each) in table for table in tables):
                raise InvalidInputError(f"Nobody called {each[:40]} has played")
        if person(name) == person(into):
            raise IllegalMoveError(f"{name} and {into} are counted as one player already")
        if any({person(name), person(into)} <= table for table in tables):
            raise IllegalMoveError(f"{name} and {into} played in the same game, so they are two")
        self._spellings.merge(name, into)

    def separate(self, name: str) -> None:
        """Undo the merging of this name."""
        self._spellings.separate(name)

    def _summaries(self) -> list[Summary]:
        return sorted(self._archive.games(None), key=lambda summary: -summary.id)

    def _page(
        self, summaries: list[Summary], player: str, before: int | None, limit: int | None
    ) -> GameList:
        matching = self._played_by(comparable(player), summaries)
        older = [summary for summary in matching if before is None or summary.id < before]
        entries: list[Entry] = []
        for summary in older:
            if len(entries) == limit:
                return GameList(entries, len(matching), entries[-1].id)
            digest = self._digests.of(summary)
            if digest:
                entry = Entry(summary.id, summary.day, digest.rules, digest.scores, digest.winners)
                entries.append(entry)
        return GameList(entries, len(matching), None)

    def _records(self, summaries: list[Summary]) -> Records:
        digests, damaged = self._every_digest(summaries)
        counts = map(sum, zip(*(digest.faces for digest in digests), strict=True))
        faces = Counter(dict(enumerate(counts, 1)))
        return Records(self._records_of(digests), fairness(faces), damaged)

    def _played_by(self, player: str, summaries: list[Summary]) -> list[Summary]:
        if not player:
            return summaries
        person = self._spellings.person
        names = {name for summary in summaries for name in summary.scores}
        people = {person(name) for name in names if person(name) == person(player)}
        if not people:
            people = {person(name) for name in names if player in comparable(name)}
        wanted = {name for name in names if person(name) in people}
        return [summary for summary in summaries if not wanted.isdisjoint(summary.scores)]

    def _every_digest(self, summaries: list[Summary]) -> tuple[list[Digest], list[int]]:
        """The digests, the newest first, and the numbers of the damaged games."""
        with self._reading_all:
            self._digests.reload()
            by_game = {summary.id: self._digests.of(summary) for summary in summaries}
        damaged = [game for game, digest in by_game.items() if digest is None]
        return [digest for digest in by_game.values() if digest], damaged

    def _records_of(self, digests: list[Digest]) -> list[Record]:
        by_name = defaultdict[str, Tally](Tally)
        for digest in digests:
            for name, tally in digest.tallies.items():
                by_name[name].add(tally)
        totals = defaultdict[str, Tally](Tally)
        spellings = defaultdict[str, dict[str, str]](dict)  # The newest of each, by person.
        for name, tally in by_name.items():
            person = self._spellings.person(name)
            totals[person].add(tally)
            spellings[person].setdefault(comparable(name), name)
        records = []
        for person, total in totals.items():
            if total.turns:
                others = spellings[person]
                name = others.pop(person if person in others else next(iter(others)))
                records.append(_record(name, total, tuple(others.values())))
        return sorted(records, key=lambda record: (-record.wins, -record.average))


def _record(name: str, total: Tally, also: tuple[str, ...]) -> Record:
    average = total.points / total.turns
    return Record(
        name, total.games, total.wins, total.turns, total.farkles, average, total.best_turn, also
    )
