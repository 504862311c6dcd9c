"""What the screen's last line says when a house rule bears on the next move."""

from farkle_pi.game.dice import PLAIN, plain
from farkle_pi.game.game import Game
from farkle_pi.game.scoring import Keep
from farkle_pi.support.words import _, plural

NEAR_THE_TARGET = 0.2  # The share of an exact target from which the last line counts down.


def note_before_a_turn(game: Game) -> str:
    """The note for a player who has yet to throw, or "" if there is none."""
    if game.turn_points:
        return _("Go on from {points}", points=game.turn_points)
    if game.final_round and not game.is_last_round:
        return _("Round {round} of {final_round}", round=game.round, final_round=game.final_round)
    return _exact_target_note(game)


def note_on_a_throw(game: Game, keep: Keep) -> str:
    """The note for the throw on the table with `keep` highlighted, or "" if there is none."""
    if game.tries_left:
        return plural("One more try", "{count} more tries", game.tries_left)
    if game.farkle_waits:
        return _("Try for a {face}, or BANK", face=_missing_face(keep))
    if not keep.points:
        return _("Straight needs a {face}", face=_missing_face(keep))
    if game.points_to_prove(keep):
        return _("Need {points} more", points=game.points_to_prove(keep))
    if game.must_throw_after(keep):
        return _("You must throw on")
    if game.goes_over(keep):
        return _("Too much: need {points}", points=game.points_to_target)
    last = game.legal_keeps[-1]
    if not last.points:
        return _("Or try 1 die for a {face}", face=_missing_face(last))
    return _exact_target_note(game)


def _missing_face(straight_try: Keep) -> int:
    return next(face for face in plain(PLAIN) if face not in plain(straight_try.dice))


def _exact_target_note(game: Game) -> str:
    rules = game.rules
    is_near = game.points_to_target <= NEAR_THE_TARGET * rules.target
    return (
        _("Need exactly {points}", points=game.points_to_target)
        if rules.exact_target and is_near
        else ""
    )
