"""Says what UNDO would take back."""

from typing import NamedTuple

from farkle_pi.game import moves
from farkle_pi.referee.state import Referee, State


class Undoing(NamedTuple):
    """The label of the button, which is empty with nothing to undo, and what is said after it."""

    label: str = ""
    done: str = ""


def undoing(referee: Referee) -> Undoing:
    """The words for a press of UNDO now."""
    story, edit = referee.story, referee.last_edit
    if referee.question and not story.game.bank_awaits_receiver:
        return Undoing("Skip the question")
    if referee.state is State.BANK_WAITING:
        return Undoing("Undo Bank")
    if edit and edit.is_a_fix:
        return Undoing("Undo the fix", "Took back the fix")
    if story.misfit and not edit:
        return Undoing("Ignore these dice")
    game = story.shown if edit else story.game
    if not game.last:
        return Undoing()
    name = game.undo().turn
    match game.last.move:
        case moves.Throw() | moves.RollOff() | moves.Determine():
            return Undoing(f"Undo {name}'s throw", "Took back the throw")
        case moves.Bank() | moves.Give():
            return Undoing(f"Undo {name}'s bank", "Took back the bank")
        case moves.Points():
            return Undoing(f"Undo {name}'s points", "Took back the points")
        case moves.GiveUp():
            return Undoing("Undo giving up", "Took back giving up")
        case moves.Adjust():
            return Undoing("Undo the score change", "Took back the score change")
        case moves.NewRules():
            return Undoing("Undo the rule change", "Took back the rule change")
    return Undoing("Undo the player change", "Took back the player change")
