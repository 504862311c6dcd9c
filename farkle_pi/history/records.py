"""What all the saved games add up to."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from msgspec import Struct

from farkle_pi.errors import DamageError
from farkle_pi.game.game import Game
from farkle_pi.history.fairness import Fairness, fairness, real_faces
from farkle_pi.history.turns import names_in, turns_of
from farkle_pi.store.archive import Archive, Summary

GAMES_COUNTED = 500


class Record(Struct, frozen=True):
    """One player's totals."""

    name: str
    games: int  # played to the end
    wins: int
    turns: int
    farkles: int
    average: float  # points a turn, farkles included
    best_turn: int


class Entry(Struct, frozen=True):
    """One game in the list of games."""

    id: int
    day: str
    rules: str
    scores: dict[str, int]
    winners: list[str]


class Book(Struct, frozen=True):
    """The games, the players' records and the count of faces."""

    games: list[Entry]  # the last played first
    players: list[Record]
    dice: Fairness
    damaged: list[int]  # games that could not be read


@dataclass(frozen=True)
class _Digest:
    entry: Entry
    tallies: dict[str, Counter[str]]
    best_turns: dict[str, int]
    faces: Counter[int]


def _digest(summary: Summary, game: Game) -> _Digest:
    names = names_in(game)
    tallies, best = (
        {name: Counter[str]() for name in names.values()},
        dict.fromkeys(names.values(), 0),
    )
    for turn in turns_of(game):
        name, farkled = names[turn.seat], turn.ending == "farkle"
        points = min(turn.points, 0) if farkled else turn.points  # a farkle's gift is no feat
        tallies[name].update(turns=1, farkles=farkled, points=points)
        best[name] = max(best[name], points)
    for name in game.scores if game.winners else ():
        tallies[name].update(games=1, wins=name in game.winners)
    entry = Entry(summary.id, summary.day, game.rules.name, game.scores, game.winners)
    return _Digest(entry, tallies, best, real_faces(game))


def _records(digests: list[_Digest]) -> list[Record]:
    spelt, totals, best = dict[str, str](), defaultdict[str, Counter[str]](Counter), Counter[str]()
    for digest in digests:
        for name, tally in digest.tallies.items():
            player = spelt.setdefault(name.casefold(), name)
            totals[player].update(tally)
            best[player] = max(best[player], digest.best_turns[name])
    records = (
        Record(
            name,
            t["games"],
            t["wins"],
            t["turns"],
            t["farkles"],
            t["points"] / t["turns"],
            best[name],
        )
        for name, t in totals.items()
        if t["turns"]
    )
    return sorted(records, key=lambda record: (-record.wins, -record.average))


class History:
    """It reads each game once, unless the game has changed."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._known: dict[tuple[int, int], _Digest] = {}

    def book(self) -> Book:
        known, damaged = {}, []
        for summary in self._archive.games(GAMES_COUNTED):
            key = (summary.id, summary.touched)
            try:
                known[key] = self._known.get(key) or _digest(
                    summary, self._archive.load(summary.id)
                )
            except DamageError:
                damaged.append(summary.id)
        self._known, digests = known, list(known.values())
        faces = sum((digest.faces for digest in digests), Counter[int]())
        return Book(
            [digest.entry for digest in digests], _records(digests), fairness(faces), damaged
        )
