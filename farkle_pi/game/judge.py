"""Decides a move's outcome, or says why it is not allowed."""

from typing import assert_never

from msgspec.structs import replace

from farkle_pi.game import determinator, moves, seating, standings, turn_moves
from farkle_pi.game.moves import NOTHING_ASIDE, Move, Outcome, Position
from farkle_pi.game.rules import MOST_POINTS, Rules
from farkle_pi.support.errors import IllegalMoveError


def judge(
    rules: Rules, position: Position, move: Move, move_number: int, unstarted: bool
) -> Outcome:
    """Where a move leaves the game.

    Args:
        move_number: The number that this move will have.
        unstarted: Nobody has thrown a die yet.

    Raises:
        IllegalMoveError: The rules do not allow the move now.
        InvalidInputError: It has a name that is not allowed.
    """
    if position.mover is None and not isinstance(move, moves.Rename):
        raise IllegalMoveError("The game is over")
    if position.gift and isinstance(move, moves.Throw | moves.Bank | moves.Points | moves.NewRules):
        raise IllegalMoveError(f"The {position.gift} points must be given away first")
    playing = replace(position, roll_off=())  # Play that begins skips the roll-off.
    match move:
        case moves.Throw():
            return turn_moves.throw(rules, playing, move, move_number)
        case moves.Bank(keep):
            return turn_moves.bank_keep(rules, playing, keep, move_number)
        case moves.Determine(face):
            return determinator.determine(rules, position, face, move_number)
        case moves.Give(seat):
            return determinator.settle_tie(rules, position, position.seat(seat), move_number)
        case moves.Points(points):
            return _entered(rules, playing, points, move_number)
        case moves.GiveUp() if position.roll_off:
            return Outcome(replace(playing, mover=position.seats[0].id))
        case moves.GiveUp() if turn_moves.farkle_waits(rules, position):
            return turn_moves.farkle(rules, position, move_number)
        case moves.GiveUp():
            return Outcome(standings.pass_turn(rules, position), "gave up")
        case moves.RollOff(face):
            return _roll_off(rules, position, face)
        case moves.Join():
            return Outcome(seating.join(position, move, move_number))
        case moves.Recast(seat, bot, box_throws):
            recast = replace(position.seat(seat), bot=bot, box_throws=box_throws)
            return Outcome(standings.with_seat(position, recast))
        case moves.Leave(seat):
            return Outcome(seating.leave(rules, position, position.seat(seat)))
        case moves.Rename(seat, name):
            others = (other for other in position.seats if other.id != seat)
            renamed = replace(position.seat(seat), name=seating.checked_name(name, others))
            return Outcome(standings.with_seat(position, renamed))
        case moves.Reseat(seat, place):
            return Outcome(seating.reseat(position, position.seat(seat), place, unstarted))
        case moves.Adjust(seat, points):
            if abs(points) > MOST_POINTS:
                raise IllegalMoveError(f"A score is adjusted by {MOST_POINTS:,} at most")
            position = standings.award(rules, playing, position.seat(seat), points, move_number)
            return Outcome(standings.settle(rules, position), changes=((seat, points),))
        case moves.NewRules(new_rules):
            return _change_rules(rules, position, new_rules)
    assert_never(move)


def _entered(rules: Rules, position: Position, points: int, move_number: int) -> Outcome:
    if not 0 <= points <= MOST_POINTS:
        raise IllegalMoveError(f"A turn is worth 0 to {MOST_POINTS:,} points")
    if not points:
        return turn_moves.farkle(rules, position, move_number)
    return turn_moves.bank_points(rules, position, points, move_number)


def _roll_off(rules: Rules, position: Position, face: int) -> Outcome:
    if not position.roll_off:
        raise IllegalMoveError("The roll-off is over")
    if not rules.points_are_bad:
        return Outcome(standings.roll_off(position, face))
    # The die is the starting score. After a tie it is added, so whoever starts is still highest.
    seat = position.seat(position.mover)
    position = standings.with_seat(position, replace(seat, score=seat.score + face))
    return Outcome(standings.roll_off(position, face), changes=((seat.id, face),))


def _change_rules(old: Rules, position: Position, new: Rules) -> Outcome:
    if position.dice:
        raise IllegalMoveError("Rules change between turns")
    may_piggyback = (
        turn_moves.may_piggyback(new, position.seat(position.mover)) and new.dice == old.dice
    )
    leftovers = position.leftovers if may_piggyback else None
    if leftovers and not new.add_to_sets:
        leftovers = replace(leftovers, aside=NOTHING_ASIDE)
    taken_over = position.turn_points if may_piggyback and new.piggyback_hot_dice else 0
    position = replace(position, leftovers=leftovers, turn_points=taken_over)
    after = standings.settle(new, standings.review_lead(new, position))
    roll_off_goes_on = after.due is None and not new.cards
    return Outcome(after if roll_off_goes_on else replace(after, roll_off=()))
