"""Scores and the order of play: who is next, when the last round starts, and who wins."""

from collections.abc import Container

from msgspec.structs import replace

from farkle_pi.game.moves import NOTHING_ASIDE, Position, Seat
from farkle_pi.game.rules import Rules


def with_seat(position: Position, seat: Seat) -> Position:
    """The position with `seat` in place of the seat that has its id."""
    seats = tuple(seat if other.id == seat.id else other for other in position.seats)
    return replace(position, seats=seats)


def _next_among(position: Position, among: Container[int]) -> int:
    order = [seat.id for seat in position.seats]
    after = order.index(position.mover) + 1 if position.mover in order else 0
    return next(seat for seat in order[after:] + order[:after] if seat in among)


def cleared(position: Position) -> Position:
    """The position with nothing left of the turn."""
    return replace(
        position,
        turn_points=0,
        dice=(),
        leftovers=None,
        gift=0,
        tied=(),
        aside=NOTHING_ASIDE,
        first_throw=False,
    )


def won(position: Position, *winners: int) -> Position:
    """The position once these seats have won."""
    return replace(cleared(position), mover=None, due=(), roll_off=(), winners=winners)


def _winners(rules: Rules, position: Position) -> list[int]:
    """Who has won at the end of a last round, the first to get there first."""
    leader = position.leader
    if not rules.exact_target:
        return [leader.id]
    # Nobody can pass an exact target, so a last turn is a chance to share the win.
    level = (seat for seat in position.seats if seat.score == leader.score)
    return [seat.id for seat in sorted(level, key=lambda seat: seat.since)]


def rest_of_the_round(position: Position) -> list[int]:
    """The seats from the mover's up to that of the player who started the game."""
    order = [seat.id for seat in position.seats]
    place = order.index(position.mover) if position.mover in order else 0
    mover, *later = order[place:] + order[:place]
    if position.starter in later:
        later = later[: later.index(position.starter)]
    return [mover, *later]


def _due_at_the_target(rules: Rules, position: Position) -> tuple[int, ...]:
    """The seats that get a last turn."""
    leader = position.leader.id
    if rules.last_round != "equal":
        return tuple(seat.id for seat in position.seats if seat.id != leader)
    starter_is_next = position.starter in (None, position.mover) and not position.dice
    if starter_is_next and leader != position.mover:
        return ()  # A score or the target was changed between two rounds.
    return tuple(seat for seat in rest_of_the_round(position) if seat != leader)


def pass_turn(rules: Rules, position: Position) -> Position:
    """End the turn. The next player is to play, unless the last round is over."""
    position = cleared(position)
    if position.mover is None:
        return position
    if position.due is None:
        return replace(position, mover=_next_among(position, [seat.id for seat in position.seats]))
    due = tuple(seat for seat in position.due if seat != position.mover)
    if not due:
        return won(position, *_winners(rules, position))
    return replace(position, mover=_next_among(position, due), due=due)


def review_lead(rules: Rules, position: Position, leader_before: int | None = None) -> Position:
    """After a change of scores, seats or target: end the game, or review its last round."""
    leader = position.leader
    if leader.score < rules.target:
        return replace(position, due=None)
    if rules.points_are_bad:
        lowest = min(seat.score for seat in position.seats)
        return won(position, *(seat.id for seat in position.seats if seat.score == lowest))
    if rules.last_round == "none":
        return won(position, leader.id)
    overtaken = rules.last_round == "repeating" and leader_before not in (None, leader.id)
    if position.due is None or overtaken:
        return replace(position, due=_due_at_the_target(rules, position))
    return position


def award(rules: Rules, position: Position, seat: Seat, points: int, move_number: int) -> Position:
    """Add points to a player's score, which may open it or reach the target."""
    score = seat.score + points
    opened = seat.opened or (points > 0 and max(score, points) >= rules.opening)
    after = with_seat(position, replace(seat, score=score, opened=opened, since=move_number))
    return review_lead(rules, after, position.leader.id)


def settle(rules: Rules, position: Position) -> Position:
    """After a change from outside a turn, move on if the mover has no turn left to take."""
    if position.due is None or position.mover in position.due or position.dice:
        return position
    return pass_turn(rules, position)


def roll_off(position: Position, face: int | None = None) -> Position:
    """Take the mover's die, if given, and find who throws next or who starts."""
    faces = dict(position.roll_off)
    if face and position.mover is not None:
        faces[position.mover] = face
    if all(faces.values()):
        faces = {seat: 0 for seat, shown in faces.items() if shown == max(faces.values())}
    mover = next(seat.id for seat in position.seats if faces.get(seat.id) == 0)
    return replace(position, mover=mover, roll_off=tuple(faces.items()) if len(faces) > 1 else ())
