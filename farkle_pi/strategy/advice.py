"""The best keep, roll or bank, and the chance of winning."""

from functools import lru_cache
from math import ceil
from pathlib import Path
from typing import Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from farkle_pi.game.game import Game
from farkle_pi.game.moves import Position
from farkle_pi.game.rules import Rules
from farkle_pi.game.scoring import Keep, wins_at_once
from farkle_pi.game.standings import with_seat
from farkle_pi.game.turn_moves import proved_at
from farkle_pi.strategy import table_files
from farkle_pi.strategy.choices import (
    Choice,
    first_handfuls,
    first_throw_penalty,
    for_most_points,
    legal_choices,
    mover_of,
    next_handful,
    sensible_choices,
)
from farkle_pi.strategy.countdown import Countdown, turns_left
from farkle_pi.strategy.estimate import Race, in_turn
from farkle_pi.strategy.giveaway import Giveaway
from farkle_pi.strategy.odds import least_bank
from farkle_pi.strategy.prospects import Plan
from farkle_pi.strategy.solution import Duel, Solution
from farkle_pi.strategy.solver import obstacle
from farkle_pi.strategy.throws import Handful, require_dice, risk_of
from farkle_pi.strategy.turn import exact_step
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.words import _

SAME_CHANCE = 1e-13
REPLAN_EVERY = 2000  # points of a turn


class Advice(Struct, frozen=True):
    """What to do now, and the mover's chance of winning. With no throw there is no keep."""

    win: float
    exact: bool  # solved, for best play by everyone
    keep: Keep | None
    action: Literal["roll", "bank"] | None
    risk: float  # of a farkle, in the throw that would follow the keep


def _estimate(rules: Rules, position: Position, turns: tuple[int, ...]) -> Race | Giveaway:
    """`turns` are the players' `turns_left`."""
    if rules.points_are_bad:
        return Giveaway(rules, position, turns)
    if not turns:
        return Race(rules, position)
    if turns[0] > 1:
        return Countdown(rules, position, turns)
    # A final round is played as one in which the leader is chased.
    seats = (seat.id for seat, left in zip(in_turn(position), turns, strict=True) if left)
    due = tuple(seat for seat in seats if position.due is None or seat in position.due)
    return Race(replace(rules, last_round="once"), replace(position, due=due))


@lru_cache(maxsize=8)
def _plan(
    rules: Rules,
    solution: Solution | None,
    position: Position,
    turns: tuple[int, ...],
    start: int,
) -> Plan:
    prospects = Duel(solution, position) if solution else _estimate(rules, position, turns)
    least = least_bank(rules, position.seat(position.mover).opened)
    return Plan(prospects, start, max(least, position.proved_at))


