"""What players call the dice that they keep: "Straight", "Three pairs", "Four 5s"."""

from collections import Counter
from itertools import combinations

from farkle_pi.game.combinations import STRAIGHT
from farkle_pi.game.dice import Faces, faces_of, in_order, plain, spell, without
from farkle_pi.game.moves import NOTHING_ASIDE, Aside
from farkle_pi.game.rules import Rules
from farkle_pi.game.scoring import Keep, combination_points, keep_points, points_of
from farkle_pi.support.words import _, joined

_SHAPES = {
    (2, 2): _("Two pairs"),
    (2, 3): _("Full house"),
    (2, 4): _("Four and a pair"),
    (3, 3): _("Two triples"),
    (2, 2, 2): _("Three pairs"),
}
_OF_ANY_FACE = (
    _("Another face"),
    _("A pair"),
    _("Three of a kind"),
    _("Four of a kind"),
    _("Five of a kind"),
    _("Six of a kind"),
)
_RUNS = {STRAIGHT: _("Straight"), STRAIGHT[:-1]: _("Low run"), STRAIGHT[1:]: _("High run")}


def combination_name(rules: Rules, keep: Keep | Faces, aside: Aside = NOTHING_ASIDE) -> str:
    """The name of a keep, such as "Three 4s + 1", or "" if it scores nothing.

    Args:
        aside: The position's, where house rules let a die join those that were kept earlier.
    """
    parts = _parts(rules, keep, aside)
    singles = Counter(part[0] for part in parts if len(part) == 1)
    sets = [part for part in parts if len(part) > 1]
    sets += [(face,) * count for face, count in sorted(singles.items())]
    if len(sets) == 1 == len(sets[0]):
        return _("Single {face}", face=sets[0][0])
    return joined(" + ", (_name(rules, part) if len(part) > 1 else spell(part) for part in sets))


def main_combination(rules: Rules, keep: Keep | Faces, aside: Aside = NOTHING_ASIDE) -> str:
    """The name of a keep's largest combination, or "" if it has only single dice."""
    return next((_name(rules, part) for part in _parts(rules, keep, aside) if len(part) > 1), "")


def _parts(rules: Rules, keep: Keep | Faces, aside: Aside) -> list[tuple[int, ...]]:
    """A keep's combinations, the largest first."""
    dice = in_order(keep.dice if isinstance(keep, Keep) else keep)
    if not dice:
        return []
    if keep_points(rules, dice, aside) > points_of(rules, dice):
        dice = in_order(dice + aside.straight + aside.of_a_kind)
    if not points_of(rules, dice):
        return [plain(dice)] if rules.six_of_nothing and len(dice) == len(STRAIGHT) else []
    return sorted(map(plain, _best_split(rules, dice)), key=len, reverse=True)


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


def _name(rules: Rules, dice: tuple[int, ...]) -> str:
    counts = Counter(dice)
    if len(counts) == 1:
        return _of_a_kind(len(dice), dice[0])
    if rules.six_of_nothing and not points_of(rules, faces_of(dice)):
        return _("Six of nothing")
    return _RUNS.get(dice) or _SHAPES.get(tuple(sorted(counts.values()))) or spell(dice)


def _of_a_kind(count: int, face: int) -> str:
    if count == 1:
        return _("A {face}", face=face)
    faces = (_("1s"), _("2s"), _("3s"), _("4s"), _("5s"), _("6s"))[face - 1]
    return (
        _("Two {faces}", faces=faces),
        _("Three {faces}", faces=faces),
        _("Four {faces}", faces=faces),
        _("Five {faces}", faces=faces),
        _("Six {faces}", faces=faces),
    )[count - 2]


def pattern_name(pattern: str) -> str:
    """One of a family's own patterns in words, such as "Four 1s" or "Three 6s + A pair"."""
    counts = Counter(pattern.split())
    shape = _SHAPES.get(tuple(sorted(counts.values())))
    if shape and all(map(str.isalpha, counts)):
        return shape
    if len(counts) > 2 and not any(map(str.isalpha, counts)):
        return pattern
    parts = (
        _of_a_kind(count, int(mark)) if mark.isdigit() else _OF_ANY_FACE[count - 1]
        for mark, count in counts.most_common()
    )
    return joined(" + ", parts)
