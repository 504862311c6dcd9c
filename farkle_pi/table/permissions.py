"""Who may do what: a bot's turn is its own, and a remote seat has only its own turn."""

from farkle_pi.events import actions
from farkle_pi.events.action import Action, Asker
from farkle_pi.events.button import Button
from farkle_pi.game.game import Game
from farkle_pi.game.scoring import why_impossible
from farkle_pi.referee.apply_action import last_throw
from farkle_pi.referee.referee import Referee, answers_the_question
from farkle_pi.referee.story import Status
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.words import _


def _refuse_if_a_bot_is_playing(game: Game) -> None:
    if game.is_bots_turn:
        raise IllegalMoveError(_("{player} is playing", player=game.turn))


def _refuse_if_the_box_threw_last(referee: Referee) -> None:
    landing = last_throw(referee.story_to_fix)
    thrower = landing.before.mover if landing else None
    if thrower and thrower.box_throws:
        raise IllegalMoveError(
            _("The box threw those dice for {name}, so they are right", name=thrower.name)
        )


def check_press(referee: Referee, button: Button) -> None:
    """Refuse a press in a bot's turn, unless it undoes or settles what the camera saw.

    Raises:
        IllegalMoveError: The press is not allowed now.
    """
    game = referee.game
    accepts_a_reading = referee.story.status is Status.UNSURE and button is Button.ROLL
    answers = referee.question and not game.bank_awaits_receiver
    skips_the_roll_off = game.position.roll_off and button is Button.BANK
    if not (button is Button.UNDO or accepts_a_reading or answers or skips_the_roll_off):
        _refuse_if_a_bot_is_playing(game)


def check_choice(referee: Referee, action: Action) -> None:
    """Check what a person asks for in a menu or on the page.

    Raises:
        IllegalMoveError: A question is open, the move is a bot's or the box's to make, or it
            would rewrite the box's own dice or a finished game.
    """
    if referee.question and not (action.in_a_question or answers_the_question(referee, action)):
        raise IllegalMoveError(_("Answer first: {text}", text=referee.question.text))
    game = referee.game
    if isinstance(action, actions.Points | actions.Correct):
        reason = why_impossible(game.rules, action.points)
        if reason:
            raise IllegalMoveError(reason)
    if not action.in_a_bots_turn:
        _refuse_if_a_bot_is_playing(game)
    elif isinstance(action, actions.Dice | actions.Photo) and game.mover and game.mover.box_throws:
        raise IllegalMoveError(_("The box throws for {player}", player=game.turn))
    elif isinstance(action, actions.Fix | actions.FixDie):
        _refuse_if_the_box_threw_last(referee)
    elif isinstance(action, actions.Rename) and game.winners:
        raise IllegalMoveError(_("A finished game keeps its names. Start a new game first"))


def check_seat(game: Game, seat_id: int, action: Action, table_is_busy: bool) -> None:
    """Check a command from a remote seat, which may play its own turn, or leave.

    Args:
        table_is_busy: Somebody at the table has a menu open, or has paused the game.

    Raises:
        IllegalMoveError: The seat may not do that now.
    """
    seat = next((seat for seat in game.position.seats if seat.id == seat_id), None)
    if not seat or not seat.box_throws or seat.bot:
        raise IllegalMoveError(_("That is no longer a remote seat"))
    about = game.seat_named(action.name) if isinstance(action, actions.AboutPlayer) else None
    if action.asker is Asker.SEAT and about == seat:
        return
    is_for_the_table = isinstance(action, actions.Tap | actions.GamePress) and (
        action.button is Button.UNDO or (isinstance(action, actions.Tap) and action.held)
    )
    skips_the_dice = isinstance(action, actions.Points) and not game.rules.turns_are_entered
    if action.asker is not Asker.MOVER or is_for_the_table or skips_the_dice:
        raise IllegalMoveError(_("Only the table can do that"))
    if game.mover != seat:
        raise IllegalMoveError(
            _("It is {player}'s turn", player=game.turn) if game.turn else _("The game is over")
        )
    if table_is_busy:
        raise IllegalMoveError(_("Wait: the table is busy"))
