"""Watches a camera that people can pick up, turn and cover, as they do a phone."""

from collections.abc import Callable
from math import dist

from msgspec.structs import replace

from farkle_pi.events import Die, Event, Glimpse, Motion, Reason, Still
from farkle_pi.vision.coach import Coach
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.outline_fit import OutlineFit
from farkle_pi.vision.outline_mask import Outline
from farkle_pi.vision.reader import Reader, Reading
from farkle_pi.vision.watcher import Watcher

AIMED_ELSEWHERE = 0.15  # A shift of this share of the frame can bring lying dice into view.


class PhoneWatcher(Watcher):
    """A `Watcher` that also judges the view, and notices when the outline no longer fits.

    Attributes:
        coach: Says how good the view is.
        dice: Those at rest, in the pixels of the whole frame.
        outline_is_lost: The camera has moved away from the outline that it was last given.
    """

    def __init__(self, reader: Reader, keep: Callable[[Array, Reading], str] | None = None) -> None:
        super().__init__(reader, keep)
        self.coach = Coach()
        self.dice: tuple[Die, ...] = ()
        self.outline_is_lost = False
        self._outline_fit = OutlineFit(())
        self._was_blind = False

    def resume(self) -> None:
        """Go on after frames were missed."""
        super().resume()
        self.coach = Coach()
        self.dice = ()

    def feed(self, at: float, frame: Array, outline: Outline = ()) -> list[Event]:
        """As `Watcher.feed`. A still that may show dice for the first time has `new_view` set."""
        if outline != self._outline_fit.outline:
            self._outline_fit = OutlineFit(outline)
            self.outline_is_lost = False
        self.coach.see_frame(at, frame)
        events = super().feed(at, frame, outline)
        if any(isinstance(event, Motion) for event in events):
            self.dice = ()
        still = events[-1] if events else None
        if not isinstance(still, Still):
            return events
        left, top = self._mask.origin
        self.dice = tuple(replace(die, x=die.x + left, y=die.y + top) for die in still.dice)
        if outline and not self._outline_fit.still_fits(frame, self.dice):
            self.outline_is_lost = True
        if self.outline_is_lost or self._was_blind or _was_aimed_elsewhere(still, frame):
            still = replace(still, new_view=True)
        self.coach.see_still(still)
        self._was_blind = not still.dice and self.coach.verdict == Reason.TOO_DARK
        earlier = [e for e in events[:-1] if not (still.new_view and isinstance(e, Glimpse))]
        return [*earlier, still]


def _was_aimed_elsewhere(still: Still, frame: Array) -> bool:
    if not still.view_shift:
        return False
    height, width = frame.shape[:2]
    corners = [Die(1, x, y) for x in (0, width) for y in (0, height)]
    moved = still.carried(tuple(corners))
    farthest = max(dist((a.x, a.y), (b.x, b.y)) for a, b in zip(corners, moved, strict=True))
    return farthest > AIMED_ELSEWHERE * max(height, width)
