"""The saved form of a game, which the journal and bundles share."""

from collections.abc import Iterable
from typing import TypeVar

import msgspec
from msgspec import Struct

from farkle_pi.game.dice import PLAIN, RED
from farkle_pi.game.game import Game
from farkle_pi.game.moves import Correct, Played, Position
from farkle_pi.game.rules import Rules
from farkle_pi.game.seating import MOST_PLAYERS
from farkle_pi.support.errors import DamageError, NewerFormatError

# Format 2 has more moves, fields and rule keys. A record of format 1 is also one of format 2.
FORMAT = 2
_FACES = {*PLAIN, *RED}
Kind = TypeVar("Kind")


class Start(Struct, frozen=True, omit_defaults=True):
    """How a game began: the first record of every saved game."""

    format: int
    rules: Rules
    position: Position
    orders: tuple[str, ...] = ()  # the ids of the orders that began it


class Step(Struct, frozen=True, omit_defaults=True):
    """Take back some moves, then make others. An undo, a fix and a plain move are all this."""

    back: int = 0
    moves: tuple[Played, ...] = ()


class SavedStep(Step, frozen=True):
    """A step as the journal saves it, with the ids of the orders that made it."""

    orders: tuple[str, ...] = ()


class _Ordered(Struct):
    orders: tuple[str, ...] = ()


class _Versioned(Struct):
    format: int


def start_of(game: Game) -> tuple[Start, Game]:
    """The record of how a game began, and the game as it was then."""
    *_, first = game.history()
    return Start(FORMAT, first.rules, first.position), first


def step_between(before: Game, after: Game) -> Step:
    """The step that leads from one state of a game to another."""
    back, ahead = after.since(before)
    return Step(back, tuple(game.last for game in ahead if game.last))


def orders_in(record: str, source: object) -> tuple[str, ...]:
    """The ids of the orders in a start or a step. Raises DamageError if it cannot be read."""
    return decode(record, _Ordered, source).orders


def refuse_newer(version: int, source: object) -> None:
    """Raise NewerFormatError if `source` was saved in a later format than ours."""
    if version > FORMAT:
        raise NewerFormatError(
            f"{source} is in format {version}, from a newer Farkle Pi: upgrade to open it"
        )


def decode(text: str | bytes, kind: type[Kind], source: object) -> Kind:
    """Read one JSON record.

    Raises:
        DamageError: It is not a record of that kind. The message names `source`.
    """
    try:
        return msgspec.json.decode(text, type=kind)
    except (TypeError, ValueError, RecursionError) as error:
        raise DamageError(f"{source} is damaged: {error}") from error


def _seats_are_sound(game: Game) -> bool:
    """Whether each seat has its own number and name, and every seat referred to is there."""
    now = game.position
    seats = {seat.id for seat in now.seats}
    referred_to = [*(now.due or ()), *now.winners, *now.tied, *(seat for seat, _ in now.roll_off)]
    if now.mover is not None:
        referred_to.append(now.mover)
    if game.last:
        referred_to += [seat for seat, _ in game.last.outcome.changes]
    are_distinct = len(now.seats) == len(seats) == len(game.scores)
    have_names = all(game.scores)
    return (
        0 < len(seats) <= MOST_PLAYERS
        and are_distinct
        and have_names
        and seats.issuperset(referred_to)
    )


def _dice_are_sound(game: Game) -> bool:
    now = game.position
    move = game.last.move if game.last else None
    faces = [*now.dice, *(face for _, face in now.roll_off if face)]
    faces += [*getattr(move, "dice", ()), *getattr(move, "keep", ())]
    return set(faces) <= _FACES and len(now.dice) <= game.rules.dice


def _turn_is_sound(game: Game) -> bool:
    now = game.position
    if game.last and game.last.outcome.ending == "banked" and not game.last.outcome.changes:
        return False
    move = game.last.move if game.last else None
    if isinstance(move, Correct) and not 1 <= move.turn <= game.progress.turns:
        return False
    if now.roll_off and all(face for _, face in now.roll_off):
        return False
    if now.mover is None:
        return bool(now.winners) and not now.dice and not now.gift
    return not now.winners and (game.rules.points_are_bad or not now.gift)


def _checked(game: Game, source: object) -> Game:
    """The game, if play can go on from it. Whether it could have come about is not asked."""
    if not (_seats_are_sound(game) and _dice_are_sound(game) and _turn_is_sound(game)):
        raise DamageError(f"{source} is damaged: move {game.move_number} makes no sense")
    return game


def restore(start: str | bytes, steps: Iterable[str | bytes], source: object) -> Game:
    """The game that a start record and its steps describe.

    Raises:
        DamageError: A record cannot be read, or play could not go on from it.
        NewerFormatError: A later version saved it.
    """
    refuse_newer(decode(start, _Versioned, source).format, source)
    opening = decode(start, Start, source)
    game = _checked(Game(opening.rules, opening.position), source)
    for step in (decode(text, Step, source) for text in steps):
        if not 0 <= step.back <= game.move_number:
            raise DamageError(f"{source} is damaged: it takes back a move that was never made")
        for _ in range(step.back):
            game = game.undo()
        for played in step.moves:
            game = _checked(game.apply(played), source)
    if game.dice and not game.legal_keeps:
        raise DamageError(f"{source} is damaged: its last throw has no keep")
    return game


def encode(record: object) -> str:
    """One record as a line of JSON."""
    return msgspec.json.encode(record).decode()
