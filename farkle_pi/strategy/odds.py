"""A turn played for the most points, whatever the scores."""

from functools import lru_cache
from math import ceil

import numpy as np
from msgspec import Struct

from farkle_pi.game.rules import Rules
from farkle_pi.game.turn_moves import FARKLES_TO_A_PENALTY
from farkle_pi.strategy.throws import (
    Handful,
    farkle_chances,
    keep_values,
    mean_keep,
    offers,
    risk_of,
)
from farkle_pi.strategy.turn import Array, exact_step, turn_of

MOST_LEVELS = 50_000
ROUNDED_LEVELS = 5000  # for rules that would need more
ROUGH_LEVELS = 1000  # for a first guess
FAR_KEEPS = 4  # levels past the horizon cost memory, and next to no time
FORCED_THROWS = 30  # a run of hot dice that is too rare to count
SPARE_LEVELS = 64  # rounded keeps can put a threshold past the horizon
MOST_ROUNDS = 12
CLOSE_ENOUGH = 1e-9


class Odds(Struct, frozen=True):
    """The odds of one turn. The lists start at one die. A threshold of None means never bank."""

    turn_value: float
    farkle: list[float]
    bank_at: list[int | None]
    exact: bool


class LongRun(Struct, frozen=True):
    """What turn after turn is worth, with penalties. The tuples go by farkles in a row."""

    average: float
    handicaps: tuple[float, ...]  # in points, against a clean slate
    farkle_costs: tuple[float, ...]  # in the same terms, besides the turn's points


def least_bank(rules: Rules, opened: bool) -> int:
    """The smallest bank that a player may make."""
    return max(rules.least_bank, 0 if opened else rules.opening)


def _horizon(rules: Rules, least: int) -> float:
    """A turn total past which nobody throws by choice."""
    risks = {handful: risk_of(rules, handful) for handful in offers(rules)}
    break_even = max(mean_keep(rules, handful) / risk for handful, risk in risks.items() if risk)
    if all(risks.values()) and not rules.forces_throws:
        return max(break_even, least)
    return max(2 * break_even, least) + FORCED_THROWS * mean_keep(rules)


def _first_throw_cost(rules: Rules) -> float:
    """What farkles on the first throw cost a turn, on average."""
    return rules.first_throw_farkle * risk_of(rules, Handful(rules.dice))


