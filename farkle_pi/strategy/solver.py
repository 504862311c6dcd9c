"""Solves a game for two players who both play to win."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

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
from farkle_pi.support.errors import InvalidInputError

MOST_SCORES = 1000  # below the target
LONGEST_TURN = 3000  # levels
TOLERANCE = 1e-9
SECANT_STEPS = 30
STEEPEST = 1 - 1e-5  # some turns are always banked
# These were counted in solving several rule sets, and serve only to estimate the work.
ROUNDS_A_SUM = 4
ROUNDS_OF_REPLIES = 25
CASES_OF_OVERHEAD = 10  # What a level costs with no case at all, in cases.


class Job(NamedTuple):
    """A part of the solver's work: `times` runs of `Turn.play`, with so many levels and cases."""

    levels: int
    cases: int
    times: int

    @property
    def work(self) -> int:
        """A number that grows as the time that this takes."""
        return self.times * self.levels * (self.cases + CASES_OF_OVERHEAD)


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
        (rules.rounds, "it ends after so many rounds"),
        (rules.prove_straight, "a straight must be proved by the throws after it"),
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
    """Refuse rules that have an `obstacle`.

    Raises:
        InvalidInputError: They have one, which the message names.
    """
    reason = obstacle(rules)
    if reason:
        raise InvalidInputError(f"{rules.name} cannot be solved: {reason}")


def _levels(rules: Rules, lowest_score: int = 0) -> int:
    least = exact_turn(rules).level(least_bank(rules, opened=False))
    return max(_scores(rules) - lowest_score, least) + _beyond(rules)


def _movers_by_sum(rules: Rules) -> list[Array]:
    """For each sum of the two scores, highest first, the scores that the mover can have."""
    size = _scores(rules)
    sums = range(2 * size - 2, -1, -1)
    return [np.arange(max(both - size + 1, 0), min(both + 1, size)) for both in sums]


def _last_round_jobs(rules: Rules) -> list[Job]:
    if rules.last_round == "none":
        return []
    levels = _scores(rules) + 3 * _beyond(rules)
    unopened, opened = (exact_turn(rules).level(least_bank(rules, on)) for on in (False, True))
    replies = ROUNDS_OF_REPLIES if rules.last_round == "repeating" else 0
    return [
        Job(levels + opened, max(opened, 1), replies + 1),
        Job(levels + unopened, max(unopened, 1), 1),
    ]


def _race_jobs(rules: Rules) -> list[Job]:
    movers = _movers_by_sum(rules)
    return [Job(_levels(rules, int(mine[0])), len(mine), ROUNDS_A_SUM) for mine in movers]


def jobs(rules: Rules) -> list[Job]:
    """All the work that solving these rules is expected to take."""
    return [*_last_round_jobs(rules), *_race_jobs(rules)]


def work(rules: Rules) -> int:
    """A number that grows as the time to solve, and is the same on every machine."""
    return sum(job.work for job in jobs(rules)) * exact_turn(rules).ways


def _chases(rules: Rules) -> Array:
    turn = exact_turn(rules)
    beyond = _beyond(rules)
    span = _scores(rules) + 2 * beyond
    replies = np.zeros(span + 1)
    if rules.last_round == "none":
        return np.stack([replies, replies])
    leasts = [turn.level(least_bank(rules, opened)) for opened in (False, True)]
    if rules.last_round == "repeating":
        replies = duel_chances(turn, span, beyond, leasts[True], TOLERANCE)
    return np.stack([chase_chances(turn, span, beyond, least, replies) for least in leasts])


def solve(rules: Rules, tell: Callable[[float], object] = lambda progress: None) -> Solution:
    """Solve a rule set. A bank raises the sum of the scores, so the highest sums come first.

    Args:
        tell: It is given the share of the work that is done, again and again, and at last 1.

    Raises:
        InvalidInputError: The rules have an `obstacle`.
    """
    require_solvable(rules)
    size = _scores(rules)
    last_round_work = sum(job.work for job in _last_round_jobs(rules))
    done = last_round_work + np.cumsum([job.work for job in _race_jobs(rules)])
    solution = Solution(rules, np.full((size, size), 0.5), _chases(rules), _beyond(rules))
    farkles = np.full((size, size), 0.5)  # the chance that the best turn ends in one
    for mine, progress in zip(_movers_by_sum(rules), done / done[-1], strict=True):
        _solve_pairs(solution, farkles, mine)
        tell(float(progress))
    return solution


def _solve_pairs(solution: Solution, farkles: Array, mine: Array) -> None:
    """A farkle swaps the scores, so each pair waits on its mirror image.

    A turn's worth is nearly a straight line in that of a farkle, with the chance of a farkle as
    its slope. Two such lines are solved together, and the secant method corrects the slopes.
    """
    rules = solution.rules
    turn = exact_turn(rules)
    theirs = mine[::-1]
    levels = _levels(rules, mine[0])
    banked = solution.after_bank(mine + turn.totals(levels)[:, None, None], theirs)
    least = np.where(mine, *(turn.level(least_bank(rules, opened)) for opened in (True, False)))
    least = np.maximum(least, 1)

    last = len(farkles) - 1
    nearby = np.minimum(mine + 1, last), np.minimum(theirs + 1, last)
    wins, slopes = solution.wins[nearby], farkles[nearby]
    farkled = np.full(len(mine), np.nan)
    worth = np.zeros(len(mine))
    unsettled = np.ones(len(mine), bool)
    tries = 0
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
