"""Every action, each declared once: its order, its script line, and who may ask for it.

A `MoveAction` needs nothing more. The referee carries out the other actions of play, in
`referee/apply_action.py`, and `table/box_actions.py` carries out each `BoxAction`.
"""

from collections.abc import Iterator
from typing import Any, ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import asdict, astuple

from farkle_pi.events import forms
from farkle_pi.events.action import Action, Asker
from farkle_pi.events.button import Button
from farkle_pi.events.camera_events import Die
from farkle_pi.game import moves
from farkle_pi.game.dice import Face, Faces
from farkle_pi.game.game import Game
from farkle_pi.game.moves import Strength
from farkle_pi.game.rules import Rules, extended
from farkle_pi.support.faults import FaultCode


def declared(base: type[Action] = Action) -> Iterator[type[Action]]:
    """Every action that has this base."""
    for kind in base.__subclasses__():
        yield from declared(kind) if kind.__subclasses__() else [kind]


# Dice, keeps and presses


class Play(Action, frozen=True):
    """The base of what is asked for on a certain throw or screen."""

    asker = Asker.TABLE
    needs_step = True


class Dice(Play, frozen=True, tag="dice"):
    """A throw entered by hand."""

    line = forms.FACES

    faces: Faces


class Photo(Action, frozen=True, tag="photo"):
    """A throw that was photographed, with its dice as they were read."""

    line = forms.PHOTO
    in_a_question = True

    dice: tuple[Die, ...]
    sure: bool = True  # of every face, and of the count
    picture: str | None = None


class Keep(Play, frozen=True, tag="keep"):
    """Choose this keep, as NEXT would."""

    asker = Asker.MOVER
    line = forms.FACES
    in_a_bots_turn = False

    faces: Faces


class Bank(Action, frozen=True, tag="bank"):
    """Bank at once, whatever moves in the tray."""

    line = forms.NOTHING


class BoxThrow(Play, frozen=True, tag="throw"):
    """The box throws whatever is due: its own dice, or the determinator."""

    asker = Asker.MOVER
    in_a_question = True
    in_a_bots_turn = False

    piggyback: bool = False


class Fix(Play, frozen=True, tag="fix"):
    """The last throw was really this. Listed in the order of its dice, it names the wrong one."""

    line = forms.FACES

    faces: Faces


class FixDie(Play, frozen=True, tag="fix die"):
    """One die of the last throw really showed this face. With no face, it was no die."""

    line = forms.DIE_AND_FACE

    die: int  # Its index among the dice as they were read. One past the last adds a die.
    face: Face | None = None


class OtherReading(Play, frozen=True, tag="other reading"):
    """What the referee assumed was wrong: take the other reading that it offers."""

    line = forms.NOTHING.after("other")


class HandOver(Play, frozen=True, tag="hand over"):
    """The throw after hot dice was the next player's."""

    line = forms.NOTHING


class Redo(Play, frozen=True, tag="redo"):
    """Make again the move that was last undone."""

    line = forms.NOTHING


class GamePress(Play, frozen=True, tag="press"):
    """A button on the page, which is for the game whatever menu is open on the box."""

    asker = Asker.MOVER
    line = forms.BUTTON.after("tap")
    in_a_question = True

    button: Button


class Tap(Play, frozen=True, tag="tap"):
    """One of the box's buttons, pressed from a page. It works the open menu, if there is one."""

    asker = Asker.MOVER
    in_a_question = True

    button: Button
    held: bool = False


class Answer(Play, frozen=True, tag="answer"):
    """This answer to the referee's question."""

    asker = Asker.MOVER
    line = forms.INDEX
    in_a_question = True

    index: int


class Choose(Play, frozen=True, tag="choose"):
    """This item of the open list."""

    asker = Asker.MOVER
    in_a_question = True

    index: int


class Lying(Action, frozen=True, tag="lying"):
    """These dice are in the tray, and none of them is a throw."""

    line = forms.DICE

    dice: tuple[Die, ...]


class Confirm(Action, frozen=True, tag="confirm"):
    """Turn confirm mode on or off. In it, a throw within a turn counts only after ROLL."""

    asker = Asker.TABLE
    line = forms.ON_OR_OFF

    on: bool


class Hint(Struct, frozen=True):
    """Advice for the throw on the table."""

    keep: Faces
    bank: bool
    risk: float  # of a farkle, for a player who throws on
    win: float
    exact: bool


class ShowHint(Action, frozen=True):
    """Show this advice until the game moves on."""

    hint: Hint


# Actions that are one move of the game


