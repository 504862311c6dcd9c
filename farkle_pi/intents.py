"""What a `Command` can ask for. Scripts, menus, the page and bots send the same ones."""

from typing import Literal

from msgspec.structs import asdict

from farkle_pi.events import Button, Die, Intent
from farkle_pi.game.dice import Faces
from farkle_pi.game.moves import Strength
from farkle_pi.game.rules import Rules


class Typed(Intent, frozen=True):
    """A throw entered by hand."""

    faces: Faces


class Pick(Intent, frozen=True):
    """Choose this keep, as NEXT would."""

    faces: Faces


class Bank(Intent, frozen=True):
    """Bank at once, whatever moves in the tray."""


class Determine(Intent, frozen=True):
    face: str


class Give(Intent, frozen=True):
    name: str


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
    bot: Strength | None = None
    box_throws: bool = False


class Recast(Intent, frozen=True):
    name: str
    bot: Strength | None = None
    box_throws: bool = False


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

    @classmethod
    def to(cls, rules: Rules) -> "ChangeRules":
        return cls(tuple(asdict(rules).items()))


class Lying(Intent, frozen=True):
    """These dice are in the tray, and none of them is a throw."""

    dice: tuple[Die, ...]


class Confirm(Intent, frozen=True):
    on: bool


class Tap(Intent, frozen=True):
    """A button on the page."""

    button: Button
    held: bool = False


class Choose(Intent, frozen=True):
    """This item of the open list."""

    index: int


class BoxThrow(Intent, frozen=True):
    """The box throws whatever is due: its own dice, or the determinator."""

    piggyback: bool = False


class Hint(Intent, frozen=True):
    keep: Faces
    bank: bool
    risk: float  # of a farkle, for a player who throws on
    win: float
    exact: bool


class BoxCommand(Intent, frozen=True):
    """One for the box, not for the referee."""


class NewGame(BoxCommand, frozen=True):
    pass


class Continue(BoxCommand, frozen=True):
    game_id: int


class Pause(BoxCommand, frozen=True):
    pass


class ReadTray(BoxCommand, frozen=True):
    pass


class SaveMinute(BoxCommand, frozen=True):
    pass


class Prefer(BoxCommand, frozen=True):
    """Change a setting."""

    key: Literal["volume", "voice", "hints"]
    value: object


class Say(BoxCommand, frozen=True):
    text: str
    fault: str = ""  # its headline, if it is one


class SaveRules(BoxCommand, frozen=True):
    name: str


class Solve(BoxCommand, frozen=True):
    pass


class AnswerBackup(BoxCommand, frozen=True):
    restore: bool


class Invite(BoxCommand, frozen=True):
    watch_only: bool = False


class Paired(BoxCommand, frozen=True):
    pass


class ForgetPhones(BoxCommand, frozen=True):
    pass


class Aim(BoxCommand, frozen=True):
    pass


class ShutDown(BoxCommand, frozen=True):
    pass


class Outline(BoxCommand, frozen=True):
    """Set the tray's corners, or with None, start to mark them. With none, all is read."""

    corners: tuple[tuple[int, int], ...] | None = None
