"""Reads the same tray again and again, and remembers how big its dice are."""

from collections.abc import Sequence
from statistics import median

from farkle_pi.events import Die
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.reader import Reader, Reading

SAME_PLACE = 0.3  # die widths


class SizeTracker:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._size: float | None = None

    def glance(self, frame: Array, zoom: float = 1) -> Reading:
        return self._reader.read(frame, self._size and self._size * zoom)

    def read(self, frame: Array) -> Reading:
        """A poor reading may mean that the dice have changed, so then every size is tried."""
        reading = self.glance(frame)
        if self._size and not (reading.sure and reading.dice):
            afresh = self._reader.read(frame)
            if afresh.dice and (afresh.sure or len(afresh.dice) > len(reading.dice) + 1):
                reading = afresh
        if sizes := [die.size for die in reading.dice if die.sure]:
            size = median(sizes)
            # A steady size keeps the finder's input one shape, which OpenCV plans only once.
            self._size = self._size if self._size and 0.87 < size / self._size < 1.15 else size
        return reading


def new_among(dice: Sequence[Die], known: Sequence[Die]) -> list[Die]:
    return [
        die
        for die in dice
        if not any(die.face == old.face and die.widths_from(old) < SAME_PLACE for old in known)
    ]
