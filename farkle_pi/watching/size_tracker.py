"""Reads the same tray again and again, and remembers the size of its dice and the view."""

from collections.abc import Sequence
from statistics import median

from farkle_pi.events.camera_events import Die
from farkle_pi.vision.net_io import Array, View
from farkle_pi.vision.reader import Reader, Reading

SAME_PLACE = 0.3  # die widths
SAME_SIZE = 1.15  # times
CLOSER = 0.75  # times the size: searching for smaller dice shrinks the picture less


class SizeTracker:
    """A reader for one camera, which uses what earlier frames showed."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.size: float | None = None
        self._view: View | None = None
        self._most_dice = 0

    def glance(self, frame: Array, zoom: float = 1) -> Reading:
        """Read at the remembered size, times `zoom`, and learn nothing from it."""
        return self._reader.read(frame, self.size * zoom if self.size else None, self._view)

    def spot(self, frame: Array) -> list[Die]:
        """Find dice that may be on the move. Until their size is known, that takes too long."""
        return self._reader.spot(frame, self.size) if self.size else []

    def read(self, frame: Array) -> Reading:
        """Read, and remember. A poor reading may mean other dice, so then every size is tried."""
        reading = self.glance(frame)
        if self.size and not (reading.sure and self._has_the_usual_size(reading)):
            afresh = self._reader.read(frame, None, self._view)
            if afresh.dice and (afresh.sure or len(afresh.dice) > len(reading.dice) + 1):
                reading = afresh
        elif len(reading.dice) < self._most_dice:
            # The quick search can miss a faint die, so a short count gets a closer look.
            closer = self.glance(frame, CLOSER)
            if len(closer.dice) > len(reading.dice):
                reading = closer
        self._remember(reading)
        return reading

    def _has_the_usual_size(self, reading: Reading) -> bool:
        """Whether there are dice, and none so small that others like it could have been missed."""
        sizes = [die.size for die in reading.dice]
        return bool(sizes and self.size and min(sizes) > self.size / SAME_SIZE**2)

    def _remember(self, reading: Reading) -> None:
        sizes = [die.size for die in reading.dice if die.sure]
        if not sizes:
            return
        # The finder copes better with dice that are too large than with dice that are too small.
        size = min(median(sizes), min(sizes) * SAME_SIZE)
        # A steady size keeps the finder's input one shape, which OpenCV plans only once.
        if not self.size or not 1 / SAME_SIZE < size / self.size < SAME_SIZE:
            self.size = size
        self._view = reading.view
        self._most_dice = max(self._most_dice, len(sizes))


def new_among(dice: Sequence[Die], known: Sequence[Die]) -> list[Die]:
    """The dice that do not lie where a known die with the same face lay."""
    return [
        die
        for die in dice
        if not any(die.face == old.face and die.widths_from(old) < SAME_PLACE for old in known)
    ]
