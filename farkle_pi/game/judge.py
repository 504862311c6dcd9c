"""Decides a move's outcome, or says why it is not allowed."""

from typing import TYPE_CHECKING, assert_never

from msgspec.structs import replace

from farkle_pi.game import correction, determinator, moves, rounds, seating, standings, turn_moves
from farkle_pi.game.moves import NOTHING_ASIDE, Move, Outcome, Played, Position
from farkle_pi.game.rules import MOST_POINTS, Rules
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.words import _

if TYPE_CHECKING:
    from farkle_pi.game.game import Game


def judge(game: "Game", position: Position, move: Move) -> Outcome:
    """Where a move leaves the game. `position` is the game's, with its starter filled in.

    Raises:
        IllegalMoveError: The rules do not allow the move now.
        InvalidInputError: It has a name that is not allowed.
    """
    if position.mover is None and not isinstance(move, moves.Rename | moves.Correct):
        raise IllegalMoveError(_("The game is over"))
    if isinstance(move, moves.TurnMove) and position.is_paused:
        raise IllegalMoveError(_("Everybody is away, so the game is paused"))
    if position.gift and isinstance(move, moves.Throw | moves.Bank | moves.Points | moves.NewRules):
        raise IllegalMoveError(
            _("The {points} points must be given away first", points=position.gift)
        )
    rules = move.rules if isinstance(move, moves.NewRules) else game.rules
    outcome = _moved_on(rules, _outcome(game, position, move))
    if not rounds.final_round(rules, outcome.position):
        return outcome
    progress = game.progress.counting(position, Played(move, outcome))
    return replace(outcome, position=rounds.closed(rules, outcome.position, progress))


def _moved_on(rules: Rules, outcome: Outcome) -> Outcome:
    """The outcome with the turn taken from a mover who is away, or has no turn left."""
    position = outcome.position
    if position.mover is None:
        return outcome
    if position.dice and position.seat(position.mover).away and not position.is_paused:
        return replace(outcome, position=standings.pass_turn(rules, position), ending="gave up")
    return replace(outcome, position=standings.settle(rules, position))


def _outcome(game: "Game", position: Position, move: Move) -> Outcome:
    rules, move_number = game.rules, game.move_number + 1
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
            past = (earlier.position for earlier in game.history())
            return seating.join(rules, position, move, move_number, past)
        case moves.Recast(seat, bot, box_throws):
            recast = replace(position.seat(seat), bot=bot, box_throws=box_throws)
            seating.check_bots(rules, [recast])
            return Outcome(standings.with_seat(position, recast))
        case moves.Leave(seat):
            return Outcome(seating.leave(rules, position, position.seat(seat)))
        case moves.Away(seat):
            return Outcome(seating.away(position, position.seat(seat)))
        case moves.Back(seat):
            return Outcome(seating.back(position, position.seat(seat)))
        case moves.Rename(seat, name):
            others = (other for other in position.seats if other.id != seat)
            renamed = replace(position.seat(seat), name=seating.checked_name(name, others))
            return Outcome(standings.with_seat(position, renamed))
        case moves.Reseat(seat, place):
            return Outcome(seating.reseat(position, position.seat(seat), place, not game.begun))
        case moves.Adjust(seat, points):
            if abs(points) > MOST_POINTS:
                raise IllegalMoveError(
                    _("A score is adjusted by {most:,} at most", most=MOST_POINTS)
                )
            position = standings.award(rules, playing, position.seat(seat), points, move_number)
            return Outcome(position, changes=((seat, points),))
        case moves.Correct():
            return correction.correct(game, position, move)
        case moves.LastRound():
            if game.is_last_round:
                raise IllegalMoveError(_("This is already the last round"))
            return Outcome(replace(position, called_round=game.round))
        case moves.NewRules(new_rules):
            return _change_rules(rules, position, new_rules)
    assert_never(move)


def _entered(rules: Rules, position: Position, points: int, move_number: int) -> Outcome:
    if not 0 <= points <= MOST_POINTS:
        raise IllegalMoveError(_("A turn is worth 0 to {most:,} points", most=MOST_POINTS))
    if not points:
        return turn_moves.farkle(rules, position, move_number)
    return turn_moves.bank_points(rules, position, points, move_number)


def _roll_off(rules: Rules, position: Position, face: int) -> Outcome:
    if not position.roll_off:
        raise IllegalMoveError(_("The roll-off is over"))
    if not rules.points_are_bad:
        return Outcome(standings.roll_off(position, face))
    # The die is the starting score. After a tie it is added, so whoever starts is still highest.
    seat = position.seat(position.mover)
    position = standings.with_seat(position, replace(seat, score=seat.score + face))
    return Outcome(standings.roll_off(position, face), changes=((seat.id, face),))


def _change_rules(old: Rules, position: Position, new: Rules) -> Outcome:
    if position.dice:
        raise IllegalMoveError(_("Rules change between turns"))
    if old.allows_bots:
        seating.check_bots(new, position.seats)
    may_piggyback = (
        turn_moves.may_piggyback(new, position.seat(position.mover)) and new.dice == old.dice
    )
    leftovers = position.leftovers if may_piggyback else None
    if leftovers and not new.add_to_sets:
        leftovers = replace(leftovers, aside=NOTHING_ASIDE)
    taken_over = position.turn_points if may_piggyback and new.piggyback_hot_dice else 0
    position = replace(position, leftovers=leftovers, turn_points=taken_over)
    after = standings.review_lead(new, position)
    roll_off_goes_on = after.due is None and not new.cards
    return Outcome(after if roll_off_goes_on else replace(after, roll_off=()))
