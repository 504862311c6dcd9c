"""The best play for one turn, given what a bank and a farkle are worth.

The odds, the estimate and the solver all use it, and differ only in those two worths.
"""

from functools import lru_cache
from math import gcd
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from farkle_pi.game.rules import Rules
from farkle_pi.strategy.throws import Offer, farkle_chances, keep_values, offers

Array: TypeAlias = NDArray[Any]


def exact_step(rules: Rules) -> int:
    """The largest number that divides the points of every keep."""
    return gcd(*keep_values(rules))


class Turn:
    """The throws and keeps of one rule set, laid out for working out the best play.

    Turn totals are counted in *levels* of `step` points, to which keeps are rounded. Without
    `every_keep`, only the highest keep of each size is weighed. That loses nothing wherever more
    points are never worse.
    """

    def __init__(self, rules: Rules, step: int, every_keep: bool = False) -> None:
        self.rules = rules
        self.step = step
        self._every_keep = every_keep
        # A keep leads to a slot: one for each number of dice left, and two that end the turn.
        self._farkle, self._win = rules.dice, rules.dice + 1
        self._risks = np.array(list(farkle_chances(rules).values()))[:, None]
        chances: dict[tuple[tuple[int, int], ...], Array] = {}
        for count, offered in offers(rules).items():
            for offer, chance in offered.items():
                chances.setdefault(self._ways_on(offer), np.zeros(rules.dice))[count - 1] += chance
        # With the richest offers first, those that have a second or third way on are a slice.
        ways = sorted(chances, key=lambda way: (-len(way), way))
        ranks = [[way[rank] for way in ways if rank < len(way)] for rank in range(len(ways[0]))]
        self._chances = np.array([chances[way] for way in ways]).T.copy()
        self._rank_sizes = [len(rank) for rank in ranks]
        self._gains, self._slots = np.concatenate(ranks).T
        self.highest_keep = int(self._gains.max())
        self._lowest_keep = int(self._gains[self._gains > 0].min())

    def _ways_on(self, offer: Offer) -> tuple[tuple[int, int], ...]:
        """Levels gained, and the slot."""
        ways = sorted(
            {(max(round(points / self.step), 1), left - 1) for points, left in offer.keeps}
        )
        if not self._every_keep:
            ways = sorted({slot: (gain, slot) for gain, slot in ways}.values())
        return (*ways, (0, self._win)) if offer.wins else tuple(ways) or ((0, self._farkle),)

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
        """What it is worth to throw, as `[level, dice - 1, case]`, for many cases side by side.

        `banked` is what a bank is worth, in a shape that broadcasts to that, and `least` is the
        first level that may be banked. Past `levels`, one more throw is taken to add nothing.
        """
        dice = self.rules.dice
        rows, _, cases = banked.shape
        throwing = np.empty((rows, dice, cases), banked.dtype)
        throwing[levels:] = self._risks * farkled + (1 - self._risks) * banked[levels:]
        best = np.empty((rows, dice + 2, cases), banked.dtype)
        best[:, self._farkle], best[:, self._win] = farkled, won
        holding = best[:, :dice]
        holding[:] = np.where(np.arange(rows)[:, None, None] >= least, banked, -np.inf)
        if self.rules.throw_hot_dice:
            holding[:, -1] = -np.inf
        np.maximum(holding[levels:], throwing[levels:], out=holding[levels:])

        # Levels that are closer than the lowest keep cannot lead to each other.
        width = min(self._lowest_keep, rows - levels, levels)
        reached = np.arange(width)[:, None] + np.minimum(self._gains, rows - levels)
        index = reached * (dice + 2) + self._slots
        flat = best.reshape(-1, cases)
        ways = np.empty((*index.shape, cases), banked.dtype)
        chosen, *others = np.split(ways, np.cumsum(self._rank_sizes[:-1]), axis=1)
        rivals = [(chosen[:, : other.shape[1]], other) for other in others]
        chances = self._chances.astype(banked.dtype)
        for level in (*range(levels - width, 0, -width), 0):
            flat[level * (dice + 2) :].take(index, 0, ways, "clip")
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
