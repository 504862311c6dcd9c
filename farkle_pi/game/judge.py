"""Decides a move's outcome, or says why it is not allowed."""

from typing import assert_never

from msgspec.structs import replace

from farkle_pi.errors import IllegalMoveError
from farkle_pi.game import determinator, moves, seating, standings
from farkle_pi.game.dice import Faces, either, spell, without
from farkle_pi.game.moves import Leftovers, Move, Outcome, Position
from farkle_pi.game.rules import MOST_POINTS, Rules
from farkle_pi.game.scoring import Keep, card_bonus, legal_keeps, wins_at_once

FARKLES_TO_A_PENALTY = 3


def dice_after(rules: Rules, position: Position, keep: Keep) -> int:
    """How many dice a keep leaves to throw: with hot dice, all."""
    return len(position.dice) - len(keep.dice) or rules.dice


def throw_sizes(rules: Rules, position: Position) -> set[int]:
    if position.mover is None or position.gift or rules.cards:
        return set()
    if position.leftovers:
        return {position.leftovers.dice, rules.dice}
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


def _farkle(rules: Rules, position: Position, move_number: int) -> Outcome:
    seat = position.seat(position.mover)
    in_a_row = (seat.farkles + 1) % FARKLES_TO_A_PENALTY if rules.third_farkle else 0
    seat = replace(seat, farkles=in_a_row, cards=seat.cards + rules.cards)
    penalty = 0 if seat.farkles else rules.third_farkle
    if rules.zero_floor:
        penalty = min(penalty, max(seat.score, 0))
    if not (points := rules.farkle_gift - penalty):
        return Outcome(standings.pass_turn(standings.with_seat(position, seat)), "farkle")
    position = standings.award(rules, position, seat, points, move_number)
    return Outcome(standings.pass_turn(position), "farkle", ((seat.id, points),))


def _throw(rules: Rules, position: Position, throw: moves.Throw, move_number: int) -> Outcome:
    seat, count = position.seat(position.mover), len(throw.dice)
    if rules.cards:
        raise IllegalMoveError("This game has cards, not dice: enter the points")
    if count not in (sizes := throw_sizes(rules, position)):
        raise IllegalMoveError(f"{seat.name} can throw {either(sizes)} dice, not {count}")
    kept = 0
    if position.dice or throw.keep:
        keep = _keep(rules, position, throw.keep)
        if count != (left := dice_after(rules, position, keep)):
            raise IllegalMoveError(f"Keeping {spell(keep.dice)} leaves {left} dice, not {count}")
        kept = keep.points
    elif position.leftovers and count == position.leftovers.dice:
        kept = position.leftovers.points
    if wins_at_once(rules, throw.dice):
        return Outcome(standings.won(position, seat.id))
    position = replace(
        position, dice=throw.dice, turn_points=position.turn_points + kept, leftovers=None
    )
    return (
        Outcome(position)
        if legal_keeps(rules, throw.dice)
        else _farkle(rules, position, move_number)
    )


def _bank(
    rules: Rules, position: Position, points: int, move_number: int, left: Faces = ()
) -> Outcome:
    """`left` are the dice that were not kept."""
    seat = position.seat(position.mover)
    points += card_bonus(rules, seat.cards) if rules.cards else 0
    if not seat.opened and points < rules.opening:
        raise IllegalMoveError(f"Need {rules.opening} to open, you have {points}")
    if points < rules.least_bank:
        raise IllegalMoveError(f"Need {rules.least_bank} to bank, you have {points}")
    if rules.points_are_bad:
        return Outcome(replace(standings.cleared(position), gift=points))
    position = standings.award(
        rules, position, replace(seat, farkles=0, cards=0), points, move_number
    )
    position = standings.pass_turn(position)
    if rules.piggyback and left and position.mover not in (None, seat.id):
        position = replace(position, leftovers=Leftovers(left, points))
    return Outcome(position, "banked", ((seat.id, points),))


def _bank_keep(rules: Rules, position: Position, dice: Faces, move_number: int) -> Outcome:
    keep = _keep(rules, position, dice)
    left = without(position.dice, keep.dice) or ()
    if rules.throw_hot_dice and not left:
        raise IllegalMoveError("Hot dice must be thrown")
    return _bank(rules, position, position.turn_points + keep.points, move_number, left)


def _roll_off(rules: Rules, position: Position, face: int) -> Outcome:
    if not position.roll_off:
        raise IllegalMoveError("The roll-off is over")
    if not rules.points_are_bad:
        return Outcome(standings.roll_off(position, face))
    # The die is the starting score. After a tie it is added, so whoever starts is still highest.
    seat = position.seat(position.mover)
    position = standings.with_seat(position, replace(seat, score=seat.score + face))
    return Outcome(standings.roll_off(position, face), changes=((seat.id, face),))


def judge(
    rules: Rules, position: Position, move: Move, move_number: int, unstarted: bool
) -> Outcome:
    """`move_number` numbers the move, and `unstarted` says that nobody has thrown a die yet."""
    if position.mover is None and not isinstance(move, moves.Rename):
        raise IllegalMoveError("The game is over")
    if position.gift and isinstance(move, moves.Throw | moves.Bank | moves.Points | moves.NewRules):
        raise IllegalMoveError(f"The {position.gift} points must be given away first")
    playing = replace(position, roll_off=())  # play that begins skips the roll-off
    match move:
        case moves.Throw():
            return _throw(rules, playing, move, move_number)
        case moves.Bank(keep):
            return _bank_keep(rules, playing, keep, move_number)
        case moves.Determine(face):
            return determinator.determine(rules, position, face, move_number)
        case moves.Give(seat):
            return determinator.settle_tie(rules, position, position.seat(seat), move_number)
        case moves.Points(points):
            if not 0 <= points <= MOST_POINTS:
                raise IllegalMoveError(f"A turn is worth 0 to {MOST_POINTS:,} points")
            return (
                _bank(rules, playing, points, move_number)
                if points
                else _farkle(rules, playing, move_number)
            )
        case moves.GiveUp() if position.roll_off:
            return Outcome(replace(playing, mover=position.seats[0].id))
        case moves.GiveUp():
            return Outcome(standings.pass_turn(position), "gave up")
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
            name = seating.checked_name(
                name, (other for other in position.seats if other.id != seat)
            )
            return Outcome(standings.with_seat(position, replace(position.seat(seat), name=name)))
        case moves.Reseat(seat, place):
            return Outcome(seating.reseat(position, position.seat(seat), place, unstarted))
        case moves.Adjust(seat, points):
            if abs(points) > MOST_POINTS:
                raise IllegalMoveError(f"A score is adjusted by {MOST_POINTS:,} at most")
            position = standings.award(rules, playing, position.seat(seat), points, move_number)
            return Outcome(standings.settle(position), changes=((seat, points),))
        case moves.NewRules(new_rules):
            if position.dice:
                raise IllegalMoveError("Rules change between turns")
            if not new_rules.piggyback or new_rules.dice != rules.dice:
                position = replace(position, leftovers=None)
            after = standings.settle(standings.review_lead(new_rules, position))
            goes_on = after.due is None and not new_rules.cards
            return Outcome(after if goes_on else replace(after, roll_off=()))
    assert_never(move)
