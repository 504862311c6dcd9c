"""Turns frames into events: motion, then perhaps a glimpse, then a still."""

from collections.abc import Callable
from dataclasses import dataclass, field

import cv2

from farkle_pi.events import Die, Event, Glimpse, Motion, Still
from farkle_pi.vision.glimpses import GlimpseFinder
from farkle_pi.vision.hands import has_hand, thumbnail
from farkle_pi.vision.motion import Sketch, motion, sketch, unmoved
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.outline_mask import Outline, OutlineMask
from farkle_pi.vision.reader import Reader, Reading
from farkle_pi.vision.size_tracker import Eye, new_among

# In seconds, from when the tray came to rest
FIRST_LOOK = 0.125
UNSURE_IS_SAID = 0.25
LAST_LOOK = 2.0
HAND_IS_DOUBTED = 1.0
HAND_IS_SCENERY = 10.0

LATER_LOOKS_EVERY = 0.2
IDLE_FRAMES_EVERY = 0.1  # nothing crosses a tray quicker than this
DICE_LIE_FOR = 0.095
ANCHOR_LASTS = 0.25
ZOOMS = (1, 0.87, 1.08)  # so that a later look is not the same look again


@dataclass
class _Rest:
    """A spell of quiet that has no sure still yet."""

    since: float
    frames: list[tuple[float, Array]]  # from the last that is DICE_LIE_FOR old
    next_look: float = 0.0
    readings: list[list[int]] = field(default_factory=list)
    mean: Array | None = None
    reported: bool = False

    def add(self, at: float, picture: Array) -> None:
        self.frames.append((at, picture))
        while at - self.frames[1][0] >= DICE_LIE_FOR:
            del self.frames[0]


class Watcher:
    """`keep` stores a still's picture and returns its name."""

    def __init__(self, reader: Reader, keep: Callable[[Array, Reading], str] | None = None) -> None:
        self._eye, self._keep = Eye(reader), keep
        self._window = OutlineMask((), (1, 1))
        self._anchor: tuple[float, Sketch] | None = None  # what motion is measured from
        self._spell: GlimpseFinder | None = None
        self._rest: _Rest | None = None
        self._asked, self._last_frame = False, 0.0
        self._dice: tuple[Die, ...] = ()  # of the last still
        self._scenery: Array | None = None  # its thumbnail

    def look_again(self) -> None:
        """Report a still from the next frame, come what may. Any thread may ask."""
        self._asked = True

    def feed(self, at: float, frame: Array, outline: Outline = ()) -> list[Event]:
        if (outline, frame.shape) != (self._window.outline, self._window.shape):
            self._window = OutlineMask(outline, frame.shape)
            self._anchor = self._spell = self._scenery = None
        idle = self._anchor and not (self._spell or self._rest or self._asked)
        if idle and 0 <= at - self._last_frame < IDLE_FRAMES_EVERY:
            return []
        self._last_frame, picture = at, self._window.crop(frame)
        now = sketch(picture, self._window.area)
        if self._asked:
            self._asked, self._anchor, self._rest, self._spell = False, (at, now), None, None
            picture = self._window.blanked(picture)
            return self._report(at, picture, self._eye.read(picture))
        events: list[Event] = []
        amount = motion(self._anchor[1], now, self._window.area) if self._anchor else 0
        if amount and not self._spell:
            self._spell, events = GlimpseFinder(self._eye, self._window, self._dice), [Motion(at)]
        if self._spell:
            self._spell.note(at, picture, amount)
        if amount or not self._anchor:
            self._anchor, self._rest = (at, now), _Rest(at, [(at, picture)])
            return events
        # So that drift never adds up to motion, and nor does a die's last small turn.
        if at - self._anchor[0] > (DICE_LIE_FOR if self._rest else ANCHOR_LASTS):
            self._anchor = (at, now)
        if not (rest := self._rest):
            return []
        rest.add(at, picture)
        due = at - rest.since >= FIRST_LOOK and at >= rest.next_look
        return self._look(at, self._window.blanked(picture), rest) if due else []

    def _read(self, picture: Array, rest: _Rest) -> Reading:
        if rest.mean is None:
            rest.mean = picture
            return self._eye.read(picture)
        # Every other look is at the mean of the frames so far, which has less noise.
        rest.mean = cv2.addWeighted(rest.mean, 0.6, picture, 0.4, 0)
        looks = len(rest.readings)
        return self._eye.glance(rest.mean if looks % 2 else picture, ZOOMS[looks % len(ZOOMS)])

    def _look(self, at: float, picture: Array, rest: _Rest) -> list[Event]:
        quiet, reading = at - rest.since, self._read(picture, rest)
        earlier = self._window.blanked(rest.frames[0][1])
        if not rest.reported and not all(unmoved(reading.dice, earlier, picture)):
            self._rest = _Rest(at - DICE_LIE_FOR, rest.frames)
            return []
        rest.readings.append(reading.faces)
        if quiet < HAND_IS_SCENERY and self._hand_in(picture, reading):
            rest.next_look = at + LATER_LOOKS_EVERY
            # A resting hand must not hold a throw up for long, but it may hide some of it.
            thrown = new_among([die for die in reading.dice if die.sure], self._dice)
            if quiet < HAND_IS_DOUBTED or rest.reported or not thrown:
                return []
            rest.reported = True
            return self._report(at, picture, Reading(reading.dice, sure=False), scenery=False)
        sure = reading.sure and 2 * rest.readings.count(reading.faces) >= len(rest.readings)
        if sure or quiet > LAST_LOOK:
            self._rest = None
        elif quiet < UNSURE_IS_SAID:
            return []
        rest.next_look = at + LATER_LOOKS_EVERY
        if rest.reported and not sure:
            return []
        rest.reported = True
        return self._report(at, picture, Reading(reading.dice, sure))

    def _hand_in(self, picture: Array, reading: Reading) -> bool:
        if self._scenery is None:
            return False
        scale, dice = len(self._scenery) / len(picture), (*self._dice, *reading.dice)
        return has_hand(self._scenery, thumbnail(picture), dice, scale, self._window.area)

    def _report(
        self, at: float, picture: Array, reading: Reading, scenery: bool = True
    ) -> list[Event]:
        spell, arrivals = self._spell, new_among(reading.dice, self._dice)
        events: list[Event] = [Glimpse(at)] if spell and spell.saw_a_throw and not arrivals else []
        repeat = bool(spell) and not arrivals and len(reading.dice) == len(self._dice)
        name = self._keep(picture, reading) if self._keep else None
        self._dice, self._spell = reading.dice, None
        self._scenery = thumbnail(picture) if scenery else self._scenery
        return [*events, Still(at, reading.dice, reading.sure, name, repeat)]
