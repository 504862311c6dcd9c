"""Whether the faces have come up as evenly as fair dice would have them."""

from collections import Counter
from collections.abc import Iterable
from math import erfc, exp, pi, sqrt

from msgspec import Struct

from farkle_pi.game.dice import PLAIN, Face, pips
from farkle_pi.game.moves import Played, Position, Throw
from farkle_pi.support.words import _

ENOUGH_DICE = 600  # to catch, nineteen times in twenty, a face that comes up one time in four
UNLIKELY = 0.01


class Fairness(Struct, frozen=True):
    """How often each face came up, and whether fair dice would do that."""

    counts: list[int]  # of faces 1 to 6
    chance: float | None  # that fair dice would be at least this uneven
    verdict: str


def real_faces(start: Position, played: Iterable[Played]) -> list[int]:
    """How often each of 1 to 6 was thrown in these moves. The box's own dice are left out."""
    faces: list[Face] = []
    before = start
    for each in played:
        if isinstance(each.move, Throw) and not before.seat(before.mover).box_throws:
            faces += each.move.dice
        before = each.outcome.position
    counts = [0] * 6
    for face, count in Counter(faces).items():
        counts[PLAIN.index(pips(face))] += count
    return counts


def fairness(faces: Counter[int]) -> Fairness:
    """Put these counts of faces to a chi-square test."""
    counts = [faces[face] for face in range(1, 7)]
    total = faces.total()
    if total < ENOUGH_DICE:
        verdict = _("It is too early to tell whether your dice are fair.")
        return Fairness(counts, None, verdict)
    # Pearson's chi-square, whose tail has this closed form at five degrees of freedom.
    x = sum((count - total / 6) ** 2 for count in counts) / (total / 6)
    chance = erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)
    if chance >= UNLIKELY:
        return Fairness(counts, chance, _("Your dice look fair."))
    face = max(range(1, 7), key=lambda face: abs(faces[face] - total / 6))
    if faces[face] > total / 6:
        verdict = _("More {face}s come up than luck explains: check dice and camera.", face=face)
    else:
        verdict = _("Fewer {face}s come up than luck explains: check dice and camera.", face=face)
    return Fairness(counts, chance, verdict)
