"""Every throw, its chance, and what it lets a player do."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from math import factorial, perm, prod
from typing import NamedTuple

from farkle_pi.game.dice import Faces, face_with, in_order, plain
from farkle_pi.game.moves import NOTHING_ASIDE, Aside
from farkle_pi.game.rules import Rules
from farkle_pi.game.scoring import (
    RED_FACTOR,
    Keep,
    aside_after,
    keep_points,
    legal_keeps,
    why_thrown_on,
    wins_at_once,
)
from farkle_pi.support.errors import InvalidInputError

SIDES = 6


class Handful(NamedTuple):
    """Dice that are about to be thrown, with what the dice set aside mean for them."""

    dice: int
    aside: Aside = NOTHING_ASIDE


class Way(NamedTuple):
    """One keep, as far as it matters for the rest of the turn."""

    points: int
    then: Handful
    may_bank: bool


class Offer(NamedTuple):
    """What a throw allows. Throws that allow the same are one offer, and a farkle has no ways."""

    ways: frozenset[Way]
    wins: bool


FARKLE = Offer(frozenset(), wins=False)


def require_dice(rules: Rules) -> None:
    """Refuse a game of cards.

    Raises:
        InvalidInputError: These rules have no dice.
    """
    if rules.cards:
        raise InvalidInputError(f"{rules.name} is played with cards, and odds are only for dice")


def handful_of(dice: int, aside: Aside) -> Handful:
    """A handful from a real game. Which of the dice set aside are red is not followed."""
    return Handful(dice, Aside(plain(aside.of_a_kind), plain(aside.straight), aside.misses))


def handful_after(rules: Rules, throw: Faces, aside: Aside, keep: Keep) -> Handful:
    """What is thrown next, after this keep."""
    left = len(throw) - len(keep.dice) or rules.dice
    return handful_of(left, aside_after(rules, throw, aside, keep))


@lru_cache(maxsize=8)
def offers(rules: Rules) -> dict[Handful, dict[Offer, float]]:
    """The chance of each offer, for each handful that a turn can come to.

    The handfuls with nothing aside come last, from one die up to the full set.
    """
    plain_handfuls = [Handful(count) for count in range(1, rules.dice + 1)]
    found: dict[Handful, dict[Offer, float]] = {}

    def visit(handful: Handful) -> None:
        if handful in found:
            return
        found[handful] = _one_throw(rules, handful)
        for offer in list(found[handful]):
            for way in offer.ways:
                visit(way.then)

    for handful in plain_handfuls:
        visit(handful)
    others = sorted((handful for handful in found if handful not in plain_handfuls), key=str)
    return {handful: _with_retries(found, handful) for handful in (*others, *plain_handfuls)}


def _with_retries(found: dict[Handful, dict[Offer, float]], handful: Handful) -> dict[Offer, float]:
    """The offers, with a lone die thrown until it scores or has no tries left."""
    chances: dict[Offer, float] = defaultdict(float)
    for offer, chance in found[handful].items():
        retry = next((way.then for way in offer.ways if way.then.aside.misses), None)
        outcomes = _with_retries(found, retry) if retry and not offer.wins else {offer: 1.0}
        for outcome, share in outcomes.items():
            chances[outcome] += chance * share
    return dict(chances)


def _one_throw(rules: Rules, handful: Handful) -> dict[Offer, float]:
    count, aside = handful
    orders_of: dict[Offer, float] = defaultdict(float)
    for throw in combinations_with_replacement(range(1, SIDES + 1), count):
        shown = Counter(throw)
        orders = factorial(count) // prod(map(factorial, shown.values()))
        keeps = legal_keeps(rules, throw, aside)
        sequels = [
            (handful_after(rules, throw, aside, keep), not why_thrown_on(rules, throw, keep, aside))
            for keep in keeps
        ]
        for reds, share in _red_shares(shown, _faces_where_red_matters(rules, shown, keeps)):
            ways = (
                Way(_points(rules, keep, aside, reds), *sequel)
                for keep, sequel in zip(keeps, sequels, strict=True)
            )
            offer = Offer(frozenset(ways), wins_at_once(rules, _coloured(throw, reds), aside))
            orders_of[offer] += orders * share
    return {offer: orders / SIDES**count for offer, orders in orders_of.items() if orders}


def _faces_where_red_matters(
    rules: Rules, shown: Counter[int], keeps: tuple[Keep, ...]
) -> set[int]:
    if not rules.red_faces:
        return set()
    if len(shown) == SIDES:
        return set(shown)  # All six may be red, which wins.
    return {face for keep in keeps if keep.points for face in plain(keep.dice)}


def _subsets(faces: set[int]) -> Iterator[set[int]]:
    for size in range(len(faces) + 1):
        yield from map(set, combinations(faces, size))


def _red_shares(shown: Counter[int], faces: set[int]) -> Iterator[tuple[set[int], float]]:
    """The chance that just these of the faces show in red, if the dice are any of the set."""

    def all_red(reds: set[int]) -> int:
        return prod(shown[face] for face in reds) * factorial(SIDES - len(reds))

    for reds in _subsets(faces):
        ways = sum((-1) ** len(more) * all_red(reds | more) for more in _subsets(faces - reds))
        yield reds, ways / perm(SIDES)


def _coloured(dice: Faces, reds: set[int]) -> Faces:
    """The dice, with one die of each of these faces red."""
    if not reds:
        return dice
    faces = plain(dice)
    return in_order(
        face_with(face, face in reds and faces.index(face) == place)
        for place, face in enumerate(faces)
    )


def _points(rules: Rules, keep: Keep, aside: Aside, reds: set[int]) -> int:
    if not reds or not keep.points:
        return keep.points
    # Six of nothing is a keep, but no combination.
    return keep_points(rules, _coloured(keep.dice, reds), aside) or RED_FACTOR * keep.points


def risk_of(rules: Rules, handful: Handful) -> float:
    """The chance that this handful is a farkle, after any more tries that a lone die has."""
    return offers(rules)[handful].get(FARKLE, 0.0)


def farkle_chances(rules: Rules) -> dict[int, float]:
    """The chance of a farkle by the number of dice thrown, with nothing aside that helps them."""
    return {count: risk_of(rules, Handful(count)) for count in range(1, rules.dice + 1)}


@lru_cache(maxsize=8)
def keep_values(rules: Rules) -> frozenset[int]:
    """All that a keep can be worth."""
    every = (offer for chances in offers(rules).values() for offer in chances)
    return frozenset(way.points for offer in every for way in offer.ways)


def mean_keep(rules: Rules, handful: Handful | None = None) -> float:
    """What the highest keep of one throw is worth on average. By default it is of a full set."""
    chances = offers(rules)[handful or Handful(rules.dice)].items()
    return sum(
        chance * max((way.points for way in offer.ways), default=0) for offer, chance in chances
    )
