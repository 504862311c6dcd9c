"""Who may do what: a bot's turn is its own, and a remote seat has only its own turn."""

from farkle_pi import intents
from farkle_pi.errors import IllegalMoveError
from farkle_pi.events import Button, Command, Intent, Press
from farkle_pi.game.game import Game
from farkle_pi.referee.referee import Referee
from farkle_pi.referee.story import Status

_DURING_A_QUESTION = (
    intents.Tap,
    intents.Choose,
    intents.BoxCommand,
    intents.Typed,
    intents.EnterPoints,
    intents.BoxThrow,
)


def bots_turn(game: Game) -> bool:
    return bool(game.mover and game.mover.bot and not game.rules.cards)


def _refuse_for_bot(game: Game) -> None:
    if bots_turn(game):
        raise IllegalMoveError(f"{game.turn} is playing")


def check_press(referee: Referee, press: Press) -> None:
    """In a bot's turn people may still undo, skip the roll-off, and settle what the camera saw."""
    game = referee.game
    settling = referee.story.status is Status.UNSURE and press.button is Button.ROLL
    answering = referee.question and not game.position.gift
    skipping = game.position.roll_off and press.button is Button.BANK
    if not (press.button is Button.UNDO or settling or answering or skipping):
        _refuse_for_bot(game)


def check_choice(referee: Referee, intent: Intent) -> None:
    """For what a person asks from a list or from the page."""
    if referee.question and not isinstance(intent, _DURING_A_QUESTION):
        raise IllegalMoveError(f"Answer first: {referee.question.text}")
    game = referee.game
    own_dice = game.mover and game.mover.box_throws
    if isinstance(intent, intents.Pick | intents.EnterPoints | intents.BoxThrow):
        _refuse_for_bot(game)
    elif own_dice and isinstance(intent, intents.Typed):
        raise IllegalMoveError(f"The box throws for {game.turn}")


def check_seat(game: Game, command: Command, in_a_list: bool) -> None:
    """`in_a_list`: somebody at the table has a menu open, or has paused the game."""
    seat = next((seat for seat in game.position.seats if seat.id == command.seat), None)
    if not seat or not seat.box_throws or seat.bot:
        raise IllegalMoveError("That is no longer a remote seat")
    match command.intent:
        case intents.Leave(name) if game.seat_named(name) == seat:
            return
        case intents.Tap(Button.ROLL | Button.BANK | Button.NEXT, False):
            pass
        case intents.Pick() | intents.Choose() | intents.BoxThrow():
            pass
        case _:
            raise IllegalMoveError("Only the table can do that")
    if game.mover != seat:
        raise IllegalMoveError(f"It is {game.turn}'s turn" if game.turn else "The game is over")
    if in_a_list:
        raise IllegalMoveError("Wait: the table is busy")
