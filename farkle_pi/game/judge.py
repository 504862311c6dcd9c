"""Decides a move's outcome, or says why it is not allowed."""

from typing import assert_never

from msgspec.structs import replace

from farkle_pi.errors import IllegalMoveError
from farkle_pi.game import moves, seating, standings
from farkle_pi.game.dice import Faces, either, spell
from farkle_pi.game.moves import Move, Outcome, Position, Seat
from farkle_pi.game.rules import MOST_POINTS, Rules
from farkle_pi.game.scoring import Keep, legal_keeps

FARKLES_TO_A_PENALTY = 3


def dice_after(rules: Rules, position: Position, keep: Keep) -> int:
    """How many dice a keep leaves to throw: with hot dice, all."""
    return len(position.dice) - len(keep.dice) or rules.dice


def throw_sizes(rules: Rules, position: Position) -> set[int]:
    if position.mover is None:
        return set()
    keeps = legal_keeps(rules, position.dice)
    return {dice_after(rules, position, keep) for keep in keeps} or {rules.dice}


def _keep(rules: Rules, position: Position, dice: Faces) -> Keep:
    if not position.dice:
        raise IllegalMoveError(f"{position.seat(position.mover).name} has not thrown yet")
    for keep in legal_keeps(rules, position.dice):
        if keep.dice == dice:
            return keep
    raise IllegalMoveError(
        f"{spell(dice) or 'Nothing'} is not a legal keep of {spell(position.dice)}"
    )


def _farkle(rules: Rules, position: Position, step: int) -> Outcome:
    seat = position.seat(position.mover)
    seat = replace(seat, farkles=(seat.farkles + 1) % FARKLES_TO_A_PENALTY)
    position = standings.with_seat(position, seat)
    if seat.farkles or not rules.third_farkle:
        return Outcome(standings.pass_turn(position), "farkle")
    position = standings.award(rules, position, seat, -rules.third_farkle, step)
    return Outcome(standings.pass_turn(position), "farkle", ((seat.id, -rules.third_farkle),))


def _throw(rules: Rules, position: Position, throw: moves.Throw, step: int) -> Outcome:
    name, count = position.seat(position.mover).name, len(throw.dice)
    if count not in (sizes := throw_sizes(rules, position)):
        raise IllegalMoveError(f"{name} can throw {either(sizes)} dice, not {count}")
    kept = 0
    if position.dice or throw.keep:
        keep = _keep(rules, position, throw.keep)
        if count != (left := dice_after(rules, position, keep)):
            raise IllegalMoveError(f"Keeping {spell(keep.dice)} leaves {left} dice, not {count}")
        kept = keep.points
    position = replace(position, dice=throw.dice, turn_points=position.turn_points + kept)
    return Outcome(position) if legal_keeps(rules, throw.dice) else _farkle(rules, position, step)


def _bank(rules: Rules, position: Position, points: int, step: int) -> Outcome:
    seat = position.seat(position.mover)
    if not seat.opened and points < rules.opening:
        raise IllegalMoveError(f"Need {rules.opening} to open, you have {points}")
    position = standings.award(rules, position, replace(seat, farkles=0), points, step)
    return Outcome(standings.pass_turn(position), "banked", ((seat.id, points),))


def _seat(position: Position, seat_id: int) -> Seat:
    if all(seat.id != seat_id for seat in position.seats):
        raise IllegalMoveError("That player has left")
    return position.seat(seat_id)


def judge(rules: Rules, position: Position, move: Move, step: int, unstarted: bool) -> Outcome:
    """`step` numbers the move, and `unstarted` says that nobody has thrown a die yet."""
    if position.mover is None and not isinstance(move, moves.Rename):
        raise IllegalMoveError("The game is over")
    playing = replace(position, roll_off=())  # play that begins skips the roll-off
    match move:
        case moves.Throw():
            return _throw(rules, playing, move, step)
        case moves.Bank(keep):
            return _bank(
                rules, playing, position.turn_points + _keep(rules, position, keep).points, step
            )
        case moves.Points(points):
            if not 0 <= points <= MOST_POINTS:
                raise IllegalMoveError(f"A turn is worth 0 to {MOST_POINTS:,} points")
            return _bank(rules, playing, points, step) if points else _farkle(rules, playing, step)
        case moves.GiveUp() if position.roll_off:
            return Outcome(replace(playing, mover=position.seats[0].id))
        case moves.GiveUp():
            return Outcome(standings.pass_turn(position), "gave up")
        case moves.RollOff(face):
            if not position.roll_off:
                raise IllegalMoveError("The roll-off is over")
            return Outcome(standings.roll_off(position, face))
        case moves.Join(name):
            return Outcome(seating.join(position, name, step))
        case moves.Leave(seat):
            return Outcome(seating.leave(rules, position, _seat(position, seat)))
        case moves.Rename(seat, name):
            name = seating.checked_name(
                name, (other for other in position.seats if other.id != seat)
            )
            return Outcome(standings.with_seat(position, replace(_seat(position, seat), name=name)))
        case moves.Reseat(seat, place):
            return Outcome(seating.reseat(position, _seat(position, seat), place, unstarted))
        case moves.Adjust(seat, points):
            position = standings.award(rules, playing, _seat(position, seat), points, step)
            return Outcome(standings.settle(position), changes=((seat, points),))
        case moves.NewRules(new_rules):
            if position.dice:
                raise IllegalMoveError("Rules change between turns")
            after = standings.settle(standings.review_lead(new_rules, position))
            return Outcome(after if after.due is None else replace(after, roll_off=()))
    assert_never(move)