class MoveAction(Action, frozen=True):
    """The base of the actions that are one move, which has the same fields."""

    makes: ClassVar[type[Any]]

    def move(self, game: Game) -> moves.Move:
        """The move that this is in `game`.

        Raises:
            FarkleError: It makes no sense in that game.
        """
        move: moves.Move = self.makes(*self._fields_of_move(game))
        return move

    def _fields_of_move(self, game: Game) -> tuple[object, ...]:
        return astuple(self)

    @classmethod
    def _of(cls, move: Any, before: Game) -> Self:
        return cls(*astuple(move))

    @staticmethod
    def making(move: moves.Move, before: Game) -> "MoveAction":
        """The action that is this move in the game `before`."""
        kinds = (kind for kind in declared(MoveAction) if issubclass(kind, MoveAction))
        return next(kind for kind in kinds if kind.makes is type(move))._of(move, before)


class AboutPlayer(MoveAction, frozen=True):
    """The base of the moves for one player, whom the move knows by their seat."""

    asker = Asker.TABLE

    name: str

    def _fields_of_move(self, game: Game) -> tuple[object, ...]:
        return game.seat_named(self.name).id, *astuple(self)[1:]

    @classmethod
    def _of(cls, move: Any, before: Game) -> Self:
        return cls(before.position.seat(move.seat).name, *astuple(move)[1:])


class Points(MoveAction, frozen=True, tag="points"):
    """Bank a whole turn that was counted by hand. 0 is a farkle."""

    makes = moves.Points
    asker = Asker.MOVER  # but only in a game with no dice
    line = forms.NUMBER
    needs_step = True
    in_a_bots_turn = False

    points: int


class GiveUp(MoveAction, frozen=True, tag="give up"):
    """End the turn with no points and no farkle."""

    makes = moves.GiveUp
    asker = Asker.TABLE
    line = forms.NOTHING
    needs_step = True
    in_a_bots_turn = False


class Determine(MoveAction, frozen=True, tag="determinator"):
    """The determinator showed this face."""

    makes = moves.Determine
    line = forms.WORDS

    face: str


class Give(AboutPlayer, frozen=True, tag="give"):
    """Give the bank to this one of the players who are tied for it."""

    makes = moves.Give
    asker = Asker.BOX
    line = forms.NAME


class Join(MoveAction, frozen=True, tag="add"):
    """Add a player or a bot."""

    makes = moves.Join
    asker = Asker.TABLE
    line = forms.NEWCOMER

    name: str
    bot: Strength | None = None
    box_throws: bool = False
    start: int = 0  # their score


class Recast(AboutPlayer, frozen=True, tag="make"):
    """Change who chooses for a seat, and whose dice it uses."""

    makes = moves.Recast
    line = forms.PLAYER

    bot: Strength | None = None
    box_throws: bool = False


class Leave(AboutPlayer, frozen=True, tag="remove"):
    """Remove a player."""

    makes = moves.Leave
    asker = Asker.SEAT
    line = forms.NAME


class Away(AboutPlayer, frozen=True, tag="away"):
    """Pass a player over until they are back."""

    makes = moves.Away
    asker = Asker.SEAT
    line = forms.NAME


class Back(AboutPlayer, frozen=True, tag="back"):
    """A player who was away plays again."""

    makes = moves.Back
    asker = Asker.SEAT
    line = forms.NAME


class Rename(AboutPlayer, frozen=True, tag="rename"):
    """Give a player another name."""

    makes = moves.Rename
    line = forms.TWO_NAMES

    new_name: str


class Reseat(AboutPlayer, frozen=True, tag="seat"):
    """Move a player to another place in the order of play."""

    makes = moves.Reseat
    line = forms.NAME_AND_NUMBER

    place: int  # from 1, where the saved move counts from 0

    def _fields_of_move(self, game: Game) -> tuple[object, ...]:
        return game.seat_named(self.name).id, self.place - 1

    @classmethod
    def _of(cls, move: moves.Reseat, before: Game) -> Self:
        return cls(before.position.seat(move.seat).name, move.place + 1)


class Adjust(AboutPlayer, frozen=True, tag="adjust"):
    """Add points to a player's score, or take some away."""

    makes = moves.Adjust
    line = forms.NAME_AND_NUMBER

    points: int


class Correct(MoveAction, frozen=True, tag="correct"):
    """The turn with this number on the score sheet is now worth this much."""

    makes = moves.Correct
    asker = Asker.TABLE
    line = forms.TWO_NUMBERS

    turn: int
    points: int


class LastRound(MoveAction, frozen=True, tag="last round"):
    """End the game once everybody has had as many turns."""

    makes = moves.LastRound
    asker = Asker.TABLE
    line = forms.NOTHING


class NewRules(MoveAction, frozen=True, tag="rules"):
    """Give some rule keys new values."""

    makes = moves.NewRules
    asker = Asker.TABLE
    line = forms.VALUES.after("set")

    values: tuple[tuple[str, object], ...]

    @classmethod
    def to(cls, rules: Rules) -> Self:
        """The change that sets every key to its value in `rules`."""
        return cls(tuple(asdict(rules).items()))

    def _fields_of_move(self, game: Game) -> tuple[object, ...]:
        return (extended(game.rules, dict(self.values)),)

    @classmethod
    def _of(cls, move: moves.NewRules, before: Game) -> Self:
        return cls.to(move.rules)


