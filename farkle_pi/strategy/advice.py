"""The best keep, roll or bank, and the chance of winning."""

from functools import lru_cache
from math import ceil
from pathlib import Path
from typing import Literal

import numpy as np
from msgspec import Struct

from farkle_pi.errors import IllegalMoveError
from farkle_pi.game.game import Game
from farkle_pi.game.moves import Position
from farkle_pi.game.rules import Rules
from farkle_pi.game.scoring import Keep, wins_at_once
from farkle_pi.strategy import table_files
from farkle_pi.strategy.choices import (
    Choice,
    for_most_points,
    legal_choices,
    mover_of,
    sensible_choices,
)
from farkle_pi.strategy.estimate import Race, in_turn
from farkle_pi.strategy.giveaway import Giveaway
from farkle_pi.strategy.odds import least_bank
from farkle_pi.strategy.prospects import Plan
from farkle_pi.strategy.solution import Duel, Solution
from farkle_pi.strategy.solver import obstacle
from farkle_pi.strategy.throws import farkle_chances, require_dice
from farkle_pi.strategy.turn import exact_step

SAME_CHANCE = 1e-13
REPLAN_EVERY = 2000  # points of a turn


class Advice(Struct, frozen=True):
    """What to do now, and the mover's chance of winning. With no throw there is no keep."""

    win: float
    exact: bool  # solved, for best play by everyone
    keep: Keep | None
    action: Literal["roll", "bank"] | None
    risk: float  # of a farkle, in the throw that would follow the keep


def _estimate(rules: Rules, position: Position) -> Race | Giveaway:
    return Giveaway(rules, position) if rules.points_are_bad else Race(rules, position)


@lru_cache(maxsize=8)
def _plan(rules: Rules, solution: Solution | None, position: Position, start: int) -> Plan:
    prospects = Duel(solution, position) if solution else _estimate(rules, position)
    return Plan(prospects, start, least_bank(rules, position.seat(position.mover).opened))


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
        if (latest := self._latest) and latest.rules == rules:
            return latest
        if found := table_files.find(rules, self._data_folder):
            self.learn(found[1])
        return found[1] if found else None

    def _plan(self, game: Game, total: int) -> Plan:
        """One plan serves for many throws of a turn."""
        now, solution = game.position, self._solution(game.rules)
        if now.mover is None:
            raise IllegalMoveError("The game is over")
        if solution and not solution.covers(now):
            solution = None
        bare = Position(now.seats, now.mover, due=now.due)
        step = exact_step(game.rules)
        start = total - total // step % ceil(REPLAN_EVERY / step) * step
        return _plan(game.rules, solution, bare, start)

    def weigh(self, game: Game) -> dict[Choice, float]:
        """The mover's chance of winning after each legal choice."""
        plan, choices = self._plan(game, game.turn_points), legal_choices(game)
        totals = [game.turn_points + choice.keep.points for choice in choices]
        left = [game.dice_after(choice.keep) for choice in choices]
        banks = plan.banking(totals, left)
        return {
            choice: banked if choice.bank else plan.throwing(total, dice)
            for choice, total, dice, banked in zip(choices, totals, left, banks, strict=True)
        }

    def first_throws(self, game: Game) -> dict[int, float]:
        """The mover's chance as a turn starts, by the dice thrown: all, or the leftovers."""
        stakes = {game.rules.dice: game.turn_points}
        if leftovers := game.position.leftovers:
            stakes[leftovers.dice] = leftovers.points
        return {dice: self._plan(game, at).throwing(at, dice) for dice, at in stakes.items()}

    def advise(self, game: Game) -> Advice:
        """The best choice for the mover.

        Raises:
            IllegalMoveError: The game is over.
            InvalidInputError: It is played with cards.
        """
        require_dice(game.rules)
        return self._advice(game)

    def _advice(self, game: Game) -> Advice:
        prospects, position = self._plan(game, game.turn_points).prospects, game.position
        exact, risks = prospects.exact, farkle_chances(game.rules)
        if position.roll_off:
            return Advice(1 / len(position.seats), False, None, None, 0.0)
        if position.gift:
            return Advice(_with_gift(game), False, None, None, 0.0)
        if not game.dice:
            dice, win = max(self.first_throws(game).items(), key=lambda throw: throw[1])
            return Advice(min(win, 1.0), exact, None, None, risks[dice])
        # A real game moves on at once from these two throws, but a supposed one can show them.
        if wins_at_once(game.rules, game.dice):
            return Advice(1.0, True, None, None, 0.0)
        if not game.legal_keeps:
            return Advice(prospects.farkled, exact, None, None, 0.0)
        chances, sensible = self.weigh(game), sensible_choices(game)
        win = max(chances[choice] for choice in sensible)
        # When the game is as good as decided, points are all that is left to play for.
        best = for_most_points(game, [c for c in sensible if chances[c] >= win * (1 - SAME_CHANCE)])
        action: Literal["roll", "bank"] = "bank" if best.bank else "roll"
        return Advice(min(win, 1.0), exact, best.keep, action, risks[game.dice_after(best.keep)])

    def chances(self, game: Game) -> tuple[dict[int, float], bool]:
        """Each seat's chance, and whether it is exact. Cards are taken to score like dice."""
        position = game.position
        if position.mover is None:
            share = 1 / len(position.winners)
            return {seat.id: share * (seat.id in position.winners) for seat in position.seats}, True
        advice, others = self._advice(game), in_turn(position)[1:]
        shares = _estimate(game.rules, position).standings()[1:] + SAME_CHANCE
        shares *= (1 - advice.win) / (shares.sum() or 1)
        chances = {seat.id: float(share) for seat, share in zip(others, shares, strict=True)}
        return {mover_of(game).id: advice.win, **chances}, advice.exact


def _with_gift(game: Game) -> float:
    position = game.position
    prospects, gift = Giveaway(game.rules, position), np.array([position.gift])
    if position.tied:
        return float(prospects.given(gift, map(position.seat, position.tied))[0])
    return float(prospects.banked(gift)[0, 0])
