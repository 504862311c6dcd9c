"""Changes to who is playing: names, joining, leaving and the order of seats."""

from collections.abc import Iterable

from msgspec.structs import replace

from farkle_pi.game.moves import Join, Position, Seat
from farkle_pi.game.rules import Rules
from farkle_pi.game.standings import cleared, pass_turn, review_lead, roll_off, settle
from farkle_pi.support import names
from farkle_pi.support.errors import IllegalMoveError, InvalidInputError

MOST_PLAYERS = 12
UNNAMED = ["P1", "P2"]


def checked_name(name: str, others: Iterable[Seat]) -> str:
    """The name, tidied.

    Raises:
        InvalidInputError: It is empty, too long, not printable, or taken by one of `others`.
    """
    name = names.checked_name(name)
    if any(names.comparable(seat.name) == names.comparable(name) for seat in others):
        raise InvalidInputError(f"Two players are called {name}")
    return name


def seated(players: Iterable[str]) -> tuple[Seat, ...]:
    """A seat for each name, in order of play.

    Raises:
        InvalidInputError: There are too few or too many names, or one is not allowed.
    """
    players = list(players)
    if not 1 <= len(players) <= MOST_PLAYERS:
        raise InvalidInputError(f"A game has 1 to {MOST_PLAYERS} players, not {len(players)}")
    seats: list[Seat] = []
    for name in players:
        seats.append(Seat(len(seats), checked_name(name, seats)))
    return tuple(seats)


def join(position: Position, newcomer: Join, move_number: int) -> Position:
    """The position with one more player, in the last seat."""
    if len(position.seats) == MOST_PLAYERS:
        raise IllegalMoveError(f"The table is full, with {MOST_PLAYERS} players")
    seat = Seat(
        id=MOST_PLAYERS + move_number,
        name=checked_name(newcomer.name, position.seats),
        since=move_number,
        bot=newcomer.bot,
        box_throws=newcomer.box_throws,
    )
    return replace(
        position,
        seats=(*position.seats, seat),
        due=None if position.due is None else (*position.due, seat.id),
        roll_off=(*position.roll_off, (seat.id, 0)) if position.roll_off else (),
    )


def leave(rules: Rules, position: Position, leaver: Seat) -> Position:
    """The position without a player. If it was their turn, the next seat starts afresh."""
    if len(position.seats) == 1:
        raise IllegalMoveError("The last player cannot leave")
    if position.mover == leaver.id:
        position = replace(position, mover=pass_turn(rules, replace(position, due=None)).mover)
        position = cleared(position)
    due = position.due
    position = replace(
        position,
        seats=tuple(seat for seat in position.seats if seat != leaver),
        tied=(),
        due=None if due is None else tuple(seat for seat in due if seat != leaver.id),
        roll_off=tuple(entry for entry in position.roll_off if entry[0] != leaver.id),
    )
    return roll_off(position) if position.roll_off else settle(rules, review_lead(rules, position))


def reseat(position: Position, seat: Seat, place: int, unstarted: bool) -> Position:
    """The position with a player moved to `place`. If `unstarted`, the first seat starts."""
    if not 0 <= place < len(position.seats):
        raise IllegalMoveError(f"There is no seat {place + 1}")
    others = [other for other in position.seats if other != seat]
    position = replace(position, seats=(*others[:place], seat, *others[place:]))
    if position.roll_off:
        return roll_off(position)
    return replace(position, mover=position.seats[0].id) if unstarted else position
