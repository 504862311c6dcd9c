"""The scorer against one that tries every partition of every subset, and shares nothing with it."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, prod

import pytest

from farkle_pi import Rules
from farkle_pi.game.rules import presets
from farkle_pi.game.scoring import legal_keeps

THROWS = [t for n in range(1, 7) for t in combinations_with_replacement("123456", n)]
# By how many dice show each face, or by the faces of a run. T is the triple.
BOXED = {"4": 1000, "5": 2000, "6": 3000, "run123456": 1500, "222": 1500, "24": 1500, "33": 2500}
DOUBLES = {"ones": 1000, "4": "2T", "5": "4T", "6": "8T", "run123456": 1500}
CARDS = {
    **dict.fromkeys(("standard", "boxed", "twisted"), BOXED),
    "spicy": {**BOXED, "red": True},
    "doubling": {**DOUBLES, "222": 750},
    "zilch": {**DOUBLES, "222": 1500, "24": 1500, "nothing": 500},
    "kingdom-come": {**DOUBLES, "run12345": 500, "run23456": 750},
    "ten-thousand": {**DOUBLES, "6": "10T", "run123456": 1200, "222": 600, "no dodging": True},
    "greed": {"ones": 1000, "dice": 5},
    "zonk": {"ones": 1000, "dice": 5, "5": "10T", "run12345": 1500, "run23456": 1500},
    "minimal": {"ones": 1000},
    "options": {**BOXED, "full house": 250, "toxic": True},
}


def combination(card, dice):
    faces = sorted(die[0] for die in dice)
    shape, most = sorted(Counter(faces).values()), Counter(faces).most_common(1)[0][0]
    triple = card.get("ones", 300) if most == "1" else 100 * int(most)
    if shape == [1]:
        worth = {"1": 100, "5": 50}.get(most, 0)
    elif shape == [3]:
        worth = triple
    elif shape == [2, 3] and "full house" in card:
        worth = triple + card["full house"]
    else:
        worth = card.get("run" + "".join(faces)) or card.get("".join(map(str, shape)), 0)
    worth = int(worth[:-1]) * triple if isinstance(worth, str) else worth
    return worth * (2 if any("r" in die for die in dice) else 1)


def partitions(dice):
    if not dice:
        yield []
        return
    for rest in partitions(dice[1:]):
        yield [(dice[0],), *rest]
        for n, part in enumerate(rest):
            yield [*rest[:n], (dice[0], *part), *rest[n + 1 :]]


def every_throw(card):
    for throw in (throw for throw in THROWS if len(throw) <= card.get("dice", 6)):
        # Each value is red on one die, so the last of each face is red or it is not.
        last = [n for n in range(len(throw)) if throw[n] not in throw[n + 1 :] and "red" in card]
        for reds in product(["", "r"], repeat=len(last)):
            yield tuple(
                die + dict(zip(last, reds, strict=True)).get(n, "") for n, die in enumerate(throw)
            )


def test_every_dice_preset_has_a_card_here():
    assert set(presets()) - set(CARDS) == {"flip"}


@pytest.mark.parametrize("preset", CARDS)
def test_every_throw_agrees_with_brute_force(preset):
    card, options = CARDS[preset], {"full_house": 250, "toxic_twos": True}
    rules = Rules.load().changed(**options) if preset == "options" else Rules.load(preset)
    part_worth = cache(lambda part: combination(card, part))

    @cache
    def worth(dice):
        splits = (list(map(part_worth, parts)) for parts in partitions(dice))
        return max((sum(split) for split in splits if all(split)), default=0)

    assert rules.dice == card.get("dice", 6)
    for throw in every_throw(card):
        masks = product([0, 1], repeat=len(throw))
        subsets = {tuple(d for d, on in zip(throw, mask, strict=True) if on) for mask in masks}
        wanted = {dice: worth(dice) for dice in subsets if worth(dice)}
        if len(throw) == 6 and not wanted and "nothing" in card:
            wanted = {throw: card["nothing"]}
        if throw in wanted and "no dodging" in card:
            wanted = {throw: wanted[throw]}
        if throw.count("2") >= 4 and "toxic" in card:
            wanted = {}
        keeps = legal_keeps(rules, tuple(die if "r" in die else int(die) for die in throw))
        assert sorted((tuple(map(str, k.dice)), k.points) for k in keeps) == sorted(wanted.items())
        order = [(-keep.points, len(keep.dice)) for keep in keeps]
        assert order == sorted(order)


def test_farkle_chances_are_the_known_ones():
    rules, farkles = Rules.load(), Counter()
    for throw in THROWS:
        orders = factorial(len(throw)) // prod(map(factorial, Counter(throw).values()))
        farkles[len(throw)] += orders * (not legal_keeps(rules, tuple(map(int, throw))))
    assert list(farkles.values()) == [4, 16, 60, 204, 600, 1080]
