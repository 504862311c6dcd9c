"""Chances of winning where nothing has been solved: more players, penalties, piggybacks."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np

from farkle_pi.game.moves import Position, Seat
from farkle_pi.game.rules import Rules
from farkle_pi.game.standings import may_play, rest_of_the_round
from farkle_pi.game.turn_moves import FARKLES_TO_A_PENALTY, may_piggyback
from farkle_pi.strategy.chase import duel_chances, long_turn, reach_chances
from farkle_pi.strategy.odds import least_bank, long_run, most_points
from farkle_pi.strategy.throws import Handful, mean_keep
from farkle_pi.strategy.turn import Array, Turn, exact_step, turn_of

LEVELS_A_THROW = 16  # at most, so that odd point values cost no more time than round ones
MOST_LEVELS = 600
LOGITS_A_DEVIATION = 1.65  # fitted to the solved tables
SHARED_WIN = 0.5  # so that all the players' chances add up to one


class Pace(NamedTuple):
    """How quickly points come under some rules."""

    turn: Turn
    average: float  # points a turn
    variance: float  # of a turn's points
    long_turn: int  # levels
    catching: Array  # the chance of winning a last round, by levels behind


@lru_cache(maxsize=8)
def pace_of(rules: Rules) -> Pace:
    """The pace of these rules, which is worked out only once."""
    step = exact_step(rules)
    step *= ceil(mean_keep(rules) / LEVELS_A_THROW / step)
    turn = turn_of(rules, step, every_keep=rules.points_are_bad or rules.exact_target)
    reach = reach_chances(turn, MOST_LEVELS)
    longest = long_turn(reach)
    catching = reach[1:]
    if rules.last_round == "repeating":
        catching = duel_chances(turn, MOST_LEVELS, longest // 2, 0, tolerance=0.01)
    average = max(long_run(rules).average, step)
    return Pace(turn, average, max(_variance(turn), step**2), longest, catching)


def _variance(turn: Turn) -> float:
    # Complex numbers compare by their real parts, so the points choose and their squares follow.
    points = turn.totals(MOST_LEVELS)[:, None, None] * float(turn.step)
    least = turn.level(turn.rules.least_bank)
    moments = turn.play(MOST_LEVELS, points + 1j * points**2, 0, 0, least)[0, -1, 0]
    return float(moments.imag - moments.real**2)


def in_turn(position: Position) -> list[Seat]:
    """The seats in order of play, from the mover."""
    place = position.seats.index(position.seat(position.mover))
    return [*position.seats[place:], *position.seats[:place]]


def race(rules: Rules, scores: Array) -> Array:
    """Each player's chance, from scores as `[player, ...]` in the order that they will play.

    A lead counts for more as the distance shrinks, as in a random walk.
    """
    pace = pace_of(rules)
    players = len(scores)
    last_round = 0 if rules.last_round == "none" else pace.average
    to_go = np.maximum(rules.target - scores, 1) + last_round
    waits = np.arange(players).reshape(-1, *[1] * (scores.ndim - 1)) * pace.average / players
    behind = (to_go + waits)[:, None] - (to_go + waits)
    turns = (to_go[:, None] + to_go) / pace.average
    against = LOGITS_A_DEVIATION * behind / np.sqrt(pace.variance * turns)
    chances = 1 / np.exp(np.minimum(against, 500)).sum(axis=1)
    return np.asarray(chances / chances.sum(axis=0))


class Race:
    """The mover's estimated `Prospects`, where points are good."""

    exact = False

    def __init__(self, rules: Rules, position: Position) -> None:
        self._rules = rules
        self._position = position
        self._pace = pace_of(rules)
        self._mover, *self._others = in_turn(position)
        self._handicaps = long_run(rules).handicaps
        self.turn = self._pace.turn
        self.farkled = self._after_farkle()

    def _worth(self, seat: Seat) -> float:
        return seat.score - self._handicaps[seat.farkles]

    def _after_farkle(self) -> float:
        score = self._mover.score
        farkles = (self._mover.farkles + 1) % FARKLES_TO_A_PENALTY
        if not farkles:
            floor = min(score, 0) if self._rules.zero_floor else -np.inf
            score = int(max(score - self._rules.third_farkle, floor))
        if self._position.due is None:
            return float(self._racing(np.array([[score - self._handicaps[farkles]]]))[0, 0])
        leads = self._position.leader == self._mover
        return float(self._holding(np.array([score]))[0]) if leads else 0.0

    def _field(self, scores: Array, head_start: Array | float) -> Array:
        """The others' scores, and then the mover's. `head_start` is for the next player."""
        field: list[Array | float] = [*map(self._worth, self._others), scores]
        field[0] = field[0] + head_start
        return np.array(np.broadcast_arrays(*field), float)

    def _racing(self, scores: Array, head_start: Array | float = 0) -> Array:
        return np.asarray(race(self._rules, self._field(scores, head_start))[-1])

    def _catching(self, seat: Seat, lead: Array, head_start: Array | float = 0) -> Array:
        behind = np.maximum(lead - seat.score, least_bank(self._rules, seat.opened) - 1)
        levels = np.asarray((behind - head_start) // self.turn.step, int)
        return np.asarray(self._pace.catching.take(levels, mode="clip"))

    def _chasers(self) -> list[Seat]:
        """Who would have a turn to come, if the mover now led at the target."""
        position = self._position
        ending = self._rules.last_round
        renewed = ending == "repeating" and position.leader != self._mover
        if ending == "none":
            return []
        present = [seat for seat in self._others if not seat.away]
        if position.due is not None and not renewed:
            return [seat for seat in present if seat.id in position.due]
        if ending == "equal":
            return [seat for seat in present if seat.id in rest_of_the_round(position)]
        return present

    def _holding(self, scores: Array, head_start: Array | float = 0) -> Array:
        """The chance that a lead survives the last round."""
        chance = np.ones(scores.shape)
        if self._rules.exact_target:
            return chance  # The others can at best share the win.
        for seat in self._chasers():
            chance = chance * (1 - self._catching(seat, scores, head_start))
            head_start = 0
        return chance

    def _leftovers(self, points: Array) -> Array | float:
        """What a bank gives the next player over a fresh start, by the dice that it leaves."""
        rules = self._rules
        if not self._others or not may_piggyback(rules, self._others[0]):
            return 0
        play = most_points(rules)
        offered = [play.throwing(points, Handful(dice)) for dice in range(1, rules.dice + 1)]
        if not rules.piggyback_hot_dice:
            offered[-1] = np.zeros(len(points))
        return np.asarray(np.maximum(np.stack(offered, axis=1) - play.turn_values[0], 0))

    def banked(self, points: Array) -> Array:
        """The mover's chance after each of these banks, as `[bank, dice left - 1]`."""
        rules = self._rules
        if rules.exact_target:
            points = np.where(self._mover.score + points > rules.target, 0, points)
        scores = self._mover.score + points[:, None]
        leftovers = self._leftovers(points)
        holding = self._holding(scores, leftovers)
        if self._position.due is None:
            return np.where(scores >= rules.target, holding, self._racing(scores, leftovers))
        if rules.exact_target:
            return np.where(scores >= self._position.leader.score, SHARED_WIN, 0)
        return np.where(scores > self._position.leader.score, holding, 0)

    def levels(self, points: int) -> int:
        """How many levels to look ahead from this turn total."""
        goal = max(self._rules.target, self._position.leader.score + 1) - self._mover.score
        to_go = max(self.turn.level(max(goal, self._rules.opening) - points), 0)
        if self._position.due is None:
            to_go = min(to_go, self._pace.long_turn // 2)
        return min(to_go + self._pace.long_turn // 2, 2 * MOST_LEVELS) + 1

    def standings(self) -> Array:
        """Everybody's chance as the turn starts, from the mover on. Only the proportions count."""
        seats = [self._mover, *self._others]
        leader = self._position.leader
        if self._position.due is None:
            return race(self._rules, np.array([self._worth(seat) for seat in seats], float))
        due = may_play(self._position)
        chasers = [seat for seat in seats if seat.id in due and seat != leader]
        catching = {seat: float(self._catching(seat, np.array(leader.score))) for seat in chasers}
        catching[leader] = float(np.prod([1 - chance for chance in catching.values()]))
        return np.array([catching.get(seat, 0) for seat in seats])
