"""Turns frames into events: motion, then perhaps a glimpse, then a still."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from math import inf
from typing import NamedTuple

import cv2

from farkle_pi.events.camera_events import CameraEvent, Die, Glimpse, Motion, Still
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.reader import Reader, Reading
from farkle_pi.watching.dice_tracker import DiceTracker
from farkle_pi.watching.glimpses import GlimpseFinder
from farkle_pi.watching.last_still import Comparison, LastStill
from farkle_pi.watching.motion import Likeness, SmallFrame, movement, small_frame, unmoved
from farkle_pi.watching.outline_mask import Outline, OutlineMask
from farkle_pi.watching.size_tracker import SizeTracker, new_among
from farkle_pi.watching.view_shift import UNMOVED, largest_move, scaled

# Seconds from when the tray came to rest
QUICK_LOOK = 0.06  # This is one frame. Only a sure reading of dice that lie quite still counts.
FIRST_LOOK = 0.125
UNSURE_IS_SAID = 0.25
LAST_LOOK = 2.0
HAND_IS_DOUBTED = 1.0
HAND_IS_SCENERY = 10.0

LATER_LOOKS_EVERY = 0.2
IDLE_FRAMES_EVERY = 0.1  # Nothing crosses a tray quicker than this.
DICE_LIE_FOR = 0.095
ANCHOR_LASTS = 0.25
FASTEST_VIEW = 60.0  # Small pixels a second. A camera that moves faster blurs the pips.
ZOOMS = (1, 0.87, 1.08)  # These keep a later look from being the same look again.

LYING = Likeness(0.9, 1.6)
LYING_QUITE_STILL = Likeness(0.97, 0.6)


class _Frame(NamedTuple):
    """A frame that is cropped to the outline, with its time and its small copy."""

    at: float
    picture: Array
    small: SmallFrame


@dataclass
class _Rest:
    """A period of quiet that has no sure still yet."""

    since: float
    frames: list[_Frame]  # These go back to the last one that is DICE_LIE_FOR old.
    next_look: float = 0.0
    readings: list[list[int]] = field(default_factory=list)
    mean: Array | None = None
    dice_seen: tuple[Die, ...] = ()  # At the last look.
    reported: bool = False

    def add(self, frame: _Frame) -> None:
        self.frames.append(frame)
        while frame.at - self.frames[1].at >= DICE_LIE_FOR:
            del self.frames[0]


class Watcher:
    """Watches one camera's frames.

    Args:
        keep: Stores a still's picture, and returns its name.
    """

    def __init__(self, reader: Reader, keep: Callable[[Array, Reading], str] | None = None) -> None:
        self._size_tracker = SizeTracker(reader)
        self._keep = keep
        self._mask = OutlineMask((), (1, 1))
        self._anchor: _Frame | None = None  # Motion is measured from this frame.
        self._glimpses: GlimpseFinder | None = None  # There is one from motion until its still.
        self._tracker: DiceTracker | None = None  # The same goes for this.
        self._rest: _Rest | None = None
        self._last_still: LastStill | None = None
        self._last_frame_at = 0.0
        self._motion_began_at = 0.0
        self._still_is_asked_for = False

    def look_again(self) -> None:
        """Report a still from the next frame, whatever moves. Any thread may call this."""
        self._still_is_asked_for = True

    def resume(self) -> None:
        """Go on after frames were missed: wait for rest, and then report a still in any case."""
        self._anchor = self._rest = self._glimpses = None

    def feed(self, at: float, frame: Array, outline: Outline = ()) -> list[CameraEvent]:
        """Take the next frame, with its time in seconds, and return the events that it brings."""
        if (outline, frame.shape) != (self._mask.outline, self._mask.shape):
            self._mask = OutlineMask(outline, frame.shape)
            self._anchor = self._glimpses = self._last_still = None
        idle = self._anchor and not (self._glimpses or self._rest or self._still_is_asked_for)
        if idle and 0 <= at - self._last_frame_at < IDLE_FRAMES_EVERY:
            return []
        self._last_frame_at = at
        picture = self._mask.crop(frame)
        now = _Frame(at, picture, small_frame(picture, self._mask.area))
        if self._still_is_asked_for:
            return self._still_at_once(now)
        if not self._anchor:
            self._anchor, self._rest = now, _Rest(at, [now])
            return []
        before = self._anchor
        moved_pixels = self._measure_motion(before, now)
        events: list[CameraEvent] = []
        if moved_pixels and not self._glimpses:
            known = self._last_still.dice if self._last_still else ()
            self._glimpses = GlimpseFinder(self._size_tracker, self._mask, known)
            self._tracker = DiceTracker(before.picture)
            self._motion_began_at = at
            events.append(Motion(at))
        if self._glimpses:
            self._glimpses.add(at, picture, moved_pixels)
        if moved_pixels and self._tracker:
            self._tracker.add(at, picture)
        if moved_pixels:
            self._rest = _Rest(at, [now])
        elif self._rest:
            self._rest.add(now)
            if at - self._rest.since >= QUICK_LOOK and at >= self._rest.next_look:
                events += self._look(now, self._rest)
        return events

    def _measure_motion(self, anchor: _Frame, now: _Frame) -> int:
        """How many small pixels have moved on the table. The anchor moves on when that is due."""
        pixels, view_shift = movement(anchor.small, now.small, self._mask.area)
        age = now.at - anchor.at
        view_moved = view_shift is not UNMOVED
        # So slow drift never adds up to motion, and nor does a die's last small turn.
        anchor_is_old = age > (DICE_LIE_FOR if self._rest else ANCHOR_LASTS)
        if pixels or view_moved or anchor_is_old:
            self._anchor = now
            if self._last_still and not pixels and not self._glimpses:
                self._last_still.follow(now.small)
        blurred = (
            view_moved and largest_move(view_shift, now.small.detail.shape) > FASTEST_VIEW * age
        )
        return max(pixels, 1) if blurred and self._rest else pixels

    def _still_at_once(self, now: _Frame) -> list[CameraEvent]:
        self._still_is_asked_for = False
        self._anchor, self._rest, self._glimpses = now, None, None
        reading = self._size_tracker.read(self._mask.blanked(now.picture))
        return self._report(now, reading, self._compare(now, reading))

    def _look(self, now: _Frame, rest: _Rest) -> list[CameraEvent]:
        quiet = now.at - rest.since
        if quiet < FIRST_LOOK:
            return self._quick_look(now, rest)
        reading = self._read(now, rest)
        if not rest.reported and not self._dice_lie(reading, rest.frames[0], now, LYING):
            self._rest = _Rest(now.at - DICE_LIE_FOR, rest.frames, next_look=now.at + 0.03)
            return []
        rest.readings.append(reading.faces)
        rest.dice_seen = reading.dice
        comparison = self._compare(now, reading)
        if quiet < HAND_IS_SCENERY and self._shows_a_hand(now, reading, comparison):
            return self._look_past_a_hand(now, rest, reading, comparison)
        sure = reading.sure and 2 * rest.readings.count(reading.faces) >= len(rest.readings)
        if sure or quiet > LAST_LOOK:
            self._rest = None
        elif quiet < UNSURE_IS_SAID:
            return []
        rest.next_look = now.at + LATER_LOOKS_EVERY
        if rest.reported and not sure:
            return []
        rest.reported = True
        return self._report(now, replace(reading, sure=sure), comparison)

    def _quick_look(self, now: _Frame, rest: _Rest) -> list[CameraEvent]:
        rest.next_look = rest.since + FIRST_LOOK
        reading = self._size_tracker.read(self._mask.blanked(now.picture))
        if not (reading.sure and self._last_still):
            return []
        if not self._dice_lie(reading, rest.frames[0], now, LYING_QUITE_STILL):
            return []
        comparison = self._compare(now, reading)
        if comparison.new_view or self._shows_a_hand(now, reading, comparison):
            return []
        self._rest = None
        return self._report(now, reading, comparison)

    def _look_past_a_hand(
        self, now: _Frame, rest: _Rest, reading: Reading, comparison: Comparison
    ) -> list[CameraEvent]:
        """A resting hand must not hold a throw up for long, but it may hide some of it."""
        rest.next_look = now.at + LATER_LOOKS_EVERY
        thrown = new_among([die for die in reading.dice if die.sure], comparison.known_dice)
        if now.at - rest.since < HAND_IS_DOUBTED or rest.reported or not thrown:
            return []
        rest.reported = True
        return self._report(now, replace(reading, sure=False), comparison, with_a_hand=True)

    def _read(self, now: _Frame, rest: _Rest) -> Reading:
        picture = self._mask.blanked(now.picture)
        if rest.mean is None:
            rest.mean = picture
            return self._size_tracker.read(picture)
        # Every other look is at the mean of the frames so far, which has less noise. But the mean
        # of a drifting view shows each pip twice.
        if all(unmoved(rest.dice_seen, rest.mean, picture, LYING_QUITE_STILL, allow_shake=False)):
            rest.mean = cv2.addWeighted(rest.mean, 0.6, picture, 0.4, 0)
        else:
            rest.mean = picture
        looks = len(rest.readings)
        zoom = ZOOMS[looks % len(ZOOMS)]
        return self._size_tracker.glance(rest.mean if looks % 2 else picture, zoom)

    def _dice_lie(self, reading: Reading, earlier: _Frame, now: _Frame, likeness: Likeness) -> bool:
        shift = movement(earlier.small, now.small, self._mask.area).view_shift
        shift = scaled(shift, len(now.picture) / len(now.small.detail))
        before, after = self._mask.blanked(earlier.picture), self._mask.blanked(now.picture)
        return all(unmoved(reading.dice, before, after, likeness, shift))

    def _compare(self, now: _Frame, reading: Reading) -> Comparison:
        if not self._last_still:
            return Comparison(UNMOVED, (), new_view=False)
        rest_began_at = self._rest.since if self._rest else now.at
        seconds_moved = rest_began_at - self._motion_began_at if self._glimpses else inf
        return self._last_still.compare(now.small, reading.dice, seconds_moved)

    def _shows_a_hand(self, now: _Frame, reading: Reading, comparison: Comparison) -> bool:
        if not self._last_still:
            return False
        picture = self._mask.blanked(now.picture)
        return self._last_still.shows_a_hand(picture, reading.dice, comparison)

    def _report(
        self, now: _Frame, reading: Reading, comparison: Comparison, with_a_hand: bool = False
    ) -> list[CameraEvent]:
        picture, glimpses = self._mask.blanked(now.picture), self._glimpses
        arrivals = new_among(reading.dice, comparison.known_dice)
        if comparison.new_view and reading.faces == [die.face for die in comparison.known_dice]:
            arrivals = []
        as_before = not arrivals and len(reading.dice) == len(comparison.known_dice)
        account = None
        if glimpses and self._tracker and not comparison.new_view:
            account = self._tracker.account(now.picture, comparison.known_dice, reading.dice)
        still = Still(
            now.at,
            reading.dice,
            reading.sure,
            picture=self._keep(picture, reading) if self._keep else None,
            repeat=bool(glimpses) and as_before,
            view_shift=comparison.for_still,
            new_view=comparison.new_view,
            account=account,
            reason=reading.reason,
        )
        missed_a_throw = glimpses and glimpses.saw_a_throw and not arrivals
        before = self._last_still
        self._last_still = LastStill(reading.dice, picture, now.small, self._mask.area)
        if with_a_hand and before:
            scenery = before.scenery_after(comparison.view_shift, self._last_still.scenery)
            self._last_still.scenery = scenery
        self._glimpses = self._tracker = None
        return [Glimpse(now.at), still] if missed_a_throw else [still]