class MostPoints:
    """What throwing is worth at every turn total, for each of some costs of a farkle."""

    def __init__(
        self, rules: Rules, least: int, farkle_costs: tuple[float, ...], rough: bool = False
    ) -> None:
        horizon = _horizon(rules, least)
        step = exact_step(rules)
        span = max(horizon, max(keep_values(rules)) / FAR_KEEPS) / step
        levels = ROUNDED_LEVELS if span > MOST_LEVELS else MOST_LEVELS
        if rough:
            levels = ROUGH_LEVELS
        turn = turn_of(rules, step * ceil(span / levels))
        levels = turn.level(ceil(horizon)) + SPARE_LEVELS
        self._rules = rules
        self._turn = turn
        self._step = turn.step
        self._least = turn.level(least)
        self._totals = np.arange(levels + turn.highest_keep) * float(turn.step)
        farkled = -np.array(farkle_costs, float)
        banked = np.broadcast_to(self._totals[:, None, None], (len(self._totals), 1, len(farkled)))
        # A throw that wins the game counts only for its points.
        self._throwing = turn.play(levels, banked, farkled, farkled, self._least)[:levels].copy()
        # With red faces it matters a little which dice are left, and that is not followed.
        # If a part of the set always scores, a turn can run past any horizon.
        bounded = all(risk_of(rules, some) for some in offers(rules) if some.dice < rules.dice)
        # A straight that must be proved is thrown on, but what it must add is not followed.
        left_out = rules.red_faces or rules.prove_straight
        self.exact = turn.step == step and not left_out and bounded

    @property
    def turn_values(self) -> Array:
        """What a whole turn is worth, for each cost of a farkle."""
        return np.asarray(self._throwing[0, -1])

    def throwing(self, total: Array | int, handful: Handful) -> Array:
        """The points to expect from throwing this handful, with this much at stake."""
        advance, column = self._turn.place(handful)
        highest = len(self._throwing) - 1 - advance
        level = np.minimum((total + self._step // 2) // self._step, highest)
        beyond = (total - level * self._step) * (1 - risk_of(self._rules, handful))
        return np.asarray(self._throwing[level + advance, column, 0] + beyond)

    def thresholds(self, case: int = 0) -> list[int | None]:
        """The smallest total to bank with one die left, with two, and so on."""
        return [self._bank_at(dice, case) for dice in farkle_chances(self._rules)]

    def _bank_at(self, dice: int, case: int) -> int | None:
        must_throw = dice == self._rules.dice and self._rules.throw_hot_dice
        if must_throw or not risk_of(self._rules, Handful(dice)):
            return None
        _, column = self._turn.place(Handful(dice))
        levels = slice(max(self._least, 1), len(self._throwing))
        totals = self._totals[levels]
        worth_banking = totals[totals >= self._throwing[levels, column, case] - CLOSE_ENOUGH]
        return int(worth_banking[0]) if len(worth_banking) else None


@lru_cache(maxsize=16)
def most_points(rules: Rules, opened: bool = True, farkle_cost: float = 0) -> MostPoints:
    """The play for the most points, which is worked out only once."""
    return MostPoints(rules, least_bank(rules, opened), (farkle_cost,))


def odds_of(rules: Rules, opened: bool = True) -> Odds:
    """The odds of one turn that is played for the most points."""
    play = most_points(rules, opened)
    value = float(play.turn_values[0]) - _first_throw_cost(rules)
    # These two make a turn's worth depend on the player's score, which the odds do not know.
    depends_on_score = rules.exact_target or (rules.first_throw_farkle and rules.zero_floor)
    risks = list(farkle_chances(rules).values())
    return Odds(value, risks, play.thresholds(), play.exact and not depends_on_score)


def _handicaps(rules: Rules, guess: LongRun, rough: bool) -> LongRun:
    """Play by the guess, and find the average and the handicaps that such play has."""
    costs = np.array(guess.farkle_costs)
    nudge = 1e-6 * (rules.third_farkle + mean_keep(rules))
    tried = MostPoints(rules, rules.least_bank, (*costs, *(costs + nudge)), rough)
    values, nudged = tried.turn_values.reshape(2, -1)
    farkles = (values - nudged) / nudge
    # For each count: average - handicap = points banked - farkle chance * next handicap.
    terms = np.diag(farkles[:-1], 1) - np.eye(len(costs))
    terms[:, 0] = 1
    points = values + np.append(farkles[:-1] * costs[:-1], 0)
    average, *handicaps = map(float, np.linalg.solve(terms, points))
    return LongRun(
        average - _first_throw_cost(rules), (0, *handicaps), (*handicaps, rules.third_farkle)
    )


@lru_cache(maxsize=8)
def long_run(rules: Rules) -> LongRun:
    """The best average for a turn, and what each farkle in a row costs.

    It uses policy iteration on a rough grid, after which one round on the fine one is enough.
    """
    clean = (0,) * FARKLES_TO_A_PENALTY
    if not rules.third_farkle:
        return LongRun(odds_of(rules).turn_value, clean, clean)
    run = LongRun(0, clean, (*clean[1:], rules.third_farkle))
    for _ in range(MOST_ROUNDS):
        guess = run
        run = _handicaps(rules, guess, rough=True)
        if np.allclose(guess.handicaps, run.handicaps, rtol=1e-3):
            break
    return _handicaps(rules, run, rough=False)


def thresholds_by_farkles(rules: Rules, opened: bool = True) -> list[list[int | None]]:
    """When to bank for the best long run, after no farkle, after one and after two."""
    costs = long_run(rules).farkle_costs
    play = MostPoints(rules, least_bank(rules, opened), costs)
    return [play.thresholds(count) for count in range(len(costs))]
