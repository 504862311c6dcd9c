"""Shows video files to a watcher as if they were its camera, as fast as they can be read."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from farkle_pi.events.camera_events import CameraEvent, Die, Still
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.reader import Reader
from farkle_pi.watching.size_tracker import SAME_PLACE
from farkle_pi.watching.video_file import video_frames
from farkle_pi.watching.watcher import LAST_LOOK, Watcher

FRAME = 1 / 15  # seconds, as from a live camera
LEAD_IN = 0.5  # Seconds of the first frame, so that the tray is known before anything is thrown.


class Shown(NamedTuple):
    """One frame of a video, and what the watcher made of it."""

    at: float
    frame: Array
    events: list[CameraEvent]


class Playback:
    """One camera, which sees videos one after another with no gap between them.

    Attributes:
        now: The seconds that have been shown.
    """

    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher
        self._last: Array | None = None
        self.now = 0.0

    def show(self, path: Path) -> Iterator[Shown]:
        """Each frame of a video. The lead-in of the first video comes before the time 0.

        Raises:
            PictureError: The file is no video, or is cut short.
        """
        start, step, last_at = self.now, FRAME, None
        for at, frame in video_frames(path, 1 / FRAME):
            if self._last is None:
                for count in range(round(LEAD_IN / FRAME), 0, -1):
                    yield self._shown(-count * FRAME, frame)
            step, last_at = step if last_at is None else at - last_at, at
            self.now = start + at + step
            yield self._shown(start + at, frame)

    def hold(self) -> Iterator[Shown]:
        """The last frame again, until the watcher has said all that it will of it."""
        for _ in range(round(LAST_LOOK / FRAME) if self._last is not None else 0):
            assert self._last is not None
            self.now += FRAME
            yield self._shown(self.now - FRAME, self._last)

    def whole(self, path: Path) -> Iterator[Shown]:
        """A video, and then its last frame. It raises as `show` does."""
        yield from self.show(path)
        yield from self.hold()

    def _shown(self, at: float, frame: Array) -> Shown:
        self._last = frame
        return Shown(at, frame, self._watcher.feed(at, frame))


class Rest(NamedTuple):
    """One time that the dice came to rest in a video."""

    frame: Array
    still: Still
    seconds: float  # The time that the last frame took to decode, watch and read.


def rests_in(path: Path, reader: Reader) -> Iterator[Rest]:
    """Each new way that the dice lie, once. Of several looks at it, the first sure one counts.

    Raises:
        PictureError: The file is no video, or is cut short.
    """
    unsure: Rest | None = None
    for rest, same_as_before in _looks_in(path, reader):
        if unsure and not same_as_before:
            yield unsure
        elif same_as_before and not (unsure and rest.still.sure):
            continue
        unsure = None if rest.still.sure else rest
        if rest.still.sure:
            yield rest
    if unsure:
        yield unsure


def _looks_in(path: Path, reader: Reader) -> Iterator[tuple[Rest, bool]]:
    """Every still, and whether the dice in it lie as they did in the one before."""
    before: Still | None = None
    start = time.perf_counter()
    for _at, frame, events in Playback(Watcher(reader)).show(path):
        for still in events:
            if isinstance(still, Still):
                same = before and _lie_alike(still.dice, still.carried(before.dice))
                if before and still.new_view:
                    same = [die.face for die in still.dice] == [die.face for die in before.dice]
                rest = Rest(frame, replace(still, at=max(still.at, 0)), time.perf_counter() - start)
                yield rest, bool(same)
                before = still
        start = time.perf_counter()


def _lie_alike(dice: Sequence[Die], known: Sequence[Die]) -> bool:
    """Whether each die lies where one did. An unsure look may have had its face wrong."""

    def is_the_same(die: Die, old: Die) -> bool:
        alike = die.face == old.face or not (die.sure and old.sure)
        return alike and die.widths_from(old) < SAME_PLACE

    return len(dice) == len(known) and all(
        any(is_the_same(die, old) for old in known) for die in dice
    )
