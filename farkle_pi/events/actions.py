"""What a `Command` can ask for. Scripts, menus, the page and bots send the same ones."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from farkle_pi.events.camera_events import Die
from farkle_pi.events.events import Action, Button
from farkle_pi.game.dice import Face, Faces
from farkle_pi.game.moves import Strength
from farkle_pi.game.rules import Rules
from farkle_pi.support.faults import FaultCode


class Dice(Action, frozen=True):
    """A throw entered by hand."""

    faces: Faces


class Photo(Action, frozen=True):
    """A throw that was photographed, with its dice as they were read."""

    dice: tuple[Die, ...]
    sure: bool = True  # of every face, and of the count
    picture: str | None = None


class Keep(Action, frozen=True):
    """Choose this keep, as NEXT would."""

    faces: Faces


class Bank(Action, frozen=True):
    """Bank at once, whatever moves in the tray."""


class Determine(Action, frozen=True):
    """The determinator showed this face."""

    face: str


class Give(Action, frozen=True):
    """Give the bank to this one of the players who are tied for it."""

    name: str


class Fix(Action, frozen=True):
    """The last throw was really this."""

    faces: Faces


class OtherReading(Action, frozen=True):
    """What the referee assumed was wrong: take the other reading that it offers."""


class FixDie(Action, frozen=True):
    """One die of the last throw really showed this face. With no face, it was no die."""

    die: int  # Its index among the dice as they were read. One past the last adds a die.
    face: Face | None = None


class HandOver(Action, frozen=True):
    """The throw after hot dice was the next player's."""


class Points(Action, frozen=True):
    """Bank a whole turn that was counted by hand. 0 is a farkle."""

    points: int


class GiveUp(Action, frozen=True):
    """End the turn with no points and no farkle."""


class Redo(Action, frozen=True):
    """Make again the move that was last undone."""


class Join(Action, frozen=True):
    """Add a player or a bot."""

    name: str
    bot: Strength | None = None
    box_throws: bool = False


class Recast(Action, frozen=True):
    """Change who chooses for a seat, and whose dice it uses."""

    name: str
    bot: Strength | None = None
    box_throws: bool = False


class Leave(Action, frozen=True):
    """Remove a player."""

    name: str


class Rename(Action, frozen=True):
    """Give a player another name."""

    name: str
    new_name: str


class Reseat(Action, frozen=True):
    """Move a player to another place in the order of play."""

    name: str
    place: int  # from 1


class Adjust(Action, frozen=True):
    """Add points to a player's score, or take some away."""

    name: str
    points: int


class NewRules(Action, frozen=True):
    """Give some rule keys new values."""

    values: tuple[tuple[str, object], ...]

    @classmethod
    def to(cls, rules: Rules) -> "NewRules":
        """The change that sets every key to its value in `rules`."""
        return cls(tuple(asdict(rules).items()))


class Lying(Action, frozen=True):
    """These dice are in the tray, and none of them is a throw."""

    dice: tuple[Die, ...]


class Confirm(Action, frozen=True):
    """Turn confirm mode on or off. In it, a throw within a turn counts only after ROLL."""

    on: bool


class Tap(Action, frozen=True):
    """One of the box's buttons, pressed from a page. It works the open menu, if there is one."""

    button: Button
    held: bool = False


class GamePress(Action, frozen=True):
    """A button on the page, which is for the game whatever menu is open on the box.

    It was made on a known step, so it is never ignored for being too quick. If it is not allowed
    it changes nothing. Right after a fix, UNDO takes back only the fix.
    """

    button: Button


class Answer(Action, frozen=True):
    """This answer to the referee's question."""

    index: int


class Choose(Action, frozen=True):
    """This item of the open list."""

    index: int


class BoxThrow(Action, frozen=True):
    """The box throws whatever is due: its own dice, or the determinator."""

    piggyback: bool = False


class Hint(Action, frozen=True):
    """Show this advice for the throw on the table."""

    keep: Faces
    bank: bool
    risk: float  # of a farkle, for a player who throws on
    win: float
    exact: bool


class BoxAction(Action, frozen=True):
    """The base of the actions that the box carries out itself, without the referee."""


class NewPlayer(Struct, frozen=True):
    """A player of a new game."""

    name: str
    bot: Strength | None = None
    box_throws: bool = False
    was: str | None = None  # Their name in the last game, so that their phone keeps its seat.


class NewGame(BoxAction, frozen=True):
    """Start a game. Whatever is not given stays as it was in the last one."""

    players: tuple[NewPlayer, ...] | None = None
    rules: tuple[tuple[str, object], ...] = ()  # Rule keys, with their new values.
    roll_off: bool | None = None


class StartWith(BoxAction, frozen=True):
    """Start a game for these players, with the same rules. The first of them throws first."""

    names: tuple[str, ...]


class Continue(BoxAction, frozen=True):
    """Go on with a saved game."""

    game_id: int


class Pause(BoxAction, frozen=True):
    """Ignore the tray until a button is pressed."""


class Resume(BoxAction, frozen=True):
    """Play on after a pause or aiming. It also cancels the marking of an outline."""


class ReadTray(BoxAction, frozen=True):
    """Read the tray now, even if nothing has moved."""


class SaveMinute(BoxAction, frozen=True):
    """Write the last minute of play as a bundle, for a bug report."""


class Prefer(BoxAction, frozen=True):
    """Change a setting."""

    key: Literal["volume", "voice", "hints"]
    value: object


class Say(BoxAction, frozen=True):
    """Announce a note, or a fault if it has a code."""

    text: str
    fault_code: FaultCode | None = None


class SaveRules(BoxAction, frozen=True):
    """Save the game's rules under a name, with any changes that are given. Play is not changed."""

    name: str
    values: tuple[tuple[str, object], ...] = ()


class Solve(BoxAction, frozen=True):
    """Solve the game's rules, so that hints become exact."""


class Invite(BoxAction, frozen=True):
    """Show a code that pairs a phone."""

    watch_only: bool = False


class Paired(BoxAction, frozen=True):
    """A phone has used the pairing code."""


class ForgetPhones(BoxAction, frozen=True):
    """Unpair every phone."""


class Hotspot(BoxAction, frozen=True):
    """Start the box's own Wi-Fi and show how to join it, or go back to the home network."""

    on: bool


class HotspotSwitched(BoxAction, frozen=True):
    """The hotspot has started or stopped, unless `failure` says why it has not."""

    on: bool
    failure: str = ""


class Aim(BoxAction, frozen=True):
    """Show the camera's view on the panel."""


class ChooseCamera(BoxAction, frozen=True):
    """Use the camera that has this name among those on offer."""

    name: str


class NewView(BoxAction, frozen=True):
    """The camera was replaced, turned or moved, so the dice that it sees next are no throw."""

    lost_outline: tuple[tuple[int, int], ...] = ()  # It no longer fits, and is to be dropped.


class ShutDown(BoxAction, frozen=True):
    """Switch the Pi off, or end the program on a laptop."""


class Outline(BoxAction, frozen=True):
    """Set the tray's outline. With no corners the whole view is read, and None starts marking."""

    corners: tuple[tuple[int, int], ...] | None = None
