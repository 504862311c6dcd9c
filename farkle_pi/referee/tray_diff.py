"""What changed between two stills. This is plain fact, and stories say what it means."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from math import hypot
from typing import TypeAlias

from farkle_pi.events.camera_events import Account, Die, Place, Still

SAME_PLACE = 0.3  # die widths
Pairs: TypeAlias = dict[int, int]  # From a die's index in the new still to its index in the old.


@dataclass(frozen=True)
class Followed:
    """An account as indices: `lifted` and `knocked` in the old still, the rest in the new."""

    lifted: frozenset[int] = frozenset()
    knocked: frozenset[int] = frozenset()
    rolled: frozenset[int] = frozenset()
    placed: frozenset[int] = frozenset()
    unmoved: frozenset[int] = frozenset()
    revealed: frozenset[int] = frozenset()

    @classmethod
    def of(cls, account: Account | None, old: tuple[Die, ...], new: tuple[Die, ...]) -> "Followed":
        """Find the dice at the places that an account names."""
        if not account:
            return cls()
        return cls(
            _dice_at(account.lifted, old),
            _dice_at(account.knocked, old),
            _dice_at(account.rolled, new),
            _dice_at(account.placed, new),
            _dice_at(account.unmoved, new),
            _dice_at(account.revealed, new),
        )


def _dice_at(places: tuple[Place, ...], dice: tuple[Die, ...]) -> frozenset[int]:
    return frozenset(
        index
        for index, die in enumerate(dice)
        for x, y in places
        if hypot(die.x - x, die.y - y) < SAME_PLACE * die.size
    )


@dataclass(frozen=True)
class Change:
    """The dice of two stills, and which of them lie just as they did."""

    old: tuple[Die, ...]
    new: tuple[Die, ...]
    stayed: Pairs
    counted: bool  # The reader saw nothing else that might be a die.
    followed: Followed = field(default_factory=Followed)
    lost: int = 0  # How many dice rolled in, and cannot be seen.
    covered: bool = False  # Something hides a place where dice may have landed.

    @cached_property
    def gone(self) -> list[int]:
        """The dice of the old still that are no longer where they were."""
        return [i for i in range(len(self.old)) if i not in self.stayed.values()]

    @cached_property
    def arrivals(self) -> list[int]:
        """The dice of the new still that were not there before."""
        return [i for i in range(len(self.new)) if i not in self.stayed]

    def travel(self, new: int, old: int) -> float:
        """How far a die of the new still is from one of the old, in die widths."""
        return self.new[new].widths_from(self.old[old])

    def pair(
        self,
        new_indices: Iterable[int],
        old_indices: Iterable[int],
        fits: Callable[[Die, Die], bool],
    ) -> Pairs:
        """Match dice one to one: like faces first, and then the nearest."""
        old_indices = list(old_indices)
        options = [
            (self.new[new].face != self.old[old].face, self.travel(new, old), new, old)
            for new in new_indices
            for old in old_indices
            if fits(self.new[new], self.old[old])
        ]
        pairs: Pairs = {}
        for *_, new, old in sorted(options):
            if new not in pairs and old not in pairs.values():
                pairs[new] = old
        return pairs


def could_be(new: Die, old: Die) -> bool:
    """Whether two readings may be of the same face."""
    return new.face == old.face or not (new.sure and old.sure)


def is_unmoved(new: Die, old: Die) -> bool:
    """Whether two readings may be of one die that has not moved."""
    return could_be(new, old) and new.widths_from(old) < SAME_PLACE


def compare(old: tuple[Die, ...], still: Still, covered: bool = False) -> Change:
    """The change from the dice `old` to those of a still."""
    unpaired = Change(old, still.dice, {}, True)
    stayed = unpaired.pair(range(len(still.dice)), range(len(old)), is_unmoved)
    # A poorer look at a die that has not moved takes nothing from what is known of it.
    new = tuple(
        old[stayed[i]] if i in stayed and not die.sure and old[stayed[i]].sure else die
        for i, die in enumerate(still.dice)
    )
    counted = still.sure or not all(die.sure for die in still.dice)
    followed = Followed.of(still.account, old, still.dice)
    lost = len(still.account.lost) if still.account else 0
    return Change(old, new, stayed, counted, followed, lost, covered)
