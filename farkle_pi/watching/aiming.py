"""Helps with a camera that people aim by hand, and can move again, as they do a phone."""

from collections.abc import Sequence
from math import inf

from msgspec.structs import replace

from farkle_pi.events.camera_events import CameraEvent, Die, Still
from farkle_pi.support.words import _, joined
from farkle_pi.vision.net_io import Array
from farkle_pi.watching.coach import WORDS, Coach
from farkle_pi.watching.outline_fit import OutlineFit
from farkle_pi.watching.outline_mask import OutlineMask

LOSS_IS_SAID_FOR = 10.0  # seconds


class Aiming:
    """Follows a watcher's events, and changes none of them.

    Attributes:
        dice: Those at rest, in the pixels of the whole frame.
        outline_is_lost: The camera has moved away from the outline that it was last given.
    """

    def __init__(self) -> None:
        self.coach = Coach()
        self.dice: tuple[Die, ...] = ()
        self.outline_is_lost = False
        self._outline_fit = OutlineFit(())
        self._lost_at = -inf

    def advice(self, at: float) -> str:
        """What to tell whoever aims the camera."""
        lost = _("The camera has moved, so the outline is dropped")
        just_lost = at - self._lost_at < LOSS_IS_SAID_FOR
        return joined(". ", [WORDS[self.coach.verdict], lost if just_lost else ""])

    def lose_outline(self, at: float) -> None:
        """Note that the outline no longer fits."""
        self.outline_is_lost, self._lost_at = True, at

    def see(
        self, at: float, frame: Array, mask: OutlineMask, events: Sequence[CameraEvent]
    ) -> None:
        """Take a whole frame, with the events that it brought."""
        if mask.outline != self._outline_fit.outline:
            self._outline_fit = OutlineFit(mask.outline)
            self.outline_is_lost = False
        self.coach.see_frame(at, frame)
        for event in events:
            self.coach.see_event(event)
            if isinstance(event, Still):
                left, top = mask.origin
                self.dice = tuple(replace(die, x=die.x + left, y=die.y + top) for die in event.dice)
                if mask.outline and not self._outline_fit.still_fits(frame, self.dice):
                    self.lose_outline(at)
            else:
                self.dice = ()
