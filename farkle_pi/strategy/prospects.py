"""The mover's chance of winning after each way that the turn can end, and the play that follows."""

from typing import Protocol

import numpy as np

from farkle_pi.strategy.throws import Handful, risk_of
from farkle_pi.strategy.turn import Array, Turn


class Prospects(Protocol):
    """The mover's chance of winning once the turn has ended, in a bank or in a farkle."""

    turn: Turn
    exact: bool
    farkled: float

    def banked(self, points: Array) -> Array:
        """The chance after each of these banks, as `[bank, dice left - 1]`.

        There is one column if the dice left do not matter.
        """

    def levels(self, points: int) -> int:
        """How far to look ahead from this turn total."""


class Plan:
    """The best play for the rest of a turn, from a total of `start` points."""

    def __init__(self, prospects: Prospects, start: int, least: int) -> None:
        self.prospects = prospects
        self._start = start
        turn = prospects.turn
        levels = prospects.levels(start)
        banked = prospects.banked(start + turn.totals(levels) * turn.step)[:, :, None]
        lowest = turn.level(least - start)
        self._throwing = turn.play(levels, banked, prospects.farkled, 1, lowest)[
            :levels, :, 0
        ].copy()

    def throwing(self, total: int, handful: Handful) -> float:
        """The chance of winning for one who throws this handful with `total` at stake."""
        turn = self.prospects.turn
        advance, column = turn.place(handful)
        level = round((total - self._start) / turn.step) + advance
        if level < len(self._throwing):
            return float(self._throwing[level, column])
        risk = risk_of(turn.rules, handful)
        return risk * self.prospects.farkled + (1 - risk) * self.banking([total], [handful.dice])[0]

    def banking(self, totals: list[int], dice_left: list[int]) -> list[float]:
        """The chance of winning after banking each total, with so many dice left."""
        chances = self.prospects.banked(np.array(totals, int))
        return [
            float(row[(left - 1) % len(row)]) for row, left in zip(chances, dice_left, strict=True)
        ]
