"""The scorer against one that tries every partition of every subset, and shares nothing with it."""

from collections import Counter
from itertools import combinations_with_replacement, product
from math import factorial, prod

import pytest

from farkle_pi import Rules
from farkle_pi.game.scoring import legal_keeps

THROWS = [t for n in range(1, 7) for t in combinations_with_replacement(range(1, 7), n)]


def combination(preset, dice):
    shape, face = sorted(Counter(dice).values()), dice[0]
    if shape == [1]:
        return {1: 100, 5: 50}.get(face)
    if preset == "standard":
        fixed = {"3": 300 if face == 1 else 100 * face, "4": 1000, "5": 2000, "6": 3000}
        fixed |= {"111111": 1500, "222": 1500, "24": 1500, "33": 2500}
    else:
        triple = 1000 if face == 1 else 100 * face
        fixed = {
            "3": triple,
            "4": 2 * triple,
            "5": 4 * triple,
            "6": 8 * triple,
            "111111": 1500,
            "222": 750,
        }
    return fixed.get("".join(map(str, shape)))


def partitions(dice):
    if not dice:
        yield []
        return
    for rest in partitions(dice[1:]):
        yield [(dice[0],), *rest]
        for n, part in enumerate(rest):
            yield [*rest[:n], (dice[0], *part), *rest[n + 1 :]]


@pytest.mark.parametrize("preset", ["standard", "doubling"])
def test_every_throw_agrees_with_brute_force(preset):
    assert len(THROWS) == 923
    worth = {}
    for dice in THROWS:
        splits = ([combination(preset, part) for part in parts] for parts in partitions(dice))
        worth[dice] = max((sum(split) for split in splits if all(split)), default=0)
    rules = Rules.load(preset)
    for throw in THROWS:
        subsets = {
            tuple(d for d, on in zip(throw, mask, strict=True) if on)
            for mask in product([0, 1], repeat=len(throw))
        }
        keeps = legal_keeps(rules, throw)
        assert sorted((k.dice, k.points) for k in keeps) == sorted(
            (s, worth[s]) for s in subsets if worth.get(s)
        )
        order = [(-keep.points, len(keep.dice)) for keep in keeps]
        assert order == sorted(order)


def test_farkle_chances_are_the_known_ones():
    rules, farkles = Rules.load(), Counter()
    for throw in THROWS:
        orders = factorial(len(throw)) // prod(map(factorial, Counter(throw).values()))
        farkles[len(throw)] += orders * (not legal_keeps(rules, throw))
    assert list(farkles.values()) == [4, 16, 60, 204, 600, 1080]
