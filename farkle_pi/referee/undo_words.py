"""Says what UNDO would take back."""

from typing import NamedTuple

from farkle_pi.game import moves
from farkle_pi.referee.state import Referee, State
from farkle_pi.support.words import _


class Undoing(NamedTuple):
    """The label of the button, which is empty with nothing to undo, and what is said after it."""

    label: str = ""
    done: str = ""


def undoing(referee: Referee) -> Undoing:
    """The words for a press of UNDO now."""
    story, edit = referee.story, referee.last_edit
    if referee.question and not story.game.bank_awaits_receiver:
        return Undoing(_("Skip the question"))
    if referee.state is State.BANK_WAITING:
        return Undoing(_("Undo Bank"))
    if edit and edit.is_a_fix:
        return Undoing(_("Undo the fix"), _("Took back the fix"))
    if story.misfit and not edit:
        return Undoing(_("Ignore these dice"))
    game = story.shown if edit else story.game
    if not game.last:
        return Undoing()
    name = game.undo().turn
    match game.last.move:
        case moves.Throw() | moves.RollOff() | moves.Determine():
            return Undoing(_("Undo {name}'s throw", name=name), _("Took back the throw"))
        case moves.Bank() | moves.Give():
            return Undoing(_("Undo {name}'s bank", name=name), _("Took back the bank"))
        case moves.Points():
            return Undoing(_("Undo {name}'s points", name=name), _("Took back the points"))
        case moves.GiveUp():
            return Undoing(_("Undo giving up"), _("Took back giving up"))
        case moves.Adjust():
            return Undoing(_("Undo the score change"), _("Took back the score change"))
        case moves.Correct():
            return Undoing(_("Undo the correction"), _("Took back the correction"))
        case moves.LastRound():
            return Undoing(_("Undo the last round"), _("Took back the last round"))
        case moves.NewRules():
            return Undoing(_("Undo the rule change"), _("Took back the rule change"))
    return Undoing(_("Undo the player change"), _("Took back the player change"))
