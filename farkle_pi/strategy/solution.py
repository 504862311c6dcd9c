"""A game for two, solved: the chance of winning from every pair of scores."""

from dataclasses import dataclass

import numpy as np

from farkle_pi.game.moves import Position
from farkle_pi.game.rules import Rules
from farkle_pi.strategy.estimate import in_turn
from farkle_pi.strategy.turn import Array, Turn, exact_step, turn_of


def exact_turn(rules: Rules) -> Turn:
    """The `Turn` that the solver uses, in which no points are rounded."""
    # Before a last round, a lower keep can be the better one: it may stop short of the target.
    return turn_of(rules, exact_step(rules), every_keep=rules.last_round != "none")


@dataclass(frozen=True, eq=False)
class Solution:
    """The solved table for one rule set. Scores are in levels. A player on 0 has not opened."""

    rules: Rules
    wins: Array  # [mover, other], as a turn starts with both short of the target
    chases: Array  # [opened, levels behind], for the one who has the last turn
    beyond: int  # how far past the target, or the leader, a turn is followed

    def after_bank(self, mine: Array, theirs: Array | int) -> Array:
        """The chance of the player whose turn has ended, while the other is short of the target."""
        last = len(self.wins) - 1
        behind = np.asarray(mine - theirs, int).clip(0, self.chases.shape[1] - 1)
        chased = self.chases[np.minimum(theirs, 1), behind]
        racing = self.wins.take(theirs * len(self.wins) + np.minimum(mine, last))
        return 1 - np.where(mine > last, chased, racing)

    def after_chase(self, lead: Array) -> Array:
        """The chance of the player whose turn in the last round has ended."""
        may_reply = self.rules.last_round == "repeating"
        replies = self.chases[1].take(lead, mode="clip") if may_reply else 0
        return np.where(lead > 0, 1 - replies, 0.0)

    def covers(self, position: Position) -> bool:
        """Whether the table holds this position. One with adjusted scores may be missing."""
        if len(position.seats) != 2 or position.called_round or any(s.away for s in position.seats):
            return False
        mover, other = in_turn(position)
        step = exact_step(self.rules)
        scores = (mover.score, other.score, position.turn_points)
        opening_counts = self.rules.opening > max(self.rules.least_bank, step)
        return (
            all(score >= 0 and score % step == 0 for score in scores)
            and not (opening_counts and any(s.opened != (s.score > 0) for s in position.seats))
            and (position.due is None or (position.due, position.leader) == ((mover.id,), other))
        )


class Duel:
    """The mover's `Prospects`, in a position that a solution covers."""

    exact = True

    def __init__(self, solution: Solution, position: Position) -> None:
        self._solution = solution
        self.turn = exact_turn(solution.rules)
        self._mine, self._theirs = (seat.score // self.turn.step for seat in in_turn(position))
        self.farkled = float(self.banked(np.array([0]))[0, 0])

    def banked(self, points: Array) -> Array:
        """The mover's chance after each of these banks."""
        mine = self._mine + points[:, None] // self.turn.step
        if self._theirs >= len(self._solution.wins):
            return self._solution.after_chase(mine - self._theirs)
        return self._solution.after_bank(mine, self._theirs)

    def levels(self, points: int) -> int:
        """How many levels to look ahead from this turn total."""
        rules = self._solution.rules
        size = len(self._solution.wins)
        goal = min(max(size, self._theirs + 1) - self._mine, self._solution.chases.shape[1])
        goal = max(goal, self.turn.level(max(rules.opening, rules.least_bank)))
        return max(goal - points // self.turn.step, 1) + self._solution.beyond