class Adviser:
    """Gives advice from a solved table if there is one, and otherwise from the estimate.

    Args:
        data_folder: Where to look for tables besides the shipped ones. New ones are found too.
    """

    def __init__(self, data_folder: Path | None) -> None:
        self._data_folder = data_folder
        self._latest: Solution | None = None

    def solvable(self, rules: Rules) -> bool:
        """Whether `solve` could make a table for these rules."""
        return obstacle(rules) is None

    def solved(self, rules: Rules) -> bool:
        """Whether there is a table for these rules."""
        return self._solution(rules) is not None

    def learn(self, solution: Solution) -> None:
        """Use a table that is not on disk."""
        self._latest = solution

    def _solution(self, rules: Rules) -> Solution | None:
        if self._latest and self._latest.rules == rules:
            return self._latest
        found = table_files.find(rules, self._data_folder)
        if not found:
            return None
        _, self._latest = found
        return self._latest

    def _plan(self, game: Game, total: int, keep: Keep | None = None) -> Plan:
        """One plan serves for many throws of a turn."""
        now = game.position
        solution = self._solution(game.rules)
        if now.mover is None:
            raise IllegalMoveError(_("The game is over"))
        if solution and not solution.covers(now):
            solution = None
        owed = proved_at(game.rules, now, keep) if keep else 0
        bare = Position(now.seats, now.mover, due=now.due, starter=now.starter, proved_at=owed)
        step = exact_step(game.rules)
        start = total - total // step % ceil(REPLAN_EVERY / step) * step
        return _plan(game.rules, solution, bare, turns_left(game), start)

    def weigh(self, game: Game) -> dict[Choice, float]:
        """The mover's chance of winning after each legal choice."""
        plan = self._plan(game, game.turn_points)
        choices = legal_choices(game)
        totals = [game.turn_points + choice.keep.points for choice in choices]
        handfuls = [next_handful(game, choice.keep) for choice in choices]
        banks = plan.banking(totals, [handful.dice for handful in handfuls])

        def throwing(keep: Keep, total: int, handful: Handful) -> float:
            own = self._plan(game, game.turn_points, keep) if game.points_to_prove(keep) else plan
            return own.throwing(total, handful)

        return {
            choice: banked if choice.bank else throwing(choice.keep, total, handful)
            for choice, total, handful, banked in zip(choices, totals, handfuls, banks, strict=True)
        }

    def first_throws(self, game: Game) -> dict[int, float]:
        """The mover's chance as a turn starts, by the dice thrown: all, or the leftovers."""
        return {handful.dice: chance for handful, chance in self._first_throws(game).items()}

    def _first_throws(self, game: Game) -> dict[Handful, float]:
        chances = {}
        loss = _first_throw_loss(game)
        for handful, stake in first_handfuls(game).items():
            chance = self._plan(game, stake).throwing(stake, handful)
            chances[handful] = max(chance - loss * risk_of(game.rules, handful), 0.0)
        return chances

    def advise(self, game: Game) -> Advice:
        """The best choice for the mover.

        Raises:
            IllegalMoveError: The game is over.
            InvalidInputError: It is played with cards.
        """
        require_dice(game.rules)
        return self._advice(game)

    def _advice(self, game: Game) -> Advice:
        prospects = self._plan(game, game.turn_points).prospects
        position = game.position
        exact = prospects.exact
        if position.roll_off:
            return Advice(1 / len(position.seats), False, None, None, 0.0)
        if position.gift:
            return Advice(_with_gift(game), False, None, None, 0.0)
        if not game.dice:
            handful, win = max(self._first_throws(game).items(), key=lambda throw: throw[1])
            return Advice(min(win, 1.0), exact, None, None, risk_of(game.rules, handful))
        # A real game moves on at once from these two throws, but a supposed one can show them.
        if wins_at_once(game.rules, game.dice, position.aside):
            return Advice(1.0, True, None, None, 0.0)
        if not game.legal_keeps:
            loss = 0.0 if game.turn_points else _first_throw_loss(game)
            return Advice(prospects.farkled - loss, exact, None, None, 0.0)
        chances = self.weigh(game)
        sensible = sensible_choices(game)
        win = max(chances[choice] for choice in sensible)
        # When the game is as good as decided, points are all that is left to play for.
        best = for_most_points(game, [c for c in sensible if chances[c] >= win * (1 - SAME_CHANCE)])
        action: Literal["roll", "bank"] = "bank" if best.bank else "roll"
        risk = risk_of(game.rules, next_handful(game, best.keep))
        return Advice(min(win, 1.0), exact, best.keep, action, risk)

    def chances(self, game: Game) -> tuple[dict[int, float], bool]:
        """Each seat's chance, and whether it is exact. Cards are taken to score like dice."""
        position = game.position
        if position.mover is None:
            share = 1 / len(position.winners)
            return {s.id: share if s.id in position.winners else 0.0 for s in position.seats}, True
        advice = self._advice(game)
        others = in_turn(position)[1:]
        shares = _estimate(game.rules, position, turns_left(game)).standings()[1:] + SAME_CHANCE
        shares *= (1 - advice.win) / (shares.sum() or 1)
        chances = {seat.id: float(share) for seat, share in zip(others, shares, strict=True)}
        return {mover_of(game).id: advice.win, **chances}, advice.exact


def _first_throw_loss(game: Game) -> float:
    """How much more of the mover's chance a farkle takes when it is on the first throw."""
    penalty = first_throw_penalty(game)
    if not penalty:
        return 0.0
    mover = mover_of(game)
    penalised = with_seat(game.position, replace(mover, score=mover.score - penalty))
    rules, turns = game.rules, turns_left(game)
    return (
        _estimate(rules, game.position, turns).farkled - _estimate(rules, penalised, turns).farkled
    )


def _with_gift(game: Game) -> float:
    position = game.position
    prospects = Giveaway(game.rules, position, turns_left(game))
    gift = np.array([position.gift])
    if position.tied:
        return float(prospects.given(gift, map(position.seat, position.tied))[0])
    return float(prospects.banked(gift)[0, 0])
