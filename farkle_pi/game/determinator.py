"""The determinator: where points are bad, this die of words says who is given each bank."""

from msgspec.structs import replace

from farkle_pi.game import standings
from farkle_pi.game.dice import either
from farkle_pi.game.moves import Outcome, Position, Seat
from farkle_pi.game.rules import Rules, Sending
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.words import _

SEATS_ALONG = {"left one": 1, "left two": 2, "right one": -1, "right two": -2}  # as play goes


def named_by(position: Position, face: Sending) -> list[Seat]:
    """The players that a face of the determinator names. More than one means a tie."""
    seats = position.seats
    if face in SEATS_ALONG:
        thrower = seats.index(position.seat(position.mover))
        return [seats[(thrower + SEATS_ALONG[face]) % len(seats)]]
    score = (max if face == "high score" else min)(seat.score for seat in seats)
    return [seat for seat in seats if seat.score == score]


def _give(rules: Rules, position: Position, seat: Seat, move_number: int) -> Outcome:
    after = standings.award(rules, position, seat, position.gift, move_number)
    return Outcome(standings.pass_turn(rules, after), "banked", ((seat.id, position.gift),))


def determine(rules: Rules, position: Position, face: Sending, move_number: int) -> Outcome:
    """Give the waiting bank to the player that `face` names, or leave a tie to be settled.

    Raises:
        IllegalMoveError: No bank is waiting, or the determinator has no such face.
    """
    if not position.gift or position.tied:
        raise IllegalMoveError(_("No bank is waiting for the determinator"))
    if face not in rules.determinator:
        faces = either(set(rules.determinator))
        raise IllegalMoveError(_("The determinator shows {faces}", faces=faces))
    first, *tied = named_by(position, face)
    if tied:
        return Outcome(replace(position, tied=tuple(seat.id for seat in (first, *tied))))
    return _give(rules, position, first, move_number)


def settle_tie(rules: Rules, position: Position, seat: Seat, move_number: int) -> Outcome:
    """Give the waiting bank to the player that the thrower chose.

    Raises:
        IllegalMoveError: That player is not one of those tied.
    """
    if seat.id not in position.tied:
        raise IllegalMoveError(_("{name} is not tied for a bank", name=seat.name))
    return _give(rules, position, seat, move_number)
