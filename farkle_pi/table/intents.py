"""What a `Command` can ask for. Scripts and menus send the same ones."""

from farkle_pi.events import Die, Intent
from farkle_pi.game.dice import Faces


class Typed(Intent, frozen=True):
    """A throw entered by hand."""

    faces: Faces


class Pick(Intent, frozen=True):
    """Choose this keep, as NEXT would."""

    faces: Faces


class Fix(Intent, frozen=True):
    """The last throw was really this."""

    faces: Faces


class HandOver(Intent, frozen=True):
    """The throw after hot dice was the next player's."""


class EnterPoints(Intent, frozen=True):
    points: int


class GiveUp(Intent, frozen=True):
    pass


class Redo(Intent, frozen=True):
    pass


class Join(Intent, frozen=True):
    name: str


class Leave(Intent, frozen=True):
    name: str


class Rename(Intent, frozen=True):
    name: str
    new_name: str


class Reseat(Intent, frozen=True):
    name: str
    place: int  # from 1


class Adjust(Intent, frozen=True):
    name: str
    points: int


class ChangeRules(Intent, frozen=True):
    values: tuple[tuple[str, object], ...]


class Lying(Intent, frozen=True):
    """These dice are in the tray, and none of them is a throw."""

    dice: tuple[Die, ...]


class Confirm(Intent, frozen=True):
    on: bool


class Chore(Intent, frozen=True):
    """One for the box, not for the referee."""


class NewGame(Chore, frozen=True):
    pass


class Continue(Chore, frozen=True):
    game_id: int


class Pause(Chore, frozen=True):
    pass


class ReadTray(Chore, frozen=True):
    pass


class SaveMinute(Chore, frozen=True):
    pass


class SetVolume(Chore, frozen=True):
    volume: int


class Outline(Chore, frozen=True):
    """Start to mark the tray's corners, or with `whole_view`, read all that the camera sees."""

    whole_view: bool = False
