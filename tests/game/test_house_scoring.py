"""Random mixes of house rules, against a scorer that tries every split and shares no code."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

import pytest

from farkle_pi import Game, Rules, RulesError
from farkle_pi.game.scoring import legal_keeps, wins_at_once
from tests.game.test_scoring import partitions

PATTERNS = [
    "1 1 1 1",
    "a a a b b",
    "a a b b",
    "1 5",
    "6 6 6",
    "a a a a",
    "2 2 a a",
    "3",
    "1 1 1 1 1",
]
OPTIONS = {
    "dice": [4, 5, 6, 6],
    "triple": [0, 10, 75],
    "single_one": [0, 10],
    "single_five": [0, 5],
    "three_ones": [30, 1000],
    "four_of_a_kind": [0, 500, "2T", "T+1000"],
    "five_of_a_kind": [0, "3T", "T+2000"],
    "six_of_a_kind": [0, "T+50"],
    "low_run": [500],
    "high_run": [750],
    "full_house": [250],
    "six_of_nothing": [500],
    "last_die_tries": [2],
    "toxic_twos": [True],
    "throw_hot_dice": [True],
    "straight_try": [True],
    "add_to_sets": [True],
}


def random_rules(seed):
    rng, rules = Random(seed), Rules.load().changed(opening=0)
    table = {p: rng.choice([0, 35, 700, 5000, "win"]) for p in rng.sample(PATTERNS, 3)}
    changes = [(key, rng.choice(OPTIONS[key])) for key in rng.sample(sorted(OPTIONS), 9)]
    for key, value in [("combinations", table), *changes]:
        try:
            rules = rules.changed(**{key: value})
        except RulesError:
            continue
    return rules


def matches(pattern, dice):
    marks, left = pattern.split(), Counter(dice)
    for digit, count in Counter(mark for mark in marks if mark.isdigit()).items():
        if left.pop(int(digit), 0) != count:
            return False
    return sorted(left.values()) == sorted(Counter(m for m in marks if m.isalpha()).values())


class BruteForce:
    def __init__(self, rules):
        self.rules = rules
        self.entry, self.part, self.worth = (
            cache(self._entry),
            cache(self._part),
            cache(self._worth),
        )

    def _entry(self, dice):
        fitting = [(p, w) for p, w in self.rules.combinations.items() if matches(p, dice)]
        ranked = [(sum(map(str.isdigit, p)), 10**9 if w == "win" else w, w) for p, w in fitting]
        return max(ranked)[2] if ranked else None

    def _part(self, dice):
        rules, counts = self.rules, Counter(dice)
        if self.entry(dice) not in (None, "win"):
            return self.entry(dice)
        face = counts.most_common(1)[0][0]
        three = rules.three_ones if face == 1 else rules.triple * face
        worth = {
            (1,): {1: rules.single_one, 5: rules.single_five}.get(face, 0),
            (3,): three,
            (4,): rules.four_of_a_kind,
            (5,): rules.five_of_a_kind,
            (6,): rules.six_of_a_kind,
            (2, 3): rules.full_house and three + rules.full_house,
            (2, 2, 2): rules.three_pairs,
            (2, 4): rules.four_and_a_pair,
            (3, 3): rules.two_triples,
            (1,) * 5: {6: rules.low_run, 1: rules.high_run}.get(21 - sum(dice), 0),
            (1,) * 6: rules.straight,
        }.get(tuple(sorted(counts.values())), 0)
        if isinstance(worth, str):
            return three + int(worth[2:]) if "+" in worth else three * int(worth[:-1])
        return worth

    def _worth(self, dice):
        splits = ([self.part(tuple(sorted(part))) for part in parts] for parts in partitions(dice))
        return max((sum(split) for split in splits if all(split)), default=0)

    def subsets(self, throw):
        masks = product([0, 1], repeat=len(throw))
        return {tuple(d for d, on in zip(throw, mask, strict=True) if on) for mask in masks} - {()}

    def wins(self, throw, kept=()):
        joined = [kept + dice for dice in self.subsets(throw) if kept and set(dice) == set(kept)]
        return any(self.entry(dice) == "win" for dice in [*self.subsets(throw), *joined])

    def with_set(self, dice, kept):
        worths = [self.worth(dice)]
        for count in range(1, dice.count(kept[0]) + 1 if kept else 0):
            added = self.worth(kept + kept[:1] * count) - self.worth(kept)
            rest = tuple((Counter(dice) - Counter(kept[:1] * count)).elements())
            if added > 0 and (not rest or self.worth(rest)):
                worths.append(added + self.worth(rest))
        return max(worths)

    def keeps(self, throw, kept=()):
        rules = self.rules
        if rules.toxic_twos and throw.count(2) >= 4:
            return {}
        keeps = {dice: self.with_set(dice, kept) for dice in self.subsets(throw)}
        keeps = {dice: points for dice, points in keeps.items() if points}
        if not keeps and len(throw) == 6 and rules.six_of_nothing:
            keeps = {throw: rules.six_of_nothing}
        if throw in keeps and rules.throw_hot_dice:
            return {throw: keeps[throw]}
        if rules.straight_try and len(throw) == 6 and len(set(throw)) == 5:
            keeps.setdefault(tuple(sorted(set(throw))), 0)
        if not keeps and len(throw) == 1 and rules.last_die_tries > 1:
            return {(): 0}
        return keeps


def throws_of(count):
    return combinations_with_replacement(range(1, 7), count)


@pytest.mark.parametrize("seed", range(8))
def test_every_throw_agrees_with_brute_force(seed):
    rules = random_rules(seed)
    brute = BruteForce(rules)
    for throw in (throw for count in range(rules.dice) for throw in throws_of(count + 1)):
        assert wins_at_once(rules, throw) == brute.wins(throw), throw
        if not brute.wins(throw):
            found = {keep.dice: keep.points for keep in legal_keeps(rules, throw)}
            assert found == brute.keeps(throw), throw


@pytest.mark.parametrize("seed", range(8))
def test_every_throw_after_a_set_agrees_with_brute_force(seed):
    rules, checked = random_rules(seed).changed(add_to_sets=True, throw_hot_dice=False), 0
    brute, start = BruteForce(rules), Game.start(["Ann", "Bob"], rules)
    for face, size in product(range(1, 7), range(3, rules.dice)):
        kept, left = (face,) * size, rules.dice - size
        first = start.throw(kept + tuple(other for other in (2, 3, 4, 6) if other != face)[:left])
        if kept not in [keep.dice for keep in first.legal_keeps]:
            continue
        for throw in throws_of(left):
            game, checked = first.throw(throw, kept), checked + 1
            assert bool(game.winner) == brute.wins(throw, kept)
            if not game.winner:
                found = {keep.dice: keep.points for keep in game.legal_keeps}
                assert found == brute.keeps(throw, kept), (kept, throw)
    assert checked
