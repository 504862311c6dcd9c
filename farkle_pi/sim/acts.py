"""What simulated people do, as an onlooker would see it. Lengths are millimetres."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import hypot, tau
from random import Random
from typing import TypeAlias

from farkle_pi.events.button import Button
from farkle_pi.events.camera_events import Die, Glimpse, Motion, Still
from farkle_pi.events.events import Event, Press
from farkle_pi.game.dice import Face, face_with, is_red, pips

TRAY, DIE = 200.0, 16.0
MOVING = 0.8  # seconds that a throw or a hand keeps the tray busy
JITTER = 0.3  # of a camera's measure of a die's place


@dataclass(frozen=True)
class Cube:
    """One real die in the simulated tray."""

    face: int
    x: float
    y: float
    yaw: float = 0.0
    red: bool = False
    owner: int = 0  # whose set it is from
    tip: float = 0.0  # radians from lying flat
    height: float = 0.0  # of its middle, above where it would be on the table

    @property
    def shows(self) -> Face:
        """The face on top, with its colour."""
        return face_with(self.face, self.red)


@dataclass(frozen=True)
class Lay:
    """After some motion, the tray holds these dice. They stay so for `pause` seconds."""

    dice: tuple[Cube, ...]
    pause: float
    thrown: bool = False
    seen: bool = True  # whether they lay still for long enough to be read
    glimpsed: bool = False
    guesses: Mapping[Cube, int] = field(default_factory=dict)  # dice that the reader doubts
    second_look: bool = False  # nothing moved
    flight: tuple[tuple[Cube, ...], ...] = ()  # the dice at each frame of a throw, if known
    released_at: tuple[float, float] | None = None  # where the hand let go of them


@dataclass(frozen=True)
class Push:
    """A press of a button, and the seconds until the next act. A stray one is not `meant`."""

    button: Button
    pause: float
    meant: bool = True


Act: TypeAlias = Lay | Push


def clear_of(x: float, y: float, dice: list[Cube]) -> bool:
    """Whether a die at this place would be inside the tray, and touch none of `dice`."""
    inside = all(DIE * 0.85 < along < TRAY - DIE * 0.85 for along in (x, y))
    return inside and all(hypot(x - die.x, y - die.y) > DIE * 1.42 for die in dice)


def dropped(
    rng: Random, face: Face, dice: list[Cube], near: Cube | None = None, reach: float = 0
) -> Cube:
    """A die on a free spot: anywhere, or within `reach` of another's place."""
    for attempt in range(10_000):
        x, y = rng.uniform(0, TRAY), rng.uniform(0, TRAY)
        close = not near or attempt > 2000 or DIE / 2 < hypot(x - near.x, y - near.y) < reach
        if close and clear_of(x, y, dice):
            return Cube(pips(face), x, y, rng.uniform(0, tau), is_red(face))
    raise ValueError("the tray is full")


def as_events(rng: Random, act: Act, now: float) -> Iterator[Event]:
    """What a camera and the buttons would report of an act that starts at `now`."""
    if isinstance(act, Push):
        yield Press(now, act.button)
        return
    if not act.second_look:
        yield Motion(now)
    if act.glimpsed:
        yield Glimpse(now + MOVING)
    if act.seen:
        dice = tuple(
            Die(
                act.guesses.get(c, c.face),
                rng.gauss(c.x, JITTER),
                rng.gauss(c.y, JITTER),
                sure=c not in act.guesses,
                red=c.red,
            )
            for c in act.dice
        )
        yield Still(now + MOVING, dice, sure=not act.guesses)


def seconds_of(act: Act) -> float:
    """How long an act takes, with the pause after it."""
    return act.pause + MOVING if isinstance(act, Lay) else act.pause
