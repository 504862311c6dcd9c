"""Changes to who is playing: names, joining, leaving and the order of seats."""

from collections.abc import Iterable

from msgspec.structs import replace

from farkle_pi.game.moves import Join, Outcome, Position, Seat
from farkle_pi.game.rules import MOST_POINTS, Rules
from farkle_pi.game.standings import (
    cleared,
    credited,
    next_among,
    review_lead,
    roll_off,
    with_seat,
)
from farkle_pi.support import names
from farkle_pi.support.errors import IllegalMoveError, InvalidInputError
from farkle_pi.support.words import _

MOST_PLAYERS = 12
UNNAMED = ["P1", "P2"]


def checked_name(name: str, others: Iterable[Seat]) -> str:
    """The name, tidied.

    Raises:
        InvalidInputError: It is empty, too long, not printable, or taken by one of `others`.
    """
    name = names.checked_name(name)
    if any(names.comparable(seat.name) == names.comparable(name) for seat in others):
        raise InvalidInputError(_("Two players are called {name}", name=name))
    return name


def check_bots(rules: Rules, players: Iterable[Seat]) -> None:
    """Raise IllegalMoveError if one of these is a bot, and the rules give it nothing to play."""
    for player in players:
        if player.bot and not rules.allows_bots:
            raise IllegalMoveError(_("{name} cannot be a bot in a game of cards", name=player.name))


def _new_seat(rules: Rules, seat_id: int, player: Join, others: Iterable[Seat], since: int) -> Seat:
    name = checked_name(player.name, others)
    seat = Seat(seat_id, name, bot=player.bot, box_throws=player.box_throws)
    check_bots(rules, [seat])
    most = MOST_POINTS if rules.rounds else rules.target - 1
    if not 0 <= player.start <= most:
        raise IllegalMoveError(
            _(
                "{name} can start with 0 to {most:,} points, not {start:,}",
                name=name,
                most=most,
                start=player.start,
            )
        )
    return credited(rules, seat, player.start, since)


def seated(players: Iterable[str | Join], rules: Rules | None = None) -> tuple[Seat, ...]:
    """A seat for each player, in order of play.

    Raises:
        InvalidInputError: There are too few or too many names, or one is not allowed.
        IllegalMoveError: The rules do not allow a bot or a head start.
    """
    joining = [player if isinstance(player, Join) else Join(player) for player in players]
    if not 1 <= len(joining) <= MOST_PLAYERS:
        raise InvalidInputError(
            _("A game has 1 to {most} players, not {count}", most=MOST_PLAYERS, count=len(joining))
        )
    rules = rules or Rules.load()
    seats: list[Seat] = []
    for player in joining:
        seats.append(_new_seat(rules, len(seats), player, seats, since=0))
    return tuple(seats)


def last_seen(name: str, positions: Iterable[Position]) -> tuple[Seat, Position] | None:
    """A player of this name who has left, as they then were. The positions are latest first."""
    known: set[int] = set()
    for count, position in enumerate(positions):
        for seat in position.seats:
            if seat.id in known:
                continue
            known.add(seat.id)
            if count and names.comparable(seat.name) == names.comparable(name):
                return seat, position
    return None


def join(
    rules: Rules, position: Position, player: Join, move_number: int, past: Iterable[Position]
) -> Outcome:
    """Seat one more player. `past` is the game's positions, latest first."""
    if len(position.seats) == MOST_PLAYERS:
        raise IllegalMoveError(_("The table is full, with {most} players", most=MOST_PLAYERS))
    seat = _new_seat(rules, MOST_PLAYERS + move_number, player, position.seats, move_number)
    place, is_owed_a_turn = len(position.seats), True
    changes: tuple[tuple[int, int], ...] = ((seat.id, seat.score),) if seat.score else ()
    known = last_seen(seat.name, past)
    if known:
        old, then = known
        seat = replace(old, name=seat.name, bot=seat.bot, box_throws=seat.box_throws, away=False)
        earlier = {other.id for other in then.seats[: then.seats.index(old)]}
        places = (at for at, other in enumerate(position.seats, 1) if other.id in earlier)
        place, changes = max(places, default=0), ()
        is_owed_a_turn = then.due is None or old.id in then.due
    due = position.due
    after = replace(
        _in_the_roll_off(position, seat),
        seats=(*position.seats[:place], seat, *position.seats[place:]),
        due=(*due, seat.id) if due is not None and is_owed_a_turn else due,
    )
    return Outcome(review_lead(rules, after, position.leader.id), changes=changes)


def _in_the_roll_off(position: Position, seat: Seat) -> Position:
    contenders = position.roll_off
    return replace(position, roll_off=(*contenders, (seat.id, 0))) if contenders else position


def _out_of_the_roll_off(position: Position, seat: Seat) -> Position:
    others = tuple(entry for entry in position.roll_off if entry[0] != seat.id)
    return roll_off(replace(position, roll_off=others)) if others else position


def leave(rules: Rules, position: Position, leaver: Seat) -> Position:
    """The position without a player. If it was their turn, the next seat starts afresh."""
    others = tuple(seat for seat in position.seats if seat != leaver)
    if not others:
        raise IllegalMoveError(_("The last player cannot leave"))
    if position.mover == leaver.id:
        mover = next_among(position, [seat.id for seat in others])
        position = replace(cleared(position), mover=mover)
    due = position.due and tuple(seat for seat in position.due if seat != leaver.id)
    position = replace(position, seats=others, tied=(), due=due)
    return review_lead(rules, _out_of_the_roll_off(position, leaver))


def away(position: Position, seat: Seat) -> Position:
    """The position with a player away. They take no more part in a roll-off."""
    if seat.away:
        raise IllegalMoveError(_("{name} is already away", name=seat.name))
    return _out_of_the_roll_off(with_seat(position, replace(seat, away=True)), seat)


def back(position: Position, seat: Seat) -> Position:
    """The position with a player back at the table."""
    if not seat.away:
        raise IllegalMoveError(_("{name} is not away", name=seat.name))
    return _in_the_roll_off(with_seat(position, replace(seat, away=False)), seat)


def reseat(position: Position, seat: Seat, place: int, unstarted: bool) -> Position:
    """The position with a player moved to `place`. If `unstarted`, the first seat starts."""
    if not 0 <= place < len(position.seats):
        raise IllegalMoveError(_("There is no seat {number}", number=place + 1))
    others = [other for other in position.seats if other != seat]
    position = replace(position, seats=(*others[:place], seat, *others[place:]))
    if position.roll_off:
        return roll_off(position)
    return replace(position, mover=position.seats[0].id) if unstarted else position
