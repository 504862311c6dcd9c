"""A family's style: what its players do with the dice that they keep.

Each throw that showed the way beyond doubt is marked with it, and the mark is saved with the
move. The style is counted from those marks, so a restart, a replay and UNDO all agree on it.
"""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice
from math import log
from typing import NamedTuple

from msgspec.structs import replace as changed

from farkle_pi.game.game import Game
from farkle_pi.game.moves import Way

MOVES_RECALLED = 150  # about 45 turns, so that a family can change its way
TURNS_TO_TRUST_A_FAMILY = 1.5
TURNS_TO_TRUST_A_PLAYER = 2.0
CHANGE_IN_MID_TURN = 0.05
BEYOND_DOUBT = 0.85


class Ways(NamedTuple):
    """One chance for each way of keeping dice."""

    out: float  # Kept dice are taken out of the tray.
    aside: float  # They are pushed aside.
    lying: float  # They are left where they fell.
    scooped: float  # All the dice are picked up together.

    def mixed(self, other: "Ways", share: float) -> "Ways":
        """These chances, with a share of them given over to `other`."""
        pairs = zip(self, other, strict=True)
        return Ways(*(mine + share * (theirs - mine) for mine, theirs in pairs))

    def after(self, sign: "Ways") -> tuple["Ways", float]:
        """The chances once a sign is seen, and its cost. `sign` is its chance in each way."""
        both = [mine * theirs for mine, theirs in zip(self, sign, strict=True)]
        total = sum(both)
        return Ways(*(chance / total for chance in both)), -log(total)

    def beyond_doubt(self) -> Way | None:
        """The way that has nearly all of the chance, if there is one."""
        for way, chance in zip(_WAYS, self, strict=True):
            if chance > BEYOND_DOUBT * sum(self):
                return way
        return None


_WAYS: tuple[Way, ...] = ("out", "aside", "lying", "scooped")
ANY_FAMILY = Ways(out=0.35, aside=0.25, lying=0.15, scooped=0.25)

# Each sign, as its chance in each way
NO_SIGN = Ways(1, 1, 1, 1)
KEEP_WENT_FIRST = Ways(1, 0.02, 0.02, 0.04)
SOME_WENT_FIRST = Ways(1, 0.3, 0.3, 0.3)
ALL_WENT_AT_ONCE = Ways(0.06, 0.01, 0.01, 1)
ALL_WENT_UNSEEN = Ways(0.5, 0.01, 0.01, 1)
KEEP_WAS_PUSHED = Ways(0.01, 1, 0.04, 0.01)
KEEP_WAS_PUSHED_UNSEEN = Ways(0.005, 0.5, 0.01, 0.005)
KEEP_STAYED = Ways(0.01, 0.04, 1, 0.01)


@dataclass(frozen=True)
class Style:
    """The way of each recent turn that showed one, with the seat that played it."""

    turns: tuple[tuple[int | None, Way], ...] = ()

    @classmethod
    def of(cls, game: Game) -> "Style":
        """The style that the finished turns of a game have shown."""
        turns: list[tuple[int | None, Way]] = []
        by_turn: list[set[tuple[int | None, Way]]] = [set()]
        for past in islice(game.history(), MOVES_RECALLED):
            if past.last and past.last.outcome.ending:
                by_turn.append(set())
            if past.last and past.last.way:
                by_turn[-1].add((past.undo().position.mover, past.last.way))
        for marks in by_turn[1:]:
            if len(marks) == 1:
                turns.extend(marks)
        return cls(tuple(turns))

    def ways_of(self, seat: int | None) -> Ways:
        """The chances for this seat's next turn: the family's, until its own turns differ."""
        family = _learnt(ANY_FAMILY, [way for _, way in self.turns], TURNS_TO_TRUST_A_FAMILY)
        own = [way for player, way in self.turns if player == seat]
        # Nobody is ever quite ruled out from trying another way.
        return _learnt(family, own, TURNS_TO_TRUST_A_PLAYER).mixed(ANY_FAMILY, 0.04)


def _learnt(expected: Ways, seen: list[Way], turns_to_trust: float) -> Ways:
    if not seen:
        return expected
    counts = Counter(seen)
    shares = Ways(*(counts[way] / len(seen) for way in _WAYS))
    return expected.mixed(shares, len(seen) / (len(seen) + turns_to_trust))


def marked(game: Game, way: Way | None) -> Game:
    """The game, with its last throw marked as having shown this way."""
    if not way or not game.last:
        return game
    return replace(game, last=changed(game.last, way=way))
