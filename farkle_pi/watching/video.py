"""Finds the stills and the throws in a video file."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from farkle_pi.events.camera_events import Die, Still
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.reader import Reader
from farkle_pi.watching.size_tracker import SAME_PLACE, new_among
from farkle_pi.watching.video_file import video_frames
from farkle_pi.watching.watcher import Watcher


class Rest(NamedTuple):
    """One time that the dice came to rest in a video."""

    frame: Array
    still: Still
    is_a_throw: bool  # It has new dice, and not only some that were left when others went.
    seconds: float  # The time that the last frame took to watch and read.


def rests_in(path: Path, reader: Reader) -> Iterator[Rest]:
    """Each new way that the dice lie, once. Of several looks at it, the first sure one counts.

    Raises:
        PictureError: The file is no video, or is cut short.
    """
    unsure: Rest | None = None
    for rest, same_as_before in _looks_in(path, reader):
        if unsure and not same_as_before:
            yield unsure
        elif unsure and rest.still.sure:
            rest = rest._replace(is_a_throw=unsure.is_a_throw)
        elif same_as_before:
            continue
        unsure = None if rest.still.sure else rest
        if rest.still.sure:
            yield rest
    if unsure:
        yield unsure


def throws_in(path: Path, reader: Reader) -> list[Still]:
    """The still of each throw in a video. It raises as `rests_in` does."""
    return [rest.still for rest in rests_in(path, reader) if rest.is_a_throw]


def _looks_in(path: Path, reader: Reader) -> Iterator[tuple[Rest, bool]]:
    """Every still, and whether the dice in it lie as they did in the one before."""
    watcher = Watcher(reader)
    before: Still | None = None
    moved = True
    for at, frame in video_frames(path):
        start = time.perf_counter()
        for still in watcher.feed(at, frame):
            if not isinstance(still, Still):
                moved = True
                continue
            known = still.carried(before.dice) if before else ()
            is_a_throw = bool(new_among(still.dice, known))
            same = still.repeat or not moved
            if before and not (before.sure and still.sure):
                same = same or _in_the_same_places(still.dice, known)
            yield Rest(frame, still, is_a_throw, time.perf_counter() - start), same
            before, moved = still, False


def _in_the_same_places(dice: Sequence[Die], known: Sequence[Die]) -> bool:
    """Whether each die lies where one did. An unsure look may have had its face wrong."""
    if len(dice) != len(known):
        return False
    return all(any(die.widths_from(old) < SAME_PLACE for old in known) for die in dice)
