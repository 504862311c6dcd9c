"""What players call the dice that they keep: "Straight", "Three pairs", "Four 5s"."""

from collections import Counter
from itertools import combinations

from farkle_pi.game.combinations import STRAIGHT
from farkle_pi.game.dice import Faces, in_order, plain, spell, without
from farkle_pi.game.moves import NOTHING_ASIDE, Aside
from farkle_pi.game.rules import Rules
from farkle_pi.game.scoring import Keep, combination_points, keep_points, points_of

_OF_A_KIND = {
    1: "A {}",
    2: "Two {}s",
    3: "Three {}s",
    4: "Four {}s",
    5: "Five {}s",
    6: "Six {}s",
}
_SHAPES = {
    (2, 2): "Two pairs",
    (2, 3): "Full house",
    (2, 4): "Four and a pair",
    (3, 3): "Two triples",
    (2, 2, 2): "Three pairs",
}
_RUNS = {STRAIGHT: "Straight", STRAIGHT[:-1]: "Low run", STRAIGHT[1:]: "High run"}


def combination_name(rules: Rules, keep: Keep | Faces, aside: Aside = NOTHING_ASIDE) -> str:
    """The name of a keep, such as "Three 4s + A 1", or "" if it scores nothing.

    Args:
        aside: The position's, where house rules let a die join those that were kept earlier.
    """
    dice = in_order(keep.dice if isinstance(keep, Keep) else keep)
    if not dice:
        return ""
    if keep_points(rules, dice, aside) > points_of(rules, dice):
        dice = in_order(dice + aside.straight + aside.of_a_kind)
    if not points_of(rules, dice):
        return "Six of nothing" if rules.six_of_nothing and len(dice) == len(STRAIGHT) else ""
    parts = [plain(part) for part in _best_split(rules, dice)]
    singles = Counter(part[0] for part in parts if len(part) == 1)
    names = [_name(part) for part in sorted(parts, key=len, reverse=True) if len(part) > 1]
    names += [_name((face,) * count) for face, count in sorted(singles.items())]
    return " + ".join(names)


def _best_split(rules: Rules, dice: Faces) -> list[Faces]:
    """The combinations that give sorted dice their points, with the largest preferred."""
    if not dice:
        return []
    points = points_of(rules, dice)
    for size in range(len(dice), 0, -1):
        for part in combinations(dice, size):
            rest = without(dice, part) or ()
            own, others = combination_points(rules, part), points_of(rules, rest) if rest else 0
            if own and (others or not rest) and own + others == points:
                return [part, *_best_split(rules, rest)]
    raise AssertionError(f"{spell(dice)} have points, and no split that gives them")


def _name(dice: tuple[int, ...]) -> str:
    counts = Counter(dice)
    if len(counts) == 1:
        return _OF_A_KIND[len(dice)].format(dice[0])
    return _RUNS.get(dice) or _SHAPES.get(tuple(sorted(counts.values()))) or spell(dice)
