"""The list of saved games, and the records that all of them add up to."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from math import inf
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from farkle_pi.history.digests import Digest, Digests, Tally
from farkle_pi.history.evenings import evening_of, tonight
from farkle_pi.history.fairness import Fairness, fairness
from farkle_pi.history.search import Findable, Search
from farkle_pi.history.spellings import Spellings
from farkle_pi.store.archive import Archive, Summary
from farkle_pi.support.errors import IllegalMoveError, InvalidInputError
from farkle_pi.support.language import ENGLISH, language
from farkle_pi.support.names import comparable
from farkle_pi.support.words import _


class Wanted(Struct, frozen=True):
    """Which games to list."""

    player: str = ""  # If nobody has this name, it is part of a name.
    q: str = ""  # Names, dates and numbers, all of which a game must fit.
    unfinished: bool = False
    before: int | None = None  # Only the games that come after this one in the list.
    limit: int | None = None
    language: str = ENGLISH  # of the dates in `q`


EVERY_GAME = Wanted()


class Entry(Struct, frozen=True):
    """One game in the list of games."""

    id: int
    day: str
    rules: str
    scores: dict[str, int]
    winners: list[str]
    left: dict[str, int]  # The scores of those who left before the end.
    evening: str


class GameList(Struct, frozen=True):
    """One page of the list of games."""

    games: list[Entry]  # The last played first.
    total: int  # How many games match the search, on all pages.
    next_before: int | None  # What to ask for to get the next page, if there is one.
    unfinished: int  # of the games that fit `player` and `q`
    tonight: str
    counting: int  # How many games there was no time to read. A search may miss them.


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
    """What every saved game adds up to. While games are still being counted, it has no figures."""

    players: list[Record]
    dice: Fairness
    damaged: list[int]  # The games that could not be read.


_STILL_COUNTING = Records([], Fairness([0] * 6, None, _("The games are still being counted.")), [])


class History:
    """The saved games in a data folder. Any thread may use it.

    Each method raises StorageError if the games cannot be read at all.

    Args:
        patience: The seconds that one call may spend on games that have never been read.
    """

    def __init__(self, folder: Path, patience: float = inf) -> None:
        self._archive = Archive(folder)
        self._digests = Digests(folder)
        self._folder = folder
        self._patience = patience

    def games(self, wanted: Wanted = EVERY_GAME) -> GameList:
        """A page of games, the last played first. A damaged game is left out."""
        summaries = self._archive.games()
        searches = wanted.player or wanted.q
        return self._page(summaries, self._read(summaries) if searches else None, wanted)

    def games_and_records(self, wanted: Wanted = EVERY_GAME) -> tuple[GameList, Records]:
        """A page as `games` gives it, and the records of every game."""
        summaries = self._archive.games()
        digests = self._read(summaries)
        page = self._page(summaries, digests, wanted)
        return page, _STILL_COUNTING if page.counting else self._records(digests)

    def save_cache(self) -> None:
        """Keep what has been read, so that the records come quickly after a restart."""
        self._digests.save()

    def merge(self, name: str, into: str) -> None:
        """Count two names as one person, who is called `into`.

        Raises:
            InvalidInputError: Nobody has played under one of the names.
            IllegalMoveError: The two are one already, or have played against each other.
        """
        person = cache(Spellings(self._folder).person)
        digests = self._digests.of(self._archive.games()).values()
        tables = [set(map(person, digest.tallies)) for digest in digests if digest]
        for each in (name, into):
            if not any(person(each) in table for table in tables):
                raise InvalidInputError(_("Nobody called {name} has played", name=each[:40]))
        if person(name) == person(into):
            raise IllegalMoveError(
                _("{name} and {other} are counted as one player already", name=name, other=into)
            )
        if any({person(name), person(into)} <= table for table in tables):
            raise IllegalMoveError(
                _(
                    "{name} and {other} played in the same game, so they are two",
                    name=name,
                    other=into,
                )
            )
        Spellings(self._folder).merge(name, into)

    def separate(self, name: str) -> None:
        """Undo the merging of this name."""
        Spellings(self._folder).separate(name)

    def _read(self, summaries: list[Summary]) -> dict[int, Digest | None]:
        return self._digests.of(summaries, time.monotonic() + self._patience)

    def _page(
        self, summaries: list[Summary], digests: dict[int, Digest | None] | None, wanted: Wanted
    ) -> GameList:
        counting = 0 if digests is None else len(summaries) - len(digests)
        matching = self._fitting(summaries, digests or {}, wanted)
        unfinished = [summary for summary in matching if not summary.finished]
        matching = unfinished if wanted.unfinished else matching
        rest = matching if wanted.before is None else _after(wanted.before, summaries, matching)
        shown = rest[: wanted.limit]
        read = self._digests.of(shown)
        entries = [_entry(summary, digest) for summary in shown if (digest := read[summary.id])]
        next_before = shown[-1].id if len(shown) < len(rest) else None
        return GameList(
            entries, len(matching), next_before, len(unfinished), tonight().isoformat(), counting
        )

    def _fitting(
        self, summaries: list[Summary], digests: dict[int, Digest | None], wanted: Wanted
    ) -> list[Summary]:
        if not (wanted.player.strip() or wanted.q.strip()):
            return summaries
        games = [_findable(summary, digests.get(summary.id)) for summary in summaries]
        search = Search(games, Spellings(self._folder).person, tonight(), language(wanted.language))
        by_id = {summary.id: summary for summary in summaries}
        theirs = set(search.played_by(wanted.player))
        return [by_id[number] for number in search.matching(wanted.q) if number in theirs]

    def _records(self, by_game: dict[int, Digest | None]) -> Records:
        digests = [digest for digest in by_game.values() if digest]
        counts = map(sum, zip(*(digest.faces for digest in digests), strict=True))
        faces = Counter(dict(enumerate(counts, 1)))
        damaged = [game for game, digest in by_game.items() if digest is None]
        return Records(self._records_of(digests), fairness(faces), damaged)

    def _records_of(self, digests: list[Digest]) -> list[Record]:
        person_of = cache(Spellings(self._folder).person)
        totals = defaultdict[str, Tally](Tally)
        for digest in digests:
            at_the_table = defaultdict[str, list[Tally]](list)
            for name, tally in digest.tallies.items():
                at_the_table[person_of(name)].append(tally)
            for person, tallies in at_the_table.items():
                totals[person].add(tallies[0] if len(tallies) == 1 else _as_one(tallies))
        spellings = defaultdict[str, dict[str, str]](dict)  # The newest of each, by person.
        for name in dict.fromkeys(name for digest in digests for name in digest.tallies):
            spellings[person_of(name)].setdefault(comparable(name), name)
        records = []
        for person, total in totals.items():
            if total.turns:
                others = spellings[person]
                name = others.pop(person if person in others else next(iter(others)))
                records.append(_record(name, total, tuple(others.values())))
        return sorted(records, key=lambda record: (-record.wins, -record.average))


def _after(last: int, summaries: list[Summary], matching: list[Summary]) -> list[Summary]:
    """The matching games that are listed after game `last`, or else were played before it."""
    for listed in (matching, summaries):
        numbers = [summary.id for summary in listed]
        if last in numbers:
            later = set(numbers[numbers.index(last) + 1 :])
            return [summary for summary in matching if summary.id in later]
    return [summary for summary in matching if summary.id < last]


def _as_one(tallies: Iterable[Tally]) -> Tally:
    """One person's part in a game that they played under several merged names."""
    total = Tally()
    for tally in tallies:
        total.add(tally)
    return replace(total, games=min(total.games, 1), wins=min(total.wins, 1))


def _entry(summary: Summary, digest: Digest) -> Entry:
    rules, winners, evening = digest.rules, digest.winners, evening_of(summary)
    return Entry(summary.id, summary.day, rules, digest.scores, winners, digest.left, evening)


def _findable(summary: Summary, digest: Digest | None) -> Findable:
    days = (evening_of(summary), summary.day)
    if not digest:
        return Findable(summary.id, days, "", summary.scores)
    return Findable(summary.id, days, digest.rules, digest.left | digest.scores)


def _record(name: str, total: Tally, also: tuple[str, ...]) -> Record:
    average = total.points / total.turns
    return Record(
        name, total.games, total.wins, total.turns, total.farkles, average, total.best_turn, also
    )
