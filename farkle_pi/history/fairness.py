"""Whether the faces have come up as evenly as fair dice would have them."""

from collections import Counter
from itertools import pairwise
from math import erfc, exp, pi, sqrt

from msgspec import Struct

from farkle_pi.game import moves
from farkle_pi.game.dice import plain
from farkle_pi.game.game import Game
from farkle_pi.history.turns import in_order_of_play

ENOUGH_DICE = 600  # to catch, nineteen times in twenty, a face that comes up one time in four
UNLIKELY = 0.01


class Fairness(Struct, frozen=True):
    """How often each face came up, and whether fair dice would do that."""

    counts: list[int]  # of faces 1 to 6
    chance: float | None  # that fair dice would be at least this uneven
    verdict: str


def real_faces(game: Game) -> Counter[int]:
    """How often each face was thrown in this game. The box's own dice are left out."""
    faces = Counter[int]()
    for before, after in pairwise(in_order_of_play(game)):
        move = after.last.move if after.last else None
        if isinstance(move, moves.Throw) and before.mover and not before.mover.box_throws:
            faces.update(plain(move.dice))
    return faces


def fairness(faces: Counter[int]) -> Fairness:
    """Put these counts of faces to a chi-square test."""
    counts = [faces[face] for face in range(1, 7)]
    total = faces.total()
    if total < ENOUGH_DICE:
        verdict = f"Too few throws to tell: {total} dice, and it takes {ENOUGH_DICE}."
        return Fairness(counts, None, verdict)
    # Pearson's chi-square, whose tail has this closed form at five degrees of freedom.
    x = sum((count - total / 6) ** 2 for count in counts) / (total / 6)
    chance = erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)
    if chance < UNLIKELY:
        verdict = (
            "Fair dice are this uneven less than once in 100. Suspect the dice, or the reading."
        )
    else:
        verdict = f"They look fair: fair dice are at least this uneven {chance:.0%} of the time."
    return Fairness(counts, chance, verdict)
