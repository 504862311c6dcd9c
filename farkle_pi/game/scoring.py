"""What dice are worth, and which of a throw's may be kept."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, permutations

from farkle_pi.game.dice import Faces, is_red, plain, spell, without
from farkle_pi.game.rules import Rules

FULL_SET = 6
TOXIC_TWOS = 4
_PIPS = range(1, 7)


@dataclass(frozen=True)
class Keep:
    """Dice that may be set aside from a throw, lowest first, and their points."""

    dice: Faces
    points: int


def triple(rules: Rules, face: int) -> int:
    return rules.three_ones if face == 1 else 100 * face


def of_a_kind(rules: Rules, face: int, count: int) -> int:
    single = {1: rules.single_one, 5: rules.single_five}.get(face, 0)
    many = (rules.four_of_a_kind, rules.five_of_a_kind, rules.six_of_a_kind)
    worth = (single, 0, triple(rules, face), *many)[count - 1]
    return worth if isinstance(worth, int) else int(worth[:-1]) * triple(rules, face)


@lru_cache(maxsize=16)
def _combinations(rules: Rules) -> dict[tuple[int, ...], int]:
    worth = {(face,) * count: of_a_kind(rules, face, count) for face in _PIPS for count in _PIPS}
    worth[1, 2, 3, 4, 5] = rules.low_run
    worth[2, 3, 4, 5, 6] = rules.high_run
    worth[1, 2, 3, 4, 5, 6] = rules.straight
    for faces in combinations(_PIPS, 3):
        worth[faces * 2] = rules.three_pairs
    for most, other in permutations(_PIPS, 2):
        three, pair = (most,) * 3, (other,) * 2
        worth[three + pair] = rules.full_house and triple(rules, most) + rules.full_house
        worth[*three, most, *pair] = rules.four_and_a_pair
        worth[*three, other, *pair] = rules.two_triples
    return {tuple(sorted(dice)): points for dice, points in worth.items() if points}


def _combination(rules: Rules, dice: Faces) -> int:
    return _combinations(rules).get(plain(dice), 0) * _red_factor(rules, dice)


def _red_factor(rules: Rules, dice: Faces) -> int:
    return 2 if rules.red_faces and any(map(is_red, dice)) else 1


@lru_cache(maxsize=16384)
def points_of(rules: Rules, dice: Faces) -> int:
    """The best split of sorted dice into combinations, or 0 unless every die scores."""
    best, (first, *others) = _combination(rules, dice), dice
    for size in range(len(others)):
        for mates in set(combinations(others, size)):
            if points := _combination(rules, (first, *mates)):
                rest = points_of(rules, without(others, mates) or ())
                best = max(best, rest and points + rest)
    return best


@lru_cache(maxsize=4096)
def legal_keeps(rules: Rules, throw: Faces) -> tuple[Keep, ...]:
    """Every distinct keep of a sorted throw: highest first, fewer dice first among equals."""
    if rules.toxic_twos and plain(throw).count(2) >= TOXIC_TWOS:
        return ()
    choices = {dice for size in range(len(throw)) for dice in combinations(throw, size + 1)}
    keeps = [Keep(dice, points) for dice in choices if (points := points_of(rules, dice))]
    if not keeps and rules.six_of_nothing and len(throw) == FULL_SET:
        return (Keep(throw, rules.six_of_nothing * _red_factor(rules, throw)),)
    if rules.throw_hot_dice and (whole := [keep for keep in keeps if keep.dice == throw]):
        return tuple(whole)
    return tuple(sorted(keeps, key=lambda keep: (-keep.points, len(keep.dice), spell(keep.dice))))


def wins_at_once(rules: Rules, throw: Faces) -> bool:
    all_red = rules.red_faces and sum(map(is_red, throw)) == FULL_SET
    return all_red or (rules.six_ones_win and plain(throw) == (1,) * FULL_SET)


def card_bonus(rules: Rules, cards: int) -> int:
    """What the Farkle cards that a player holds add to a bank. Past the list, a new set starts."""
    worth = (0, *rules.card_bonus)
    sets, rest = divmod(cards, len(rules.card_bonus))
    return sets * worth[-1] + worth[rest]
