"""Turns frames into events: motion, then perhaps a glimpse, then a still."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import cv2

from farkle_pi.events import Die, Event, Glimpse, Motion, Still
from farkle_pi.vision.eye import Eye, new_among
from farkle_pi.vision.intruders import has_intruder, thumbnail
from farkle_pi.vision.motion import Sketch, motion, sketch, unmoved
from farkle_pi.vision.reader import Reader, Reading
from farkle_pi.vision.views import Array
from farkle_pi.vision.window import Outline, Window

# In seconds, from when the tray came to rest
FIRST_LOOK = 0.125
UNSURE_IS_SAID = 0.25
LAST_LOOK = 2.0
HAND_IS_DOUBTED = 1.0
HAND_IS_SCENERY = 10.0

LATER_LOOKS_EVERY = 0.2
GLANCES_EVERY = 0.15
ANCHOR_LASTS = 0.5


class _Frame(NamedTuple):
    at: float
    picture: Array
    sketch: Sketch


@dataclass
class _Rest:
    """A spell of quiet that has no sure still yet."""

    since: float
    next_look: float = 0.0
    readings: list[list[int]] = field(default_factory=list)
    mean: Array | None = None
    reported: bool = False


class Watcher:
    """`keep` stores a still's picture and returns its name."""

    def __init__(self, reader: Reader, keep: Callable[[Array, Reading], str] | None = None) -> None:
        self._eye, self._keep = Eye(reader), keep
        self._window = Window((), (1, 1))
        self._anchor: _Frame | None = None  # the frame with which the quiet began
        self._rest: _Rest | None = None
        self._moving = self._asked = False
        self._dice: tuple[Die, ...] = ()  # of the last still
        self._scenery: Array | None = None  # its thumbnail
        self._spell = _Spell(self._eye)

    def look_again(self) -> None:
        """Report a still from the next frame, come what may. Any thread may ask."""
        self._asked = True

    def feed(self, at: float, frame: Array, outline: Outline = ()) -> list[Event]:
        if (outline, frame.shape) != (self._window.outline, self._window.shape):
            self._window, self._anchor, self._scenery = Window(outline, frame.shape), None, None
        picture = self._window.crop(frame)
        now = _Frame(at, picture, sketch(picture, self._window.small_mask))
        if self._asked:
            self._asked, self._anchor, self._rest = False, now, None
            return self._report(at, picture, self._eye.read(self._window.blanked(picture)))
        if self._anchor is None:
            self._anchor, self._rest, self._spell = now, _Rest(at), _Spell(self._eye)
            return []
        if amount := motion(self._anchor.sketch, now.sketch):
            return self._stirred(now, amount)
        if self._moving:
            self._spell.note(now, 0, self._window, self._dice)
        if self._rest and at - self._rest.since >= FIRST_LOOK and at >= self._rest.next_look:
            return self._look(now, self._anchor, self._rest)
        if not self._rest and at - self._anchor.at > ANCHOR_LASTS:  # so that drift never adds up
            self._anchor = now
        return []

    def _stirred(self, now: _Frame, amount: int) -> list[Event]:
        self._spell.note(now, amount, self._window, self._dice)
        self._anchor, self._rest = now, _Rest(now.at)
        was_moving, self._moving = self._moving, True
        return [] if was_moving else [Motion(now.at)]

    def _look(self, now: _Frame, anchor: _Frame, rest: _Rest) -> list[Event]:
        quiet, picture = now.at - rest.since, self._window.blanked(now.picture)
        # Every other look is at the mean of the frames, which has less noise.
        rest.mean = picture if rest.mean is None else cv2.addWeighted(rest.mean, 0.6, picture, 0.4, 0)
        first = not rest.readings
        reading = self._eye.read(picture) if first else self._eye.glance(rest.mean if len(rest.readings) % 2 else picture)
        if not rest.reported and not all(unmoved(reading.dice, self._window.blanked(anchor.picture), picture)):
            return self._stirred(now, 1)
        rest.readings.append(reading.faces)
        sure = reading.sure and 2 * rest.readings.count(reading.faces) >= len(rest.readings)
        if quiet < HAND_IS_SCENERY and self._hand_in(picture, reading):
            rest.next_look = now.at + LATER_LOOKS_EVERY
            # A resting hand must not hold a throw up for long, but it may hide some of it.
            if quiet < HAND_IS_DOUBTED or rest.reported or not new_among(reading.dice, self._dice):
                return []
            rest.reported = True
            return self._report(now.at, picture, Reading(reading.dice, sure=False), scenery=False)
        if sure or quiet > LAST_LOOK:
            self._rest = None
        elif quiet < UNSURE_IS_SAID:
            return []
        rest.next_look = now.at + LATER_LOOKS_EVERY
        if rest.reported and not sure:
            return []
        rest.reported = True
        return self._report(now.at, picture, Reading(reading.dice, sure))

    def _hand_in(self, picture: Array, reading: Reading) -> bool:
        if self._scenery is None:
            return False
        scale, dice = len(self._scenery) / len(picture), (*self._dice, *reading.dice)
        return has_intruder(self._scenery, thumbnail(picture), dice, scale, self._window.small_mask)

    def _report(self, at: float, picture: Array, reading: Reading, scenery: bool = True) -> list[Event]:
        picture, arrivals = self._window.blanked(picture), new_among(reading.dice, self._dice)
        events: list[Event] = [Glimpse(at)] if self._spell.saw_a_throw and not arrivals else []
        repeat = self._moving and not arrivals and len(reading.dice) == len(self._dice)
        name = self._keep(picture, reading) if self._keep else None
        self._dice, self._moving, self._spell = reading.dice, False, _Spell(self._eye)
        self._scenery = thumbnail(picture) if scenery else self._scenery
        return [*events, Still(at, reading.dice, reading.sure, name, repeat)]


class _Spell:
    """A spell of motion, whose quietest frames are read in case a throw lands and is gathered."""

    def __init__(self, eye: Eye) -> None:
        self.saw_a_throw = False
        self._eye, self._next_glance = eye, 0.0
        self._recent: list[tuple[_Frame, int]] = []

    def note(self, frame: _Frame, amount: int, window: Window, known: tuple[Die, ...]) -> None:
        self._recent = [*self._recent[-2:], (frame, amount)]
        if len(self._recent) < 3 or self.saw_a_throw or frame.at < self._next_glance:
            return
        (before, earlier), (quietest, least), _ = self._recent
        if not earlier >= least < amount:
            return
        self._next_glance = frame.at + GLANCES_EVERY
        picture = window.blanked(quietest.picture)
        seen = [die for die in self._eye.glance(picture).dice if die.sure]
        new = new_among(seen, known)
        lying = unmoved(new, window.blanked(before.picture), picture)
        # Dice that a hand sweeps up keep their faces, and those that it carries do not lie still.
        strange = Counter(die.face for die in seen) - Counter(die.face for die in known)
        self.saw_a_throw = bool(strange) and 2 * sum(lying) > len(new) > 0