# Actions for the box


class BoxAction(Action, frozen=True):
    """The base of the actions that the box carries out itself, without the referee."""

    in_a_question = True


class NewPlayer(Struct, frozen=True):
    """A player of a new game."""

    name: str
    bot: Strength | None = None
    box_throws: bool = False
    start: int = 0  # a head start
    was: int | str | None = None  # Their seat or name in the last game, for their phone.


class NewGame(BoxAction, frozen=True, tag="new game"):
    """Start a game. Whatever is not given stays as it was in the last one."""

    asker = Asker.TABLE

    players: tuple[NewPlayer, ...] | None = None
    rules: tuple[tuple[str, object], ...] = ()  # Rule keys, with their new values.
    roll_off: bool | None = None


class StartWith(BoxAction, frozen=True):
    """Start a game for these players, with the same rules. The first of them throws first."""

    names: tuple[str, ...]


class Continue(BoxAction, frozen=True, tag="continue"):
    """Go on with a saved game."""

    asker = Asker.TABLE

    game_id: int


class Pause(BoxAction, frozen=True, tag="pause"):
    """Ignore the tray until a button is pressed."""

    asker = Asker.TABLE


class Resume(BoxAction, frozen=True, tag="resume"):
    """Play on after a pause or aiming. It also cancels the marking of an outline."""

    asker = Asker.TABLE


class ReadTray(BoxAction, frozen=True, tag="read tray"):
    """Read the tray now, even if nothing has moved."""

    asker = Asker.TABLE


class SaveMinute(BoxAction, frozen=True):
    """Write the last minute of play as a bundle, for a bug report."""


class DemoThrow(BoxAction, frozen=True):
    """The demo's hand takes out the chosen keep, and throws the other dice."""

    needs_step = True


class Prefer(BoxAction, frozen=True, tag="prefer"):
    """Change a setting."""

    asker = Asker.TABLE

    key: Literal["volume", "voice", "voice_form", "voice_speed", "hints", "best_of", "language"]
    value: object


class Say(BoxAction, frozen=True):
    """Announce a note, or a fault if it has a code."""

    text: str
    fault_code: FaultCode | None = None


class SaveRules(BoxAction, frozen=True, tag="save rules"):
    """Save the game's rules under a name, with any changes that are given."""

    asker = Asker.TABLE

    name: str
    values: tuple[tuple[str, object], ...] = ()
    next_game: bool = False  # They are to be played by, from the first game that is not under way.


class RenameRules(BoxAction, frozen=True, tag="rename rules"):
    """Give a saved rule set another name."""

    asker = Asker.TABLE

    name: str
    new_name: str


class DeleteRules(BoxAction, frozen=True, tag="delete rules"):
    """Delete a saved rule set. Games that were played by it keep their rules."""

    asker = Asker.TABLE

    name: str


class Solve(BoxAction, frozen=True):
    """Solve the game's rules, so that hints become exact."""


class Invite(BoxAction, frozen=True):
    """Show a code that pairs a phone."""

    watch_only: bool = False


class Paired(BoxAction, frozen=True):
    """A phone has used the pairing code. A table with no language yet takes the phone's."""

    language: str | None = None


class ForgetPhones(BoxAction, frozen=True):
    """Unpair every phone."""


class Hotspot(BoxAction, frozen=True):
    """Start the box's own Wi-Fi and show how to join it, or go back to the home network."""

    on: bool


class HotspotSwitched(BoxAction, frozen=True):
    """The hotspot has started or stopped, unless `failure` says why it has not."""

    on: bool
    failure: str = ""


class AskToJoinWifi(BoxAction, frozen=True):
    """Ask on the panel whether to join the Wi-Fi that a phone has named."""

    network: str


class JoinWifi(BoxAction, frozen=True):
    """The answer to `AskToJoinWifi`, which only a button of the box itself can give."""

    yes: bool


class WifiJoined(BoxAction, frozen=True):
    """The box is on this Wi-Fi, unless `failure` says why it is not."""

    network: str
    failure: str = ""


class Aim(BoxAction, frozen=True):
    """Show the camera's view on the panel."""


class ChooseCamera(BoxAction, frozen=True):
    """Use the camera that has this name among those on offer."""

    name: str


class DropOutline(BoxAction, frozen=True):
    """The camera was replaced, turned or moved, so this outline no longer fits."""

    lost_outline: tuple[tuple[int, int], ...]


class ShutDown(BoxAction, frozen=True):
    """Switch the Pi off, or end the program on a laptop."""


class Outline(BoxAction, frozen=True, tag="outline"):
    """Set the tray's outline. With no corners the whole view is read, and None starts marking."""

    asker = Asker.TABLE

    corners: tuple[tuple[int, int], ...] | None = None
