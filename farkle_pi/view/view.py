"""All that there is to show, as plain data, ready for JSON."""

from msgspec import Struct

from farkle_pi.events.actions import Hint
from farkle_pi.game.dice import Face, Faces
from farkle_pi.game.moves import Seat
from farkle_pi.game.rules import Rules
from farkle_pi.referee.apply_action import last_throw
from farkle_pi.referee.assumptions import Assumption
from farkle_pi.referee.referee import Referee
from farkle_pi.referee.story import shown_by
from farkle_pi.support.language import ENGLISH
from farkle_pi.view.hints import full_hint
from farkle_pi.view.screens import Screen, Turn
from farkle_pi.view.tally import Tally

NO_TALLY = Tally()


class ListedKeep(Struct, frozen=True):
    """One legal keep of the throw on the table."""

    dice: Faces
    points: int
    to_throw: int
    worth: int  # what BANK would give with it
    highlighted: bool


class Mark(Struct, frozen=True):
    """A die of the last throw, and its place in the picture."""

    face: Face
    x: float
    y: float
    size: float
    sure: bool
    in_picture: bool  # A die that was entered by hand has no place there.


class ShownAssumption(Struct, frozen=True):
    """Something that the referee has assumed, and that changes the score."""

    text: str
    other: str  # The label of the button that takes the other reading.


class Board(Struct, frozen=True):
    """The whole state of play, for a screen with more room than the panel."""

    rules: Rules
    seats: tuple[Seat, ...]
    mover: int | None
    winners: tuple[int, ...]
    worth: int  # what BANK would give
    to_lead: int
    keeps: tuple[ListedKeep, ...]
    hint: Hint | None
    hint_text: str
    marks: tuple[Mark, ...]  # those that a fix would change
    picture: str | None
    assumption: ShownAssumption | None = None


class View(Struct, frozen=True):
    """Everything that the panel, the voice and the page show at one time."""

    step: int  # changes whenever a press would come to mean something else
    screen: Screen
    steady: Screen  # Without banners and turning pages, which the voice must not follow.
    board: Board
    dim: bool = False
    turn: Turn | None = None  # The throw on the table, whatever covers it.
    cover: Screen | None = None  # A menu, a question or a notice that is in front of play.
    note: str = ""  # The most pressing note, in the words of a page.
    language: str = ENGLISH  # Its text is in English until it is shown.
    tally: Tally = NO_TALLY
    waiting_for: str = ""  # Why a bot does not play.
    blind: str = ""  # Why the camera cannot see the dice.
    throwing: bool = False  # The demo's dice are in the air.


def board_of(referee: Referee, hint: Hint | None) -> Board:
    """The board for the story that the referee is showing."""
    story, assumption = referee.story, referee.assumption
    game, position = story.game, story.shown.position
    landing = last_throw(referee.story_to_fix)
    keeps = () if story.misfit else game.legal_keeps
    listed = (
        ListedKeep(
            keep.dice,
            keep.points,
            game.dice_after(keep),
            game.bank_worth(keep),
            keep == story.evidence.highlighted(game),
        )
        for keep in keeps
        if keep.dice  # A lone die that is thrown again leaves nothing to choose.
    )
    marks = (
        Mark(shown_by([die], game)[0], die.x, die.y, die.size, die.sure, (die.x, die.y) != (0, 0))
        for die in (landing.dice if landing else ())
    )
    return Board(
        rules=game.rules,
        seats=position.seats,
        mover=position.mover,
        winners=position.winners,
        worth=story.worth,
        to_lead=game.points_to_lead,
        keeps=tuple(listed),
        hint=hint,
        hint_text=full_hint(hint) if hint else "",
        marks=tuple(marks),
        picture=landing.picture if landing else None,
        assumption=_shown(assumption) if assumption and referee.offers_other_reading else None,
    )


def _shown(assumption: Assumption) -> ShownAssumption:
    return ShownAssumption(assumption.assumed.sentence, assumption.other_label)
