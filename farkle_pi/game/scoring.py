"""What dice are worth, which of a throw's may be kept, and which keeps may be banked."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import gcd

from farkle_pi.game.combinations import (
    FULL_SET,
    SET_SIZE,
    STRAIGHT,
    is_straight_or_three_pairs,
    scoring_combinations,
    winning_combinations,
)
from farkle_pi.game.combinations import point_step as point_step
from farkle_pi.game.dice import Faces, in_order, is_red, pips, plain, spell, without
from farkle_pi.game.moves import NOTHING_ASIDE, Aside
from farkle_pi.game.rules import Rules
from farkle_pi.support.words import _

TOXIC_TWOS = 4
RED_FACTOR = 2
ROUND_NUMBERS = (5, 10, 50, 100, 500, 1000)


@dataclass(frozen=True)
class Keep:
    """Dice that may be set aside from a throw, lowest first, and their points.

    Two keeps have no points: five dice that are kept to try for a straight, and the keep of no
    dice after a lone die has missed and may be thrown again.
    """

    dice: Faces
    points: int


def _red_factor(rules: Rules, dice: Faces) -> int:
    return RED_FACTOR if rules.red_faces and any(map(is_red, dice)) else 1


def combination_points(rules: Rules, dice: Faces) -> int:
    """What sorted dice are worth as one combination, or 0 if they are none."""
    return scoring_combinations(rules).get(plain(dice), 0) * _red_factor(rules, dice)


def _parts(dice: Faces) -> set[Faces]:
    """Every distinct choice of one or more of the dice."""
    return {part for size in range(len(dice)) for part in combinations(dice, size + 1)}


@lru_cache(maxsize=16384)
def points_of(rules: Rules, dice: Faces) -> int:
    """The best split of sorted dice into combinations, or 0 unless every die scores."""
    first, *others = dice
    best = combination_points(rules, dice)
    for size in range(len(others)):
        for mates in set(combinations(others, size)):
            points = combination_points(rules, (first, *mates))
            rest = points_of(rules, without(others, mates) or ()) if points else 0
            if rest:
                best = max(best, points + rest)
    return best


def _added_to(rules: Rules, earlier: Faces, later: Faces) -> int:
    """What `later` dice add to those kept `earlier`, as if all had been thrown together."""
    together = points_of(rules, in_order(earlier + later))
    return max(together - points_of(rules, earlier), 0)


def _matching_the_set(dice: Faces, aside: Aside) -> Faces:
    return tuple(face for face in dice if pips(face) in plain(aside.of_a_kind))


def _completes_the_straight(dice: Faces, aside: Aside) -> bool:
    return bool(aside.straight) and plain(in_order(aside.straight + dice)) == STRAIGHT


def is_bare_try(rules: Rules, aside: Aside) -> bool:
    """Whether five dice that score nothing were kept, so that only the straight will do."""
    return bool(aside.straight) and not points_of(rules, aside.straight)


def keep_points(rules: Rules, dice: Faces, aside: Aside) -> int:
    """What sorted dice are worth, with the help of the dice set aside. It is 0 unless all score."""
    worths = [0 if is_bare_try(rules, aside) else points_of(rules, dice)]
    if _completes_the_straight(dice, aside):
        worths.append(_added_to(rules, aside.straight, dice))
    for joining in _parts(_matching_the_set(dice, aside)):
        added = _added_to(rules, aside.of_a_kind, joining)
        others = without(dice, joining)
        rest = points_of(rules, others) if others else 0
        if added and (rest or not others):
            worths.append(added + rest)
    return max(worths)


def _is_straight_try(rules: Rules, throw: Faces, kept: Faces) -> bool:
    five = FULL_SET - 1
    return (
        rules.straight_try
        and len(throw) == FULL_SET
        and len(kept) == len(set(plain(kept))) == len(set(plain(throw))) == five
    )


@lru_cache(maxsize=4096)
def legal_keeps(rules: Rules, throw: Faces, aside: Aside = NOTHING_ASIDE) -> tuple[Keep, ...]:
    """Every distinct keep of a sorted throw: highest first, fewer dice first among equals.

    A throw with none is a farkle.
    """
    if rules.toxic_twos and plain(throw).count(2) >= TOXIC_TWOS:
        return ()
    every = [Keep(dice, keep_points(rules, dice, aside)) for dice in _parts(throw)]
    keeps = [keep for keep in every if keep.points]
    if not keeps and rules.six_of_nothing and len(throw) == FULL_SET:
        keeps = [Keep(throw, rules.six_of_nothing * _red_factor(rules, throw))]
    hot_dice = [keep for keep in keeps if keep.dice == throw]
    if rules.throw_hot_dice and hot_dice:
        return tuple(hot_dice)
    keeps += [k for k in every if not k.points and _is_straight_try(rules, throw, k.dice)]
    has_another_try = aside.misses + 1 < rules.last_die_tries and not is_bare_try(rules, aside)
    if not keeps and len(throw) == 1 and has_another_try:
        return (Keep((), 0),)
    return tuple(sorted(keeps, key=lambda keep: (-keep.points, len(keep.dice), spell(keep.dice))))


def _set_in(dice: Faces) -> Faces:
    """The three or more of a kind among the dice, if there are any."""
    counts = Counter(plain(dice))
    return tuple(face for face in dice if counts[pips(face)] >= SET_SIZE)


def aside_after(rules: Rules, throw: Faces, aside: Aside, keep: Keep) -> Aside:
    """What bears on the next throw, once `keep` is taken from this one."""
    if not keep.dice:
        return Aside(aside.of_a_kind, misses=aside.misses + 1)
    if keep.dice == throw:
        return NOTHING_ASIDE
    if _is_straight_try(rules, throw, keep.dice):
        return Aside(straight=keep.dice)
    if aside.of_a_kind:
        return Aside(in_order(aside.of_a_kind + _matching_the_set(keep.dice, aside)))
    if rules.add_to_sets and _set_in(keep.dice):
        return Aside(_set_in(keep.dice))
    return NOTHING_ASIDE


def must_be_proved(rules: Rules, keep: Keep, aside: Aside) -> bool:
    """Whether this keep makes a straight or three pairs, and the rules ask for more after one."""
    if not rules.prove_straight:
        return False
    dice = in_order(aside.straight + keep.dice)
    return is_straight_or_three_pairs(plain(dice)) and bool(combination_points(rules, dice))


def why_thrown_on(rules: Rules, throw: Faces, keep: Keep, aside: Aside) -> str | None:
    """Why this keep cannot be banked at any total, or None if it can."""
    if not keep.dice:
        return _("Throw the last die again")
    if not keep.points:
        return _("Throw one die to try for the straight")
    if must_be_proved(rules, keep, aside):
        return _("Throw on, and add {points} before a bank", points=rules.prove_straight)
    if rules.throw_hot_dice and keep.dice == throw:
        return _("Hot dice must be thrown")
    if rules.prove_sets and _set_in(keep.dice):
        return _("Throw on after three of a kind")
    return None


def wins_at_once(rules: Rules, throw: Faces, aside: Aside = NOTHING_ASIDE) -> bool:
    """Whether this throw ends the game as it lands."""
    if rules.red_faces and sum(map(is_red, throw)) == FULL_SET:
        return True
    if rules.six_ones_win and plain(throw) == (1,) * FULL_SET:
        return True
    winning = winning_combinations(rules)
    if not winning:
        return False
    made = set() if is_bare_try(rules, aside) else _parts(throw)
    made |= {aside.of_a_kind + joining for joining in _parts(_matching_the_set(throw, aside))}
    if _completes_the_straight(throw, aside):
        made.add(STRAIGHT)
    return any(plain(dice) in winning for dice in made)


def card_bonus(rules: Rules, cards: int) -> int:
    """What the Farkle cards that a player holds add to a bank. Past the list, a new set starts."""
    worth = (0, *rules.card_bonus)
    sets, rest = divmod(cards, len(rules.card_bonus))
    return sets * worth[-1] + worth[rest]


def why_impossible(rules: Rules, points: int) -> str | None:
    """Why a figure that somebody has typed cannot be a turn's points, or None if it can."""
    step = gcd(point_step(rules), rules.farkle_gift)
    if points <= 0 or not points % step:
        return None
    return _("No turn is worth {points}: points go in steps of {step}", points=points, step=step)


def entry_steps(rules: Rules) -> tuple[int, ...]:
    """The amounts that add up a turn which is entered by hand: 50, 100, 500 and 1000, usually."""
    step = point_step(rules)
    highest = max(scoring_combinations(rules).values(), default=0)
    larger = (number for number in ROUND_NUMBERS if step < number <= highest)
    return (step, *(number for number in larger if number % step == 0))
