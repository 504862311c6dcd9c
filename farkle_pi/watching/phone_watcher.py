"""Watches a camera that people can pick up, turn and cover, as they do a phone."""

from collections.abc import Callable
from functools import partial
from math import dist

import cv2
import numpy as np
from msgspec.structs import replace

from farkle_pi.events.camera_events import CameraEvent, Die, Glimpse, Motion, Still
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.reader import Reader, Reading
from farkle_pi.watching.coach import Coach
from farkle_pi.watching.outline_fit import OutlineFit
from farkle_pi.watching.outline_mask import Outline, OutlineMask
from farkle_pi.watching.watcher import Watcher

AIMED_ELSEWHERE = 0.15  # A shift of this share of the frame can bring lying dice into view.
PATCHES = 16  # across and down
ANOTHER_COLOUR = 0.15  # The logarithm of how much brighter or darker one channel has become.
OUT_OF_THE_DARK = 0.7  # Likewise a logarithm: twice as bright.
ANOTHER_SCENE = 0.7  # The share of the patches that change. An arm covers fewer.
STEADY_AFTER = 0.4  # seconds


class PhoneWatcher:
    """Does a `Watcher`'s work, judges the view, and notices when the camera is aimed elsewhere.

    Attributes:
        coach: Says how good the view is.
        dice: Those at rest, in the pixels of the whole frame.
        outline_is_lost: The camera has moved away from the outline that it was last given.
    """

    def __init__(self, reader: Reader, keep: Callable[[Array, Reading], str] | None = None) -> None:
        self._new_watcher = partial(Watcher, reader, keep)
        self._watcher = self._new_watcher()
        self.coach = Coach()
        self.dice: tuple[Die, ...] = ()
        self.outline_is_lost = False
        self._outline_fit = OutlineFit(())
        self._view_is_new = False
        self._colours_at_still: Array | None = None
        self._still_was_dark = False
        self._steady_colours: Array | None = None
        self._steady_since = 0.0

    def look_again(self) -> None:
        """Report a still from the next frame. Any thread may call this."""
        self._watcher.look_again()

    def resume(self) -> None:
        """Go on after frames were missed."""
        self._watcher.resume()
        self.coach = Coach()
        self.dice = ()

    def feed(self, at: float, frame: Array, outline: Outline = ()) -> list[CameraEvent]:
        """As `Watcher.feed`. A still that may show dice for the first time has `new_view` set."""
        if outline != self._outline_fit.outline:
            self._outline_fit = OutlineFit(outline)
            self.outline_is_lost = False
        self.coach.see_frame(at, frame)
        colours = _colours_of(frame)
        is_steady = self._is_steady(at, colours)
        if self._has_come_out_of_the_dark(colours):
            self._start_afresh()
        elif is_steady and self._is_another_scene(colours):
            # A watcher would take it for a hand, and wait a long time for it to go.
            self._start_afresh()
            self.outline_is_lost = bool(outline)
        events = self._watcher.feed(at, frame, outline)
        if any(isinstance(event, Motion) for event in events):
            self.dice = ()
        if not events or not isinstance(events[-1], Still):
            return events
        still = self._judged(events[-1], frame, colours)
        before = [e for e in events[:-1] if not (still.new_view and isinstance(e, Glimpse))]
        return [*before, still]

    def _is_steady(self, at: float, colours: Array) -> bool:
        if self._steady_colours is None or _share_changed(self._steady_colours, colours) > 0.02:
            self._steady_colours = colours
            self._steady_since = at
        return at - self._steady_since >= STEADY_AFTER

    def _has_come_out_of_the_dark(self, colours: Array) -> bool:
        """Whether the whole view has become bright. White dice on black felt do not do that."""
        if self._colours_at_still is None or not self._still_was_dark:
            return False
        return float(np.median(colours - self._colours_at_still)) > OUT_OF_THE_DARK

    def _is_another_scene(self, colours: Array) -> bool:
        if self._colours_at_still is None or self._still_was_dark or self.coach.is_dark:
            return False
        return _share_changed(self._colours_at_still, colours) > ANOTHER_SCENE

    def _start_afresh(self) -> None:
        self._watcher = self._new_watcher()
        self._view_is_new = True
        self._colours_at_still = None
        self.dice = ()

    def _judged(self, still: Still, frame: Array, colours: Array) -> Still:
        outline = self._outline_fit.outline
        left, top = OutlineMask(outline, frame.shape).origin if outline else (0, 0)
        self.dice = tuple(replace(die, x=die.x + left, y=die.y + top) for die in still.dice)
        is_another_scene = self._is_another_scene(colours)
        if outline and not self.coach.is_dark:
            fits = self._outline_fit.still_fits(frame, self.dice) and not is_another_scene
            self.outline_is_lost = self.outline_is_lost or not fits
        has_moved = is_another_scene or self.outline_is_lost or _was_aimed_elsewhere(still, frame)
        if has_moved or self._view_is_new:
            still = replace(still, new_view=True)
        self._view_is_new = False
        self._colours_at_still = colours
        self._still_was_dark = self.coach.is_dark
        self.coach.see_still(still)
        return still


def _colours_of(frame: Array) -> Array:
    """The logarithm of the colour of each patch of the frame."""
    samples = cv2.resize(frame, (8 * PATCHES, 8 * PATCHES), interpolation=cv2.INTER_NEAREST)
    patches = cv2.resize(samples, (PATCHES, PATCHES), interpolation=cv2.INTER_AREA)
    return np.log(patches.astype(np.float32) + 16)


def _share_changed(before: Array, now: Array) -> float:
    change = now - before
    change -= np.median(change)  # The same change everywhere is only a change of light.
    return float((np.abs(change).max(axis=2) > ANOTHER_COLOUR).mean())


def _was_aimed_elsewhere(still: Still, frame: Array) -> bool:
    height, width = frame.shape[:2]
    corners = tuple(Die(1, x, y) for x in (0, width) for y in (0, height))
    pairs = zip(corners, still.carried(corners), strict=True)
    farthest = max(dist((old.x, old.y), (new.x, new.y)) for old, new in pairs)
    return bool(farthest > AIMED_ELSEWHERE * max(height, width))
