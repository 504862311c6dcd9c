"""Puts an old turn right. Later turns keep their figures, and the end of the game follows."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from farkle_pi.game import moves, standings
from farkle_pi.game.moves import Outcome, Position, Seat
from farkle_pi.game.rules import MOST_POINTS, Rules
from farkle_pi.game.turn_moves import FARKLES_TO_A_PENALTY, goes_over
from farkle_pi.game.turns import Turn, numbered, turns
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.words import _

if TYPE_CHECKING:
    from farkle_pi.game.game import Game


def correct(game: "Game", position: Position, move: moves.Correct) -> Outcome:
    """The game's position, had that turn been worth these points.

    Raises:
        IllegalMoveError: There is no such turn, or it cannot be worth that.
    """
    played = turns(game)
    turn = numbered(played, move.turn)
    _check(game.rules, position, turn, move.points)
    figures = {past.after.move_number: past.points for past in played if past.struck_out}
    figures[turn.after.move_number] = move.points
    after = standings.with_seat(position, _rescored(game, position.seat(turn.receiver), figures))
    own = [past for past in played if past.seat == turn.seat]
    if turn.receiver == turn.seat:
        after = standings.with_seat(after, _recounted(game.rules, after, own, figures))
    if turn is played[-1] and not position.dice:
        after = _with_piggyback_worth(after, move.points)
    won_by_a_throw = played[-1].ending is None
    if not won_by_a_throw:
        after = _followed(game, position, _reopened(game, after), played)
    return Outcome(after, changes=((turn.receiver, move.points - turn.points),))


def penalty_no_longer_due(game: "Game", move: moves.Correct) -> Turn | None:
    """A later turn that paid for three farkles in a row, of which the corrected turn was one."""
    played = turns(game)
    turn = numbered(played, move.turn)
    counted = turn.after.position.seat(turn.seat).farkles
    if turn.ending != "farkle" or not counted or move.points <= 0:
        return None
    own = (later for later in played[turn.number :] if later.seat == turn.seat)
    row = [later for later in own if later.ending != "gave up"][: FARKLES_TO_A_PENALTY - counted]
    is_whole = counted + sum(later.ending == "farkle" for later in row) == FARKLES_TO_A_PENALTY
    return row[-1] if is_whole and row[-1].points < 0 else None


def _check(rules: Rules, position: Position, turn: Turn, points: int) -> None:
    then = turn.after.rules
    least = -then.third_farkle - then.first_throw_farkle
    if not least <= points <= MOST_POINTS:
        raise IllegalMoveError(
            _("A turn is worth {least:,} to {most:,} points", least=least, most=MOST_POINTS)
        )
    if turn.ending is None:
        raise IllegalMoveError(_("That throw won the game at once, so fix the throw or undo it"))
    if all(seat.id != turn.receiver for seat in position.seats):
        name = turn.after.position.seat(turn.receiver).name
        raise IllegalMoveError(_("{name} has left. Add {name} again first", name=name))
    if points == turn.points:
        raise IllegalMoveError(_("That turn is already worth {points}", points=points))
    seat = position.seat(turn.receiver)
    if points > turn.points and goes_over(rules, seat, points - turn.points):
        raise IllegalMoveError(_("That would take {name} past the exact target", name=seat.name))


def _rescored(game: "Game", seat: Seat, figures: dict[int, int]) -> Seat:
    """The seat with its score added up again. `figures` are the corrected ones, by move."""
    so_far: Seat | None = None
    for past in reversed(list(game.history())):
        if not so_far:
            so_far = next((old for old in past.position.seats if old.id == seat.id), None)
            continue
        assert past.last
        if isinstance(past.last.move, moves.Correct):
            continue
        outcome = past.last.outcome
        is_scored = outcome.changes and outcome.ending != "gave up"
        if (outcome.changes[0][0] if is_scored else past.undo().position.mover) != seat.id:
            continue
        points = figures.get(past.move_number, outcome.changes[0][1] if is_scored else 0)
        if isinstance(past.last.move, moves.RollOff):
            so_far = replace(so_far, score=so_far.score + points)
        elif points:
            so_far = standings.credited(past.rules, so_far, points, past.move_number)
    assert so_far
    return replace(seat, score=so_far.score, opened=so_far.opened, since=so_far.since)


def _recounted(rules: Rules, position: Position, own: list[Turn], figures: dict[int, int]) -> Seat:
    """The player of these turns, with their farkles in a row and their cards counted again."""
    seat = position.seat(own[0].seat)
    if rules.points_are_bad:
        return seat
    farkles = 0
    for turn in own:
        figure = figures.get(turn.after.move_number)
        if figure is not None:
            was_paid_for = figure < 0 < rules.third_farkle <= -figure
            farkles = 0 if figure > 0 or was_paid_for else farkles + 1
        elif turn.ending != "gave up":
            then = turn.after.position.seat(seat.id)
            farkles = farkles + 1 if then.farkles or then.cards else 0
    in_a_row = min(farkles, FARKLES_TO_A_PENALTY - 1) if rules.third_farkle else 0
    return replace(seat, farkles=in_a_row, cards=farkles if rules.cards else 0)


def _with_piggyback_worth(position: Position, points: int) -> Position:
    """What the next player may go on from is the corrected bank."""
    if points <= 0:
        return replace(position, leftovers=None, turn_points=0)
    leftovers = position.leftovers and replace(position.leftovers, points=points)
    return replace(position, leftovers=leftovers, turn_points=position.turn_points and points)


def _reopened(game: "Game", position: Position) -> Position:
    """A finished game as it would be had it gone on. `_followed` may end it again."""
    if position.mover is not None:
        return position
    last = next(past for past in game.history() if past.mover)
    ended_a_turn = last.progress.turns < game.progress.turns
    seats = {seat.id for seat in position.seats}
    if ended_a_turn or last.position.mover not in seats:
        order = [seat.id for seat in last.position.seats]
        mover = next(s for s in standings.following(order, last.position.mover) if s in seats)
        return replace(position, mover=mover, winners=())
    return replace(last.position, seats=position.seats, due=(), starter=position.starter)


def _pacesetter(rules: Rules, position: Position) -> Seat | None:
    """The player whom the others get a last turn to catch, if anybody has reached the target."""
    there = [seat for seat in position.seats if standings.has_reached_target(rules, seat)]
    if there and rules.last_round == "repeating":
        return position.leader
    return min(there, key=lambda seat: seat.since, default=None)


def _followed(game: "Game", before: Position, position: Position, played: list[Turn]) -> Position:
    """The position with its last round begun, changed or called off, or its winner found."""
    rules = game.rules
    old, new = _pacesetter(rules, before), _pacesetter(rules, position)
    if not new or rules.last_round == "none":
        return standings.review_lead(rules, position)
    if old and old.id == new.id:
        return position
    if rules.last_round == "equal":
        between_rounds = position.starter in (None, position.mover) and not position.dice
        due = [] if between_rounds else standings.rest_of_the_round(position)
    else:
        # A turn counts as a player's last only if it was played as one.
        had_it = {
            turn.seat
            for turn in played
            if turn.after.move_number > new.since and turn.after.undo().position.due is not None
        }
        due = [seat.id for seat in position.seats if seat.id not in {new.id, *had_it}]
    return replace(position, due=tuple(due))
