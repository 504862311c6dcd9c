"""Estimated chances of winning a game that ends after so many rounds, before its last one."""

import numpy as np

from farkle_pi.game.game import Game
from farkle_pi.game.moves import Position
from farkle_pi.game.rules import Rules
from farkle_pi.strategy.estimate import LOGITS_A_DEVIATION, Race, in_turn
from farkle_pi.strategy.turn import Array


def turns_left(game: Game) -> tuple[int, ...]:
    """The turns that each player has yet to finish, from the mover on, if there is a limit."""
    if not game.final_round:
        return ()
    later_rounds = max(game.final_round - game.round, 0)
    return tuple(
        later_rounds + (seat.id not in game.progress.played and not seat.away)
        for seat in in_turn(game.position)
    )


class Countdown(Race):
    """The mover's `Prospects`. Each final score is taken to be a sum of average turns."""

    def __init__(self, rules: Rules, position: Position, turns: tuple[int, ...]) -> None:
        self._turns = turns
        super().__init__(rules, position)

    def _chances(self, scores: Array, turns: tuple[int, ...]) -> Array:
        """Each player's chance, from scores as `[player, ...]`."""
        left = np.array(turns).reshape(-1, *[1] * (scores.ndim - 1))
        finals = scores + left * self._pace.average
        spread = np.sqrt(self._pace.variance * np.maximum(left[:, None] + left, 1))
        against = LOGITS_A_DEVIATION * (finals - finals[:, None]) / spread
        chances = 1 / np.exp(np.minimum(against, 500)).sum(axis=1)
        return np.asarray(chances / chances.sum(axis=0))

    def _racing(self, scores: Array, head_start: Array | float = 0) -> Array:
        mine, *others = self._turns
        return np.asarray(self._chances(self._field(scores, head_start), (*others, mine - 1))[-1])

    def banked(self, points: Array) -> Array:
        """The mover's chance after each of these banks, as `[bank, dice left - 1]`."""
        return self._racing(self._mover.score + points[:, None], self._leftovers(points))

    def standings(self) -> Array:
        """Everybody's chance as the turn starts, from the mover on."""
        worths = [self._worth(seat) for seat in (self._mover, *self._others)]
        return self._chances(np.array(worths, float), self._turns)
