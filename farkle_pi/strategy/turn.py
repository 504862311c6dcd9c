"""The best play for one turn, given what a bank and a farkle are worth.

The odds, the estimate and the solver all use it, and differ only in those two worths.
"""

from functools import lru_cache
from math import gcd
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from farkle_pi.game.rules import Rules
from farkle_pi.game.scoring import is_bare_try
from farkle_pi.strategy.throws import Handful, Offer, keep_values, offers, risk_of

Array: TypeAlias = NDArray[Any]


def exact_step(rules: Rules) -> int:
    """The largest number that divides the points of every keep."""
    return gcd(*keep_values(rules))


class Turn:
    """The throws and keeps of one rule set, laid out for working out the best play.

    Turn totals are counted in *levels* of `step` points, to which keeps are rounded. Without
    `every_keep`, only the highest keep that leads to each handful is weighed. That loses nothing
    wherever more points are never worse.
    """

    def __init__(self, rules: Rules, step: int, every_keep: bool = False) -> None:
        self.rules = rules
        self.step = step
        self._every_keep = every_keep
        self._columns = {handful: column for column, handful in enumerate(offers(rules))}
        self.handfuls = len(self._columns)
        # A keep leads to a slot. Each handful has one where it may be banked, and one where it
        # must be thrown. The last two slots end the turn.
        self._farkle = 2 * self.handfuls
        self._win = self._farkle + 1
        self._risks = np.array([[risk_of(rules, handful)] for handful in self._columns])
        self._dice_left = np.array([handful.dice - 1 for handful in self._columns])
        chances: dict[tuple[tuple[int, int], ...], Array] = {}
        for handful, offered in offers(rules).items():
            for offer, chance in offered.items():
                by_handful = chances.setdefault(
                    self._ways_on(handful, offer), np.zeros(self.handfuls)
                )
                by_handful[self._columns[handful]] += chance
        # With the richest offers first, those that have a second or third way on are a slice.
        ways = sorted(chances, key=lambda way: (-len(way), way))
        ranks = [[way[rank] for way in ways if rank < len(way)] for rank in range(len(ways[0]))]
        self._chances = np.array([chances[way] for way in ways]).T.copy()
        self._rank_sizes = [len(rank) for rank in ranks]
        self._gains, self._slots = np.concatenate(ranks).T
        self.highest_keep = int(self._gains.max())
        self.lowest_keep = int(self._gains[self._gains > 0].min())
        self.ways = len(self._gains)  # These are weighed at each level.
        self.offers = len(ways)

    def _advance(self, handful: Handful) -> int:
        """The levels lent to a handful, which its own keep pays back.

        `play` needs every keep to gain a level, and five dice kept for a straight gain nothing.
        """
        return 1 if is_bare_try(self.rules, handful.aside) else 0

    def _ways_on(self, handful: Handful, offer: Offer) -> tuple[tuple[int, int], ...]:
        """The levels gained and the slot, for each way on from an offer."""
        found = set()
        for points, then, may_bank in offer.ways:
            gain = max(round(points / self.step) - self._advance(handful), 1)
            found.add((gain, self._columns[then] + (0 if may_bank else self.handfuls)))
        ways = sorted(found)
        if not self._every_keep:
            ways = sorted({slot: (gain, slot) for gain, slot in ways}.values())
        if offer.wins:
            return (*ways, (0, self._win))
        return tuple(ways) or ((0, self._farkle),)

    def place(self, handful: Handful) -> tuple[int, int]:
        """Where a handful is in what `play` returns: the levels to add, and its column."""
        return self._advance(handful), self._columns[handful]

    def level(self, points: int) -> int:
        """The first level that is worth this much."""
        return -(-points // self.step)

    def totals(self, levels: int) -> Array:
        """The levels to work out, and those past them that one more keep can bring."""
        return np.arange(levels + min(self.highest_keep, levels))

    def play(
        self,
        levels: int,
        banked: Array,
        farkled: Array | float,
        won: Array | float,
        least: Array | int = 0,
    ) -> Array:
        """What it is worth to throw, as `[level, handful, case]`, for many cases side by side.

        The last handful is the full set. Past `levels`, one more throw is taken to add nothing.

        Args:
            banked: What a bank is worth, as `[level, dice left - 1, case]`. It has one column
                if the dice left do not matter.
            farkled: What a farkle is worth.
            won: What a throw that wins the game is worth.
            least: The first level that may be banked.
        """
        rows, columns, cases = banked.shape
        if columns > 1:
            banked = banked[:, self._dice_left]
        slots = self._win + 1
        best = np.empty((rows, slots, cases), banked.dtype)
        best[:, self._farkle] = farkled
        best[:, self._win] = won
        holding = best[:, : self.handfuls]
        throwing = best[:, self.handfuls : self._farkle]
        throwing[levels:] = self._risks * farkled + (1 - self._risks) * banked[levels:]
        holding[:] = np.where(np.arange(rows)[:, None, None] >= least, banked, -np.inf)
        np.maximum(holding[levels:], throwing[levels:], out=holding[levels:])

        # Levels that are closer than the lowest keep cannot lead to each other.
        width = min(self.lowest_keep, rows - levels, levels)
        reached = np.arange(width)[:, None] + np.minimum(self._gains, rows - levels)
        index = reached * slots + self._slots
        flat = best.reshape(-1, cases)
        ways = np.empty((*index.shape, cases), banked.dtype)
        chosen, *others = np.split(ways, np.cumsum(self._rank_sizes[:-1]), axis=1)
        rivals = [(chosen[:, : other.shape[1]], other) for other in others]
        chances = self._chances.astype(banked.dtype)
        for level in (*range(levels - width, 0, -width), 0):
            flat[level * slots :].take(index, 0, ways, "clip")
            for so_far, other in rivals:
                np.maximum(so_far, other, out=so_far)
            thrown = throwing[level : level + width]
            held = holding[level : level + width]
            np.matmul(chances, chosen, out=thrown)
            np.maximum(held, thrown, out=held)
        return throwing


@lru_cache(maxsize=16)
def turn_of(rules: Rules, step: int, every_keep: bool = False) -> Turn:
    """The `Turn` with these arguments, which is made only once."""
    return Turn(rules, step, every_keep)
