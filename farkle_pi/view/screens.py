"""The kinds of screen, as plain data that the panel, the voice and the page each render."""

from collections.abc import Callable
from typing import TypeAlias, TypeVar, cast

from msgspec import Struct
from msgspec.structs import astuple

from farkle_pi.game.dice import Face, Faces, is_red, pips
from farkle_pi.support.words import _


def rows_a_page(note: str) -> int:
    """How many scores the small panel shows at once. A note takes the last row."""
    return 2 if note else 3


class _Screen(Struct, frozen=True, tag_field="screen"):
    pass


class ShownDie(Struct, frozen=True):
    """A die as it is drawn. A kept die is highlighted, and an unsure one has a question mark."""

    face: int
    kept: bool = False
    unsure: bool = False
    red: bool = False

    @classmethod
    def of(cls, face: Face, kept: bool = False, unsure: bool = False) -> "ShownDie":
        """The die that shows this face, which may be a red one."""
        return cls(pips(face), kept, unsure, is_red(face))


class Turn(_Screen, frozen=True, tag="turn"):
    """A throw, with the highlighted keep and what it is worth."""

    player: str
    total: int
    dice: tuple[ShownDie, ...]
    bank: int | None  # what BANK would give
    keep: int = 0  # the points of the highlighted dice
    to_throw: int = 0
    note: str = ""
    to_lead: int = 0  # in the last round, the least bank that takes the lead
    hinting: bool = False  # the note is a hint
    advised: bool = False  # the highlighted keep is the one that the hint advises
    must_throw: bool = False  # the highlighted keep cannot be banked
    aside: Faces = ()  # the dice that were kept earlier in the turn
    rule: str = ""  # what a house rule asks or allows now
    called: str = ""  # its name, such as "Straight"

    @property
    def bank_label(self) -> str:
        """The word beside the turn's points. It names the button only if that can bank them."""
        return _("TURN") if self.must_throw else "BANK"


class Scores(_Screen, frozen=True, tag="scores"):
    """The scores between turns. A small panel shows them one page at a time."""

    scores: tuple[tuple[str, int], ...]
    mover: str | None  # or the winner
    page: int = 0
    note: str = ""


class PicturedDie(Struct, frozen=True):
    """One die in a throw's picture, by the picture's name and the die's place in its pixels."""

    picture: str
    x: float
    y: float
    size: float


class Listing(_Screen, frozen=True, tag="listing"):
    """A menu or a question: a list in which the item at `index` is highlighted."""

    title: str
    items: tuple[str, ...]
    index: int
    asking: bool = False
    report: bool = False  # it is only to be read
    dice: tuple[ShownDie, ...] = ()  # what the title or the highlighted item is about
    details: tuple[str, ...] = ()  # if there are any, each item's present value
    about: PicturedDie | None = None  # the die that a question asks about

    @property
    def detail(self) -> str:
        """The present value of the highlighted item, or "" if it has none."""
        return self.details[self.index] if self.details else ""


class Banner(_Screen, frozen=True, tag="banner"):
    """A message that fills the screen. With `alarm`, the headline stands out."""

    headline: str
    text: str
    dice: tuple[ShownDie, ...] = ()
    alarm: bool = False


class Pairing(_Screen, frozen=True, tag="pairing"):
    """The page's address and a PIN, also as a QR code, to let one phone in."""

    address: str
    pin: str


class WifiCode(_Screen, frozen=True, tag="wifi"):
    """The name and password of the box's own Wi-Fi, also as a QR code, for a phone to join."""

    network: str
    password: str


class Aiming(_Screen, frozen=True, tag="aiming"):
    """The camera's own view."""


Screen: TypeAlias = Turn | Scores | Listing | Banner | Pairing | WifiCode | Aiming

NO_PICTURE_YET = Banner(_("AIM"), _("No picture yet. Any button goes back."))


Shown = TypeVar("Shown")


def reworded(shown: Shown, say: Callable[[str], str]) -> Shown:
    """A screen, or a part of one, with `say` applied to all of its text."""
    if isinstance(shown, str):
        return cast(Shown, say(shown))
    if isinstance(shown, tuple):
        return cast(Shown, tuple(reworded(part, say) for part in shown))
    if isinstance(shown, Struct):
        return cast(Shown, type(shown)(*reworded(astuple(shown), say)))
    return shown
