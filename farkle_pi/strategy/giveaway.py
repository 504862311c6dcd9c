"""Estimated chances of winning where points are bad, and every bank is given away."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from farkle_pi.game.determinator import named_by
from farkle_pi.game.moves import Position, Seat
from farkle_pi.game.rules import Rules
from farkle_pi.strategy.estimate import in_turn, pace_of
from farkle_pi.strategy.turn import Array


class Giveaway:
    """The mover's `Prospects` where points are bad.

    The lowest score is likeliest to win, and more so near the end. `turns` are those
    that each player has left, in a game that has a final round.
    """

    exact = False

    def __init__(self, rules: Rules, position: Position, turns: tuple[int, ...] = ()) -> None:
        self._turns_after_this = sum(turns) - 1 if turns else None
        self._rules = rules
        self._position = position
        self._pace = pace_of(rules)
        self._seats = in_turn(position)
        self._scores = np.array([[seat.score] for seat in self._seats], float)
        self.turn = self._pace.turn
        self.farkled = float(self.given(np.array([rules.farkle_gift]), self._seats[:1])[0])

    def _chances(self, scores: Array) -> Array:
        to_go = self._rules.target - scores.max(axis=0)
        if self._turns_after_this is not None:
            to_go = np.full_like(to_go, self._turns_after_this * self._pace.average)
        above_lowest = scores - scores.min(axis=0)
        turn = self._pace.average
        spread = np.sqrt(turn * (np.maximum(to_go, 0) + turn))
        shares = np.where(to_go > 0, np.exp(-above_lowest / spread), above_lowest == 0)
        # Players who tie have all won, but shares that add up to one are easier to read.
        return np.asarray(shares / shares.sum(axis=0))

    def given(self, points: Array, among: Iterable[Seat]) -> Array:
        """The mover's chance after giving the points to the best of these seats."""
        gifts = (np.outer([other == seat for other in self._seats], points) for seat in among)
        return np.asarray(np.max([self._chances(self._scores + gift)[0] for gift in gifts], axis=0))

    def banked(self, points: Array) -> Array:
        """The mover's chance after each of these banks, over all the determinator's faces."""
        faces = self._rules.determinator
        named = Counter(tuple(named_by(self._position, face)) for face in faces)
        chances = [self.given(points, seats) * ways for seats, ways in named.items()]
        return np.asarray(np.sum(chances, axis=0)[:, None] / len(faces))

    def levels(self, points: int) -> int:
        """How many levels to look ahead from this turn total."""
        return max(self.turn.level(self._rules.least_bank - points), 0) + self._pace.long_turn

    def standings(self) -> Array:
        """Everybody's chance, from the mover on."""
        return self._chances(self._scores)[:, 0]
