"""Solves a game for two players who both play to win."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from farkle_pi.errors import InvalidInputError
from farkle_pi.game.rules import Rules
from farkle_pi.strategy.chase import (
    chase_chances,
    duel_chances,
    long_turn,
    reach_chances,
)
from farkle_pi.strategy.odds import least_bank
from farkle_pi.strategy.solution import Solution, exact_turn
from farkle_pi.strategy.turn import Array

MOST_SCORES = 1000  # below the target
LONGEST_TURN = 3000  # levels
TOLERANCE = 1e-9
SECANT_STEPS = 30
STEEPEST = 1 - 1e-5  # some turns are always banked
PROGRAM_BYTES = 60_000_000  # Python, NumPy and the command


@lru_cache(maxsize=8)
def _long_turn(rules: Rules) -> int:
    return long_turn(reach_chances(exact_turn(rules), LONGEST_TURN))


def _beyond(rules: Rules) -> int:
    """How far past the target a turn may be worth playing, or have to be played."""
    return _long_turn(rules) if rules.last_round != "none" or rules.forces_throws else 0


def _scores(rules: Rules) -> int:
    return exact_turn(rules).level(rules.target)


def obstacle(rules: Rules) -> str | None:
    """Why these rules cannot be solved, if they cannot."""
    for present, reason in (
        (rules.cards, "it is played with cards"),
        (rules.points_are_bad, "its banks are given away"),
        (rules.third_farkle, "it counts farkles in a row"),
        (rules.piggyback, "a turn can piggyback on the one before"),
        (rules.red_faces, "its red faces make each die different"),
        (rules.first_throw_farkle, "a farkle on the first throw takes points away"),
        (rules.exact_target, "its target must be hit exactly"),
        (rules.last_round == "equal", "its last round depends on who started"),
    ):
        if present:
            return reason
    turn = exact_turn(rules)
    steps = f"steps of {turn.step:,}"
    if _scores(rules) > MOST_SCORES:
        return f"its target is {_scores(rules):,} {steps} away, and {MOST_SCORES:,} is the most"
    if _beyond(rules) > LONGEST_TURN:
        return f"its turns can run to more than {LONGEST_TURN:,} {steps}"
    if turn.level(least_bank(rules, opened=False)) >= _long_turn(rules):
        return "hardly any turn could be banked"
    return None


def require_solvable(rules: Rules) -> None:
    if reason := obstacle(rules):
        raise InvalidInputError(f"{rules.name} cannot be solved: {reason}")


def _levels(rules: Rules, lowest_score: int = 0) -> int:
    least = exact_turn(rules).level(least_bank(rules, opened=False))
    return max(_scores(rules) - lowest_score, least) + _beyond(rules)


def work(rules: Rules) -> int:
    """Pairs of scores times turn totals, with which the time to solve grows."""
    return _scores(rules) ** 2 * _levels(rules)


def memory_needed(rules: Rules) -> int:
    """The bytes that a process needs to solve these rules."""
    require_solvable(rules)
    scores, rows = _scores(rules), len(exact_turn(rules).totals(_levels(rules)))
    return PROGRAM_BYTES + 8 * scores * (3 * scores + rows * (2 * exact_turn(rules).handfuls + 10))


def _chases(rules: Rules) -> Array:
    turn, beyond = exact_turn(rules), _beyond(rules)
    span = _scores(rules) + 2 * beyond
    replies = np.zeros(span + 1)
    if rules.last_round == "none":
        return np.stack([replies, replies])
    leasts = [turn.level(least_bank(rules, opened)) for opened in (False, True)]
    if rules.last_round == "repeating":
        replies = duel_chances(turn, span, beyond, leasts[True], TOLERANCE)
    return np.stack([chase_chances(turn, span, beyond, least, replies) for least in leasts])


def solve(rules: Rules, tell: Callable[[float], object] = lambda progress: None) -> Solution:
    """A bank raises the sum of the scores, so pairs are solved by their sum, highest first."""
    require_solvable(rules)
    size = _scores(rules)
    solution = Solution(rules, np.full((size, size), 0.5), _chases(rules), _beyond(rules))
    farkles = np.full((size, size), 0.5)  # the chance that the best turn ends in one
    sums = range(2 * size - 2, -1, -1)
    movers = [np.arange(max(both - size + 1, 0), min(both + 1, size)) for both in sums]
    done = np.cumsum([len(mine) * _levels(rules, mine[0]) for mine in movers])
    for mine, progress in zip(movers, done / done[-1], strict=True):
        _solve_pairs(solution, farkles, mine)
        tell(float(progress))
    return solution


def _solve_pairs(solution: Solution, farkles: Array, mine: Array) -> None:
    """A farkle swaps the scores, so each pair waits on its mirror image.

    A turn's worth is nearly a straight line in that of a farkle, with the chance of a farkle as
    its slope. Two such lines are solved together, and the secant method corrects the slopes.
    """
    rules, turn, theirs = solution.rules, exact_turn(solution.rules), mine[::-1]
    levels = _levels(rules, mine[0])
    banked = solution.after_bank(mine + turn.totals(levels)[:, None, None], theirs)
    least = np.where(mine, *(turn.level(least_bank(rules, opened)) for opened in (True, False)))
    least = np.maximum(least, 1)

    last = len(farkles) - 1
    nearby = np.minimum(mine + 1, last), np.minimum(theirs + 1, last)
    wins, slopes = solution.wins[nearby], farkles[nearby]
    farkled, worth = np.full(len(mine), np.nan), np.zeros(len(mine))
    unsettled, tries = np.ones(len(mine), bool), 0
    while unsettled.any():
        farkled_before, worth_before = farkled, worth.copy()
        farkled = np.where(unsettled, 1 - wins[::-1], farkled)
        cases = banked[:, :, unsettled], farkled[unsettled], 1, least[unsettled]
        worth[unsettled] = turn.play(levels, *cases)[0, -1]
        moved = farkled - farkled_before
        np.divide(worth - worth_before, moved, out=slopes, where=np.abs(moved) > 1e-12)
        # Should the secants ever go round in circles, plain iteration is slow but sure.
        tries += 1
        slopes = np.clip(slopes, 0, STEEPEST if tries < SECANT_STEPS else 0)
        at_best = worth + slopes * (1 - farkled)
        wins = np.clip((at_best - slopes * at_best[::-1]) / (1 - slopes * slopes[::-1]), 0, 1)
        unsettled = np.abs(1 - wins[::-1] - farkled) > TOLERANCE
    solution.wins[mine, theirs], farkles[mine, theirs] = wins, slopes
