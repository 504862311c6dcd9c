"""Counts the dice of a throw while they roll, to see whether they all lie there afterwards."""

from collections.abc import Sequence
from typing import NamedTuple

from farkle_pi.events.camera_events import Die
from farkle_pi.watching.things import Shape, apart

SWEPT_FOR = 2  # Frames. A die that has left its place may be out of sight for so long.

# In die widths
HAND_REACH = 1.0  # A hand that is this near may be holding the die.
SAME_DIE = 0.5
TWO_THINGS = 1.3


class Passing(NamedTuple):
    """What one frame shows of the dice that are on the move. Lengths are small pixels."""

    spotted: Sequence[Die]  # The reader has found these, even where they touch.
    blurs: Sequence[Shape]  # Each is about as large as a die, which may be too quick to be found.
    arms: Sequence[Shape]
    old: Sequence[Die]  # The dice of the last still that are in their places.
    departures: int  # How many of those a hand has just taken.
    displaced: int = 0  # How many seem to be elsewhere for a while, as when the camera turns.


def missing(frames: Sequence[Passing], arrivals: Sequence[Die], width: float) -> list[Shape | Die]:
    """A last sighting for each die that rolled in, beyond those that have arrived.

    One frame is enough if the reader has found too many dice. If it needs blurs, two must agree.
    """
    sure: list[Shape | Die] = []
    rough: list[list[Shape | Die]] = [[], []]
    swept, swept_at = 0, 0
    unspotted = [
        [blur for blur in frame.blurs if _is_unspotted(blur, frame, width)] for frame in frames
    ]
    for number, frame in enumerate(frames):
        dice = [die for die in frame.spotted if _is_loose(die, frame, width)]
        blurs = [each for each in unspotted[number] if _is_quick(each, frame, unspotted, width)]
        if frame.departures:
            swept, swept_at = swept + frame.departures, number
        elif arrivals and not (dice or blurs) and number > swept_at + SWEPT_FOR:
            swept = 0
        excused = swept + frame.displaced
        sure = max(_beyond(dice, arrivals, excused), sure, key=len)
        rough.append(_beyond([*dice, *blurs], arrivals, excused))
    return max(sure, sorted(rough, key=len)[-2], key=len)


def _is_loose(die: Die, frame: Passing, width: float) -> bool:
    is_old = any(apart(die, old) < SAME_DIE * width for old in frame.old)
    in_hand = any(arm.distance_to(die.x, die.y) < HAND_REACH * width for arm in frame.arms)
    return not (is_old or in_hand)


def _is_unspotted(blur: Shape, frame: Passing, width: float) -> bool:
    return all(blur.distance_to(die.x, die.y) > SAME_DIE * width for die in frame.spotted)


def _is_quick(blur: Shape, frame: Passing, unspotted: list[list[Shape]], width: float) -> bool:
    """A fingertip at the edge looks like a die too, as do half of a blur and a mark that stays."""
    others = (each for each in frame.blurs if each is not blur)
    if blur.at_the_rim or any(apart(blur, other) < TWO_THINGS * width for other in others):
        return False
    ever = (each for blurs in unspotted for each in blurs if each is not blur)
    return all(apart(blur, each) > SAME_DIE * width for each in ever)


def _beyond(
    seen: Sequence[Shape | Die], arrivals: Sequence[Die], excused: int
) -> list[Shape | Die]:
    """Those that are too many, taken to be the ones that are furthest from any arrival."""

    if len(seen) <= len(arrivals) + excused:
        return []

    def distance(each: Shape | Die) -> float:
        return min((apart(each, die) for die in arrivals), default=0)

    return sorted(seen, key=distance)[len(arrivals) + excused :]
