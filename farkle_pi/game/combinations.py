"""Every combination that a rule set has, and its worth. A keep is made of these."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from math import gcd

from farkle_pi.game.patterns import WIN, Pips, dice_of, expanded
from farkle_pi.game.rule_keys import RuleKeys

FULL_SET = 6
SET_SIZE = 3  # The fewest dice of a kind that are a set.
STRAIGHT: Pips = (1, 2, 3, 4, 5, 6)
STEP_WITH_CARDS = 50


def triple(rules: RuleKeys, face: int) -> int:
    """What three of this face are worth."""
    return rules.three_ones if face == 1 else rules.triple * face


def times_and_plus(worth: str) -> tuple[int, int] | None:
    """The two numbers of a value such as "2T" or "T+1000", or None for any other text."""
    form = re.fullmatch(r"(\d*)T(?:\+(\d+))?", re.sub("[ ,]", "", worth.upper()))
    return (int(form[1] or 1), int(form[2] or 0)) if form else None


def from_triple(worth: int | str, points_of_triple: int) -> int:
    """The points that a value such as 1000, "2T" or "T+1000" stands for."""
    if isinstance(worth, int):
        return worth
    times, plus = times_and_plus(worth) or (0, 0)
    return times * points_of_triple + plus


def is_straight_or_three_pairs(dice: Pips) -> bool:
    """Whether sorted dice are one of the two combinations that `prove_straight` is about."""
    return dice == STRAIGHT or list(Counter(dice).values()) == [2, 2, 2]


def _usual(rules: RuleKeys) -> dict[Pips, int]:
    """The combinations that have keys of their own."""
    by_pattern = {
        "1": rules.single_one,
        "5": rules.single_five,
        "1 2 3 4 5": rules.low_run,
        "2 3 4 5 6": rules.high_run,
        "1 2 3 4 5 6": rules.straight,
        "a a b b c c": rules.three_pairs,
        "a a a a b b": rules.four_and_a_pair,
        "a a a b b b": rules.two_triples,
    }
    worths = {dice: points for pattern, points in by_pattern.items() for dice in dice_of(pattern)}
    many = {4: rules.four_of_a_kind, 5: rules.five_of_a_kind, 6: rules.six_of_a_kind}
    for face in STRAIGHT:
        three = triple(rules, face)
        worths[(face,) * SET_SIZE] = three
        worths |= {(face,) * count: from_triple(worth, three) for count, worth in many.items()}
        if rules.full_house:
            full_houses = dice_of(f"{face} {face} {face} a a")
            worths |= dict.fromkeys(full_houses, three + rules.full_house)
    return worths


@lru_cache(maxsize=32)
def scoring_combinations(rules: RuleKeys) -> Mapping[Pips, int]:
    """The dice that score as one combination, and their points."""
    worths = {**_usual(rules), **expanded(rules.combinations)}
    return {dice: worth for dice, worth in worths.items() if isinstance(worth, int) and worth}


@lru_cache(maxsize=32)
def winning_combinations(rules: RuleKeys) -> frozenset[Pips]:
    """The dice that the family's own table says win the game."""
    return frozenset(dice for dice, worth in expanded(rules.combinations).items() if worth == WIN)


def point_step(rules: RuleKeys) -> int:
    """The largest number that divides whatever a turn can be worth: 50 in the presets."""
    worths = scoring_combinations(rules)
    if rules.cards:
        return gcd(STEP_WITH_CARDS, *worths.values(), *rules.card_bonus)
    possible = [points for dice, points in worths.items() if len(dice) <= rules.dice]
    if rules.dice == FULL_SET:
        possible.append(rules.six_of_nothing)
    return gcd(*possible) or 1
