"""Every throw, its chance, and what it lets a player do."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from math import factorial, perm, prod
from typing import NamedTuple

from farkle_pi.errors import InvalidInputError
from farkle_pi.game.dice import Faces, face_with, in_order, plain
from farkle_pi.game.rules import Rules
from farkle_pi.game.scoring import Keep, legal_keeps, points_of, wins_at_once

SIDES = 6


class Offer(NamedTuple):
    """What a throw allows. Throws that allow the same are one offer, and a farkle has no keeps."""

    keeps: frozenset[tuple[int, int]]  # points, and the dice then left to throw
    wins: bool


def require_dice(rules: Rules) -> None:
    if rules.cards:
        raise InvalidInputError(f"{rules.name} is played with cards, and odds are only for dice")


@lru_cache(maxsize=8)
def offers(rules: Rules) -> dict[int, dict[Offer, float]]:
    """The chance of each offer, by the number of dice thrown."""
    return {count: _offers(rules, count) for count in range(1, rules.dice + 1)}


def _offers(rules: Rules, count: int) -> dict[Offer, float]:
    ways: dict[Offer, float] = {}
    for throw in combinations_with_replacement(range(1, SIDES + 1), count):
        shown, keeps = Counter(throw), legal_keeps(rules, throw)
        orders = factorial(count) // prod(map(factorial, shown.values()))
        scoring = {face for keep in keeps for face in plain(keep.dice) if rules.red_faces}
        if rules.red_faces and len(shown) == SIDES:
            scoring = set(shown)  # all six may be red, which wins
        for reds, share in _red_shares(shown, scoring):
            offer = Offer(
                frozenset(
                    (_points(rules, keep, reds), count - len(keep.dice) or rules.dice)
                    for keep in keeps
                ),
                wins_at_once(rules, _coloured(throw, reds)),
            )
            ways[offer] = ways.get(offer, 0) + orders * share
    return {offer: number / SIDES**count for offer, number in ways.items() if number}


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
    """One die of each of these faces is red."""
    if not reds:
        return dice
    faces = plain(dice)
    return in_order(
        face_with(face, face in reds and faces.index(face) == place)
        for place, face in enumerate(faces)
    )


def _points(rules: Rules, keep: Keep, reds: set[int]) -> int:
    if not reds:
        return keep.points
    dice = _coloured(keep.dice, reds)
    # Six of nothing is a keep, but no combination.
    return points_of(rules, dice) or legal_keeps(rules, dice)[0].points


@lru_cache(maxsize=8)
def farkle_chances(rules: Rules) -> dict[int, float]:
    farkle = Offer(frozenset(), wins=False)
    return {count: chances.get(farkle, 0.0) for count, chances in offers(rules).items()}


@lru_cache(maxsize=8)
def keep_values(rules: Rules) -> frozenset[int]:
    """All that a keep can be worth."""
    every = (offer for chances in offers(rules).values() for offer in chances)
    return frozenset(points for offer in every for points, _ in offer.keeps)


def mean_keep(rules: Rules, count: int) -> float:
    """What the highest keep of one throw is worth on average."""
    chances = offers(rules)[count].items()
    return sum(chance * max(offer.keeps)[0] for offer, chance in chances if offer.keeps)
