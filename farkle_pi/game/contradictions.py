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
from farkle_pi.support.words import _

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
    return _(
        "{key} needs {needed} dice, so it can never happen with {dice}",
        key=what,
        needed=needed,
        dice=rules.dice,
    )


def _too_few_dice(rules: RuleKeys, needs: dict[str, int]) -> dict[str, str]:
    return {
        key: _needs_dice(key, needed, rules)
        for key, needed in needs.items()
        if getattr(rules, key) and rules.dice < needed
    }


def _must_be(rules: RuleKeys, because: str, **values: object) -> Iterator[str]:
    for key, value in values.items():
        if getattr(rules, key) != value:
            spelt = msgspec.json.encode(value).decode()
            yield _("{key} must be {value}, since {reason}", key=key, value=spelt, reason=because)


def _with_the_kind_of_game(rules: RuleKeys) -> Iterator[str]:
    if rules.points_are_bad:
        because = _("a determinator makes points bad")
        yield from _must_be(rules, because, last_round="none", opening=0, third_farkle=0)
        yield from _must_be(rules, because, first_throw_farkle=0, exact_target=False)
        yield from _must_be(rules, because, piggyback=False, six_ones_win=False, red_faces=False)
        if winning_combinations(rules):
            yield _('{key} cannot have a "win", since {reason}', key="combinations", reason=because)
    else:
        yield from _must_be(rules, _("there is no determinator to make points bad"), farkle_gift=0)
    if rules.cards:
        because = _("{key} makes it a game of cards", key="card_bonus")
        switches = ("toxic_twos", "throw_hot_dice", "six_ones_win", "red_faces", "piggyback")
        switches_off = dict.fromkeys((*switches, *_DICE_NEEDED), False) | {"prove_straight": 0}
        yield from _must_be(rules, because, determinator=(), **switches_off)
        yield from _must_be(rules, because, combinations={}, last_die_tries=1, first_throw_farkle=0)


def _of_combinations(rules: RuleKeys) -> Iterator[str]:
    for pattern in rules.combinations:
        size = len(pattern.split())
        if size > rules.dice:
            yield _needs_dice(_('"{dice}" in combinations', dice=pattern), size, rules)
    scoring = scoring_combinations(rules)
    never_a_farkle = {*scoring, *winning_combinations(rules)}
    for size, count in sorted(Counter(map(len, never_a_farkle)).items()):
        if size <= rules.dice and count == comb(size + 5, 5):
            yield _(
                "{key} cannot make every throw of {size} score, or a turn might never end",
                key="combinations",
                size=size,
            )
    if rules.straight_try and STRAIGHT not in never_a_farkle:
        yield from _must_be(rules, _("a straight is worth nothing"), straight_try=False)
    if rules.last_die_tries > 1 and not rules.add_to_sets and 1 not in map(len, never_a_farkle):
        yield from _must_be(rules, _("no die scores by itself"), last_die_tries=1)
    yield from _of_banking(rules)


def _of_banking(rules: RuleKeys) -> Iterator[str]:
    scoring = list(scoring_combinations(rules))
    if not scoring:
        yield _("Some dice must be worth points, or no turn could ever be banked")
        return
    if rules.prove_straight:
        others = [dice for dice in scoring if not is_straight_or_three_pairs(dice)]
        if others == scoring:
            because = _("a straight and three pairs are worth nothing")
            yield from _must_be(rules, because, prove_straight=0)
        if not others:
            because = _("nothing else scores and no turn could ever be banked")
            yield from _must_be(rules, because, prove_straight=0)
            return
        scoring = others
    if rules.prove_sets and not rules.add_to_sets:
        scoring = [dice for dice in scoring if max(Counter(dice).values()) < SET_SIZE]
    if not scoring:
        because = _("only sets score and no turn could ever be banked")
        yield from _must_be(rules, because, prove_sets=False)
        return
    least = min(map(len, scoring))
    if rules.throw_hot_dice:
        least += 1
    if rules.dice < least:
        yield _(
            "{key} must be {least} or more, or no turn could ever be banked",
            key="dice",
            least=least,
        )


def _of_piggybacks(rules: RuleKeys) -> Iterator[str]:
    if not rules.piggyback:
        because = _("piggyback is off")
        yield from _must_be(rules, because, piggyback_hot_dice=False, piggyback_needs_opening=False)
    if rules.throw_hot_dice:
        because = _("{key} lets nobody bank hot dice", key="throw_hot_dice")
        yield from _must_be(rules, because, piggyback_hot_dice=False)


def _of_exact_target(rules: RuleKeys) -> Iterator[str]:
    if not rules.exact_target:
        return
    if rules.rounds:
        yield from _must_be(rules, _("a game of so many rounds has no target"), exact_target=False)
    step = point_step(rules)
    if rules.target % step:
        yield _(
            "{key} needs a target that points can add up to: a multiple of {step:,}",
            key="exact_target",
            step=step,
        )
    if rules.opening > rules.target:
        yield _("{key} needs an opening that is no more than the target", key="exact_target")
    if rules.least_bank > step:
        yield _(
            "{key} cannot go with a {other} of {points:,}, since a player who needs less than "
            "that could never finish",
            key="exact_target",
            other="least_bank",
            points=rules.least_bank,
        )
