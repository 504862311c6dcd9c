"""Scores and the order of play: who is next, when the last round starts, and who wins."""

from collections.abc import Container

from msgspec.structs import replace

from farkle_pi.game.moves import NOTHING_ASIDE, Position, Seat
from farkle_pi.game.rules import Rules


def with_seat(position: Position, seat: Seat) -> Position:
    """The position with `seat` in place of the seat that has its id."""
    seats = tuple(seat if other.id == seat.id else other for other in position.seats)
    return replace(position, seats=seats)


def following(order: list[int], seat: int | None) -> list[int]:
    """The seats in order of play, from the one after `seat` round to `seat` itself."""
    after = order.index(seat) + 1 if seat in order else 0
    return order[after:] + order[:after]


def next_among(position: Position, among: Container[int]) -> int:
    """The first of these seats that play comes to after the mover."""
    order = [seat.id for seat in position.seats]
    return next(seat for seat in following(order, position.mover) if seat in among)


def may_play(position: Position) -> list[int]:
    """The seats that the turn may come to. A paused game waits for those who are away."""
    due, waits = position.due, position.is_paused
    seats = (seat for seat in position.seats if waits or not seat.away)
    return [seat.id for seat in seats if due is None or seat.id in due]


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
        proved_at=0,
    )


def won(position: Position, *winners: int) -> Position:
    """The position once these seats have won."""
    return replace(cleared(position), mover=None, due=(), roll_off=(), winners=winners)


def best_placed(rules: Rules, position: Position) -> list[int]:
    """The seats with the best score, the first to get there first."""
    best = (min if rules.points_are_bad else max)(seat.score for seat in position.seats)
    level = (seat for seat in position.seats if seat.score == best)
    return [seat.id for seat in sorted(level, key=lambda seat: seat.since)]


def _winners(rules: Rules, position: Position) -> list[int]:
    """Who has won once the leader has been chased."""
    # Nobody can pass an exact target, so a last turn is a chance to share the win.
    return best_placed(rules, position) if rules.exact_target else [position.leader.id]


def has_reached_target(rules: Rules, seat: Seat) -> bool:
    """Whether this score brings the end of the game. None does in a game of so many rounds."""
    return seat.score >= rules.target and not rules.rounds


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
    if position.due:
        due = tuple(seat for seat in position.due if seat != position.mover)
        position = replace(position, due=due)
    return _pass_over(rules, position)


def _pass_over(rules: Rules, position: Position) -> Position:
    position = cleared(position)
    if position.mover is None:
        return position
    waiting = may_play(position)
    if not waiting:
        return won(position, *_winners(rules, position))
    return replace(position, mover=next_among(position, waiting))


def review_lead(rules: Rules, position: Position, leader_before: int | None = None) -> Position:
    """After a change of scores, seats or target: end the game, or review its last round."""
    leader = position.leader
    if not has_reached_target(rules, leader):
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


def credited(rules: Rules, seat: Seat, points: int, move_number: int) -> Seat:
    """The seat with these points added to its score, which may open it."""
    score = seat.score + points
    opened = seat.opened or (points > 0 and max(score, points) >= rules.opening)
    return replace(seat, score=score, opened=opened, since=move_number)


def award(rules: Rules, position: Position, seat: Seat, points: int, move_number: int) -> Position:
    """Add points to a player's score, which may reach the target."""
    after = with_seat(position, credited(rules, seat, points, move_number))
    return review_lead(rules, after, position.leader.id)


def settle(rules: Rules, position: Position) -> Position:
    """After a change from outside a turn, move on if the mover is away or has no turn left."""
    if position.dice or position.gift or position.mover in may_play(position):
        return position
    return _pass_over(rules, position)


def roll_off(position: Position, face: int | None = None) -> Position:
    """Take the mover's die, if given, and find who throws next or who starts."""
    faces = dict(position.roll_off)
    if face and position.mover is not None:
        faces[position.mover] = face
    if all(faces.values()):
        faces = {seat: 0 for seat, shown in faces.items() if shown == max(faces.values())}
    mover = next(seat.id for seat in position.seats if faces.get(seat.id) == 0)
    return replace(position, mover=mover, roll_off=tuple(faces.items()) if len(faces) > 1 else ())
