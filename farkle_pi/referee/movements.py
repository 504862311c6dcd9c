"""A movement is one way to tell which dice of a still are old dice that moved."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from farkle_pi.events.camera_events import Die
from farkle_pi.referee import costs
from farkle_pi.referee.tray_diff import Change, Pairs


class Cause(Enum):
    """What moved the dice."""

    THROW = auto()  # Also when no old die moved at all.
    NUDGE = auto()
    PUSH = auto()  # A hand moved a keep aside.
    SLIDE = auto()  # The whole tray moved.


@dataclass(frozen=True)
class Movement:
    """The dice of the new still that were in the old. The others are new, or have gone."""

    pairs: Pairs
    cost: float
    cause: Cause = Cause.THROW
    by_hand: frozenset[int] = frozenset()  # The dice of the new still that a hand put there.


def cost_of_account(movement: Movement, change: Change) -> float:
    """How badly a movement fits what the camera followed between the stills."""
    followed = change.followed
    if movement.cause is Cause.SLIDE:
        return 0
    moved = {new: old for new, old in movement.pairs.items() if new not in change.stayed}
    knocked = {old for new, old in moved.items() if new not in movement.by_hand}
    against = [
        followed.lifted & knocked,
        followed.knocked - knocked - set(change.stayed.values()),
        followed.rolled & movement.by_hand,
        followed.placed - movement.by_hand - set(change.stayed),
        followed.unmoved - set(movement.pairs),
    ]
    return costs.AGAINST_THE_ACCOUNT * sum(map(len, against))


def cost_of_row(change: Change, pushed: Iterable[int], kept_before: Iterable[int]) -> float:
    """How badly the places of these dice fit a keep that was pushed aside.

    Args:
        pushed: The dice of the keep, as indices in the new still.
        kept_before: The dice there that were kept earlier, and that the keep would join.
    """
    waiting = [change.new[new] for new in pushed]
    row = [change.new[new] for new in kept_before]
    cost = 0.0
    if not row:
        row.append(waiting.pop())
        at_the_edge = _is_at_the_edge(row[0], change)
        cost += costs.PUSHED_TO_THE_EDGE if at_the_edge else costs.PUSHED_TO_THE_MIDDLE
    while waiting:
        joins = [min(_cost_of_joining(die, other) for other in row) for die in waiting]
        cost += min(joins)
        row.append(waiting.pop(joins.index(min(joins))))
    return cost


def _is_at_the_edge(die: Die, change: Change) -> bool:
    """Whether no die of either still is further out. The tray's own walls are not known."""
    slack = costs.ROW_WOBBLE * die.size
    xs = [other.x for other in (*change.old, *change.new)]
    ys = [other.y for other in (*change.old, *change.new)]
    return min(die.x - min(xs), max(xs) - die.x, die.y - min(ys), max(ys) - die.y) < slack


def _cost_of_joining(die: Die, other: Die) -> float:
    level = min(abs(die.x - other.x), abs(die.y - other.y)) < costs.ROW_WOBBLE * die.size
    gap = die.widths_from(other)
    if level and gap < costs.ROW_GAP:
        return costs.EACH_IN_A_ROW
    if gap < (2 * costs.ROW_GAP if level else costs.ROW_GAP):
        return costs.EACH_ROUGHLY_IN_A_ROW
    return costs.EACH_OUT_OF_THE_ROW
