"""What changed between two stills. This is plain fact; what it means is a story's business."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from farkle_pi.events import Die, Still

SAME_PLACE = 0.3  # die widths
Pairs: TypeAlias = dict[int, int]  # from a die's index in the new still to its index in the old


@dataclass(frozen=True)
class Change:
    old: tuple[Die, ...]
    new: tuple[Die, ...]
    stayed: Pairs
    counted: bool  # the reader saw nothing else that might be a die

    @property
    def gone(self) -> list[int]:
        return [i for i in range(len(self.old)) if i not in self.stayed.values()]

    @property
    def arrivals(self) -> list[int]:
        return [i for i in range(len(self.new)) if i not in self.stayed]

    def travel(self, new: int, old: int) -> float:
        return self.new[new].widths_from(self.old[old])

    def pair(
        self,
        new_indices: Iterable[int],
        old_indices: Iterable[int],
        fits: Callable[[Die, Die], bool],
    ) -> Pairs:
        """Match dice one to one: like faces first, then the nearest."""
        old_indices = list(old_indices)
        options = [
            (self.new[n].face != self.old[o].face, self.travel(n, o), n, o)
            for n in new_indices
            for o in old_indices
            if fits(self.new[n], self.old[o])
        ]
        pairs: Pairs = {}
        for *_, new, old in sorted(options):
            if new not in pairs and old not in pairs.values():
                pairs[new] = old
        return pairs


def could_be(new: Die, old: Die) -> bool:
    return new.face == old.face or not (new.sure and old.sure)


def compare(old: tuple[Die, ...], still: Still) -> Change:
    def unmoved(new: Die, old: Die) -> bool:
        return could_be(new, old) and new.widths_from(old) < SAME_PLACE

    stayed = Change(old, still.dice, {}, True).pair(
        range(len(still.dice)), range(len(old)), unmoved
    )
    # A poorer look at a die that has not moved takes nothing from what is known of it.
    new = tuple(
        old[stayed[i]] if i in stayed and not die.sure and old[stayed[i]].sure else die
        for i, die in enumerate(still.dice)
    )
    return Change(old, new, stayed, still.sure or not all(die.sure for die in still.dice))
