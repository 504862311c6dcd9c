"""What dice are worth, and which of a throw's may be kept."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from farkle_pi.game.dice import Faces
from farkle_pi.game.rules import Rules


@dataclass(frozen=True)
class Keep:
    """Dice that may be set aside from a throw, lowest first, and their points."""

    dice: Faces
    points: int


def _of_a_kind(rules: Rules, face: int, count: int) -> int:
    triple = rules.three_ones if face == 1 else 100 * face
    single = {1: rules.single_one, 5: rules.single_five}.get(face, 0)
    many = (rules.four_of_a_kind, rules.five_of_a_kind, rules.six_of_a_kind)
    worth = (single, 0, triple, *many)[count - 1]
    return worth if isinstance(worth, int) else int(worth[:-1]) * triple


def _split(rules: Rules, face: int, count: int) -> int | None:
    """The best that `count` dice of one face can make, or None if one would not score."""
    if not count:
        return 0
    ways = [
        first + rest
        for size in range(1, count + 1)
        if (first := _of_a_kind(rules, face, size))
        and (rest := _split(rules, face, count - size)) is not None
    ]
    return max(ways, default=None)


def points_of(rules: Rules, dice: Faces) -> int:
    """The best split into combinations, or 0 unless every die scores."""
    counts = {face: dice.count(face) for face in dice}
    whole_throw: dict[Faces, int] = {
        (1, 1, 1, 1, 1, 1): rules.straight,
        (2, 2, 2): rules.three_pairs,
        (2, 4): rules.four_and_a_pair,
        (3, 3): rules.two_triples,
    }
    parts = [_split(rules, face, count) or 0 for face, count in counts.items()]
    return max(sum(parts) * all(parts), whole_throw.get(tuple(sorted(counts.values())), 0))


@lru_cache(maxsize=4096)
def legal_keeps(rules: Rules, throw: Faces) -> tuple[Keep, ...]:
    """Every distinct keep of a sorted throw: highest first, fewer dice first among equals."""
    choices = {dice for size in range(len(throw)) for dice in combinations(throw, size + 1)}
    keeps = [Keep(dice, points) for dice in choices if (points := points_of(rules, dice))]
    return tuple(sorted(keeps, key=lambda keep: (-keep.points, len(keep.dice), keep.dice)))
