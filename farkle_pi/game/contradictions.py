"""Keys that cannot work together, or with the number of dice, and the reason for each."""

from collections import Counter
from collections.abc import Iterator
from math import comb

import msgspec

from farkle_pi.game.combinations import (
    FULL_SET,
    SET_SIZE,
    STRAIGHT,
    is_straight_or_three_pairs,
    point_step,
    scoring_combinations,
    winning_combinations,
)
from farkle_pi.game.rule_keys import RuleKeys

# The fewest dice with which each key can ever apply.
_DICE_NEEDED = {
    "straight_try": FULL_SET,
    "add_to_sets": SET_SIZE + 1,
    "prove_sets": SET_SIZE,
    "prove_straight": FULL_SET,
}
# The same for keys that do no harm with fewer.
_DICE_NEEDED_TO_MATTER = {"six_ones_win": FULL_SET, "toxic_twos": 4, "piggyback": 2}


def contradictions(rules: RuleKeys) -> Iterator[str]:
    """Each reason why these rules cannot be played."""
    yield from _with_the_kind_of_game(rules)
    yield from _too_few_dice(rules, _DICE_NEEDED).values()
    yield from _of_combinations(rules)
    yield from _of_piggybacks(rules)
    yield from _of_exact_target(rules)


def idle_keys(rules: RuleKeys) -> dict[str, str]:
    """The keys that are on and can never apply, in rules that can still be played, and why."""
    return _too_few_dice(rules, _DICE_NEEDED_TO_MATTER)


def _needs_dice(what: str, needed: int, rules: RuleKeys) -> str:
    return f"{what} needs {needed} dice, so it can never happen with {rules.dice}"


def _too_few_dice(rules: RuleKeys, needs: dict[str, int]) -> dict[str, str]:
    return {
        key: _needs_dice(key, needed, rules)
        for key, needed in needs.items()
        if getattr(rules, key) and rules.dice < needed
    }


def _must_be(rules: RuleKeys, because: str, **values: object) -> Iterator[str]:
    for key, value in values.items():
        if getattr(rules, key) != value:
            yield f"{key} must be {msgspec.json.encode(value).decode()}, since {because}"


def _with_the_kind_of_game(rules: RuleKeys) -> Iterator[str]:
    if rules.points_are_bad:
        because = "a determinator makes points bad"
        yield from _must_be(rules, because, last_round="none", opening=0, third_farkle=0)
        yield from _must_be(rules, because, first_throw_farkle=0, exact_target=False)
        yield from _must_be(rules, because, piggyback=False, six_ones_win=False, red_faces=False)
        if winning_combinations(rules):
            yield f'combinations cannot have a "win", since {because}'
    else:
        yield from _must_be(rules, "there is no determinator to make points bad", farkle_gift=0)
    if rules.cards:
        because = "card_bonus makes it a game of cards"
        switches = ("toxic_twos", "throw_hot_dice", "six_ones_win", "red_faces", "piggyback")
        switches_off = dict.fromkeys((*switches, *_DICE_NEEDED), False) | {"prove_straight": 0}
        yield from _must_be(rules, because, determinator=(), **switches_off)
        yield from _must_be(rules, because, combinations={}, last_die_tries=1, first_throw_farkle=0)


def _of_combinations(rules: RuleKeys) -> Iterator[str]:
    for pattern in rules.combinations:
        size = len(pattern.split())
        if size > rules.dice:
            yield _needs_dice(f'"{pattern}" in combinations', size, rules)
    scoring = scoring_combinations(rules)
    never_a_farkle = {*scoring, *winning_combinations(rules)}
    for size, count in sorted(Counter(map(len, never_a_farkle)).items()):
        if size <= rules.dice and count == comb(size + 5, 5):
            yield f"combinations cannot make every throw of {size} score, or a turn might never end"
    if rules.straight_try and STRAIGHT not in never_a_farkle:
        yield "straight_try must be false, since a straight is worth nothing"
    if rules.last_die_tries > 1 and not rules.add_to_sets and 1 not in map(len, never_a_farkle):
        yield "last_die_tries must be 1, since no die scores by itself"
    yield from _of_banking(rules)


def _of_banking(rules: RuleKeys) -> Iterator[str]:
    scoring = list(scoring_combinations(rules))
    if not scoring:
        yield "some dice must be worth points, or no turn could ever be banked"
        return
    if rules.prove_straight:
        others = [dice for dice in scoring if not is_straight_or_three_pairs(dice)]
        if others == scoring:
            yield "prove_straight must be 0, since a straight and three pairs are worth nothing"
        if not others:
            yield "prove_straight must be 0, since nothing else scores and no turn could be banked"
            return
        scoring = others
    if rules.prove_sets and not rules.add_to_sets:
        scoring = [dice for dice in scoring if max(Counter(dice).values()) < SET_SIZE]
    if not scoring:
        yield "prove_sets must be false, since only sets score and no turn could ever be banked"
        return
    least = min(map(len, scoring))
    if rules.throw_hot_dice:
        least += 1
    if rules.dice < least:
        yield f"dice must be {least} or more, or no turn could ever be banked"


def _of_piggybacks(rules: RuleKeys) -> Iterator[str]:
    if not rules.piggyback:
        because = "piggyback is off"
        yield from _must_be(rules, because, piggyback_hot_dice=False, piggyback_needs_opening=False)
    if rules.throw_hot_dice:
        because = "throw_hot_dice lets nobody bank hot dice"
        yield from _must_be(rules, because, piggyback_hot_dice=False)


def _of_exact_target(rules: RuleKeys) -> Iterator[str]:
    if not rules.exact_target:
        return
    if rules.rounds:
        yield "exact_target must be false, since a game of so many rounds has no target"
    step = point_step(rules)
    if rules.target % step:
        yield f"exact_target needs a target that points can add up to: a multiple of {step:,}"
    if rules.opening > rules.target:
        yield "exact_target needs an opening that is no more than the target"
    if rules.least_bank > step:
        yield (
            f"exact_target cannot go with a least_bank of {rules.least_bank:,}, since a player "
            "who needs less than that could never finish"
        )
