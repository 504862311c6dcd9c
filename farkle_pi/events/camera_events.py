"""What a camera reports of the table: plain data, each event with its time in seconds."""

from enum import StrEnum
from math import hypot
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from farkle_pi.support.words import _


class Reason(StrEnum):
    """Why a reading is unsure, where a player can do something about it."""

    TOO_LOW = "too_low"
    TOO_FAR = "too_far"
    TOO_DARK = "too_dark"
    BLURRED = "blurred"
    STACKED = "stacked"
    COCKED = "cocked"

    @property
    def advice(self) -> str:
        """What to tell the players."""
        return _ADVICE[self]


_ADVICE = {
    Reason.TOO_LOW: _("Raise the camera"),
    Reason.TOO_FAR: _("Move closer"),
    Reason.TOO_DARK: _("More light"),
    Reason.BLURRED: _("Steady the camera"),
    Reason.STACKED: _("A die is on top of another. Throw it again."),
    Reason.COCKED: _("A die is not lying flat. Throw it again."),
}


class Blindness(StrEnum):
    """Why the table cannot be seen."""

    COVERED = "covered"
    DARK = "dark"
    GLARE = "glare"
    BLURRED = "blurred"
    AWAY = "away"
    BLOCKED = "blocked"
    FROZEN = "frozen"
    NO_PICTURES = "no_pictures"

    @property
    def words(self) -> str:
        """What to tell the players. It fits on the panel's last line."""
        return _CAUSES[self]


_CAUSES = {
    Blindness.COVERED: _("The camera is covered"),
    Blindness.DARK: _("It is too dark to see"),
    Blindness.GLARE: _("It is too bright to see"),
    Blindness.BLURRED: _("The picture is blurred"),
    Blindness.AWAY: _("I have lost the table"),
    Blindness.BLOCKED: _("The tray is blocked"),
    Blindness.FROZEN: _("The picture has frozen"),
    Blindness.NO_PICTURES: _("The camera sends nothing"),
}

LIKELY_FACE = 0.15  # A face with this chance is a rival to the likeliest.


class Die(Struct, frozen=True):
    """A die as it was read. `x` and `y` are the middle of its top, in the unit of `size`."""

    face: int
    x: float
    y: float
    size: float = 16.0
    sure: bool = True
    confidence: float = 1.0
    red: bool = False
    odds: tuple[float, ...] = ()  # of faces 1 to 6, where they are known
    unknown: bool = False  # Its top has no pips, and no lesson names it, so `face` is a guess.
    lean: tuple[float, float] = (0.0, 0.0)  # from the middle of its top to its foot, in sizes

    @property
    def rivals(self) -> tuple[int, ...]:
        """The other faces that an unsure die may well show."""
        others = [face for face in range(1, 7) if face != self.face]
        if self.sure:
            return ()
        if self.unknown or not self.confidence:
            return tuple(others)
        least = LIKELY_FACE * sum(self.odds)
        return tuple(face for face in others if least and self.odds[face - 1] >= least)

    def widths_from(self, other: "Die") -> float:
        """The distance to another die, in die widths."""
        return 2 * hypot(self.x - other.x, self.y - other.y) / (self.size + other.size)


class About(StrEnum):
    """What a doubt is about."""

    UNKNOWN_FACE = "unknown_face"  # a die with an emblem, a numeral or words on top
    UNCLEAR_FACE = "unclear_face"
    HIDDEN_FACE = "hidden_face"  # by a thing, another die or the edge of the picture
    STACKED = "stacked"
    COCKED = "cocked"
    MAYBE_NO_DIE = "maybe_no_die"  # It was counted.
    MAYBE_A_DIE = "maybe_a_die"  # It was not counted.
    WHOLE_PICTURE = "whole_picture"  # It is too dark or too full to count the dice in.


class Doubt(Struct, frozen=True):
    """A die or a place that makes a reading unsure. Its place and size are like a `Die`'s."""

    about: About
    x: float
    y: float
    size: float


class ViewShift(Struct, frozen=True):
    """How the camera's view moved: (x, y) is now at (xx x + xy y + dx, yx x + yy y + dy)."""

    xx: float
    xy: float
    dx: float
    yx: float
    yy: float
    dy: float

    def carry(self, die: Die) -> Die:
        """A die that has not moved on the table, at its place in the new view."""
        x = self.xx * die.x + self.xy * die.y + self.dx
        y = self.yx * die.x + self.yy * die.y + self.dy
        zoom = abs(self.xx * self.yy - self.xy * self.yx) ** 0.5
        return replace(die, x=x, y=y, size=die.size * zoom)


Place: TypeAlias = tuple[float, float]


class Account(Struct, frozen=True):
    """What became of the dice between two stills, as far as the frames showed it.

    Each die is named by its place, in the view of the later still. A die that could not be
    followed is left out.
    """

    lifted: tuple[Place, ...] = ()  # Dice that left this place under a hand.
    knocked: tuple[Place, ...] = ()  # Dice that left this place with no hand near.
    rolled: tuple[Place, ...] = ()  # Dice that came to this place with no hand near.
    placed: tuple[Place, ...] = ()  # Dice that a hand put in this place.
    unmoved: tuple[Place, ...] = ()  # Dice that lay in this place throughout.
    revealed: tuple[Place, ...] = ()  # Dice that came into view here, and were not seen to arrive.
    lost: tuple[Place, ...] = ()  # Dice that rolled in, were last seen here, and cannot be read.


class Still(Struct, frozen=True):
    """The tray came to rest, with these dice in it."""

    at: float
    dice: tuple[Die, ...]
    sure: bool = True  # of every face, and of the count
    picture: str | None = None
    repeat: bool = False  # something moved, but the dice lie as they did
    view_shift: ViewShift | None = None  # How the camera has moved since the still before.
    new_view: bool = False  # The camera has moved so far that the table is not recognised.
    account: Account | None = None
    reason: Reason | None = None  # why it is unsure, if that is known
    hidden: float = 0.0  # the share of the table that is under a hand, or the like
    doubts: tuple[Doubt, ...] = ()  # what makes it unsure, to point at

    def carried(self, earlier_dice: tuple[Die, ...]) -> tuple[Die, ...]:
        """The dice of the still before, at the places where this still would show them."""
        return tuple(map(self.view_shift.carry, earlier_dice)) if self.view_shift else earlier_dice


class Motion(Struct, frozen=True):
    """Something is moving in the tray, or blocks it, until the next still."""

    at: float


class Glimpse(Struct, frozen=True):
    """New dice were seen in passing, but never at rest."""

    at: float


class Blind(Struct, frozen=True):
    """A throw would not be seen, until the next still."""

    at: float
    cause: Blindness


CameraEvent: TypeAlias = Still | Motion | Glimpse | Blind
