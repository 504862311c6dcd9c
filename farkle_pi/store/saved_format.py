"""The saved form of a game, which the journal and bundles share."""

from collections.abc import Iterable
from typing import TypeVar

import msgspec
from msgspec import Struct

from farkle_pi.errors import DamageError, NewerFormatError
from farkle_pi.game.dice import PLAIN, RED
from farkle_pi.game.game import Game
from farkle_pi.game.moves import Played, Position
from farkle_pi.game.rules import Rules
from farkle_pi.game.seating import MOST_PLAYERS

FORMAT = 1
_FACES = {*PLAIN, *RED}
Kind = TypeVar("Kind")


class Start(Struct, frozen=True):
    format: int
    rules: Rules
    position: Position


class Step(Struct, frozen=True, omit_defaults=True):
    """Take back some moves, then make others. An undo, a fix and a plain move are all this."""

    back: int = 0
    moves: tuple[Played, ...] = ()


class _Versioned(Struct):
    format: int


def start_of(game: Game) -> tuple[Start, Game]:
    *_, first = game.history()
    return Start(FORMAT, first.rules, first.position), first


def step_between(before: Game, after: Game) -> Step:
    back, ahead = after.since(before)
    return Step(back, tuple(game.last for game in ahead if game.last))


def refuse_newer(version: int, source: object) -> None:
    if version > FORMAT:
        raise NewerFormatError(
            f"{source} is in format {version}, from a newer Farkle Pi: upgrade to open it"
        )


def decode(text: str | bytes, kind: type[Kind], source: object) -> Kind:
    try:
        return msgspec.json.decode(text, type=kind)
    except (ValueError, RecursionError) as error:
        raise DamageError(f"{source} is damaged: {error}") from error


def _sound(game: Game, source: object) -> Game:
    """Whether it could have come about is not asked, only whether play can go on from it."""
    now, move = game.position, game.last.move if game.last else None
    seats = {seat.id for seat in now.seats}
    named = [*(now.due or ()), *now.winners, *now.tied, *(seat for seat, _ in now.roll_off)]
    named += [] if now.mover is None else [now.mover]
    named += [seat for seat, _ in game.last.outcome.changes] if game.last else []
    faces = [*now.dice, *(face for _, face in now.roll_off if face)]
    faces += [*getattr(move, "dice", ()), *getattr(move, "keep", ())]
    if not (
        0 < len(now.seats) == len(seats) == len(game.scores) <= MOST_PLAYERS
        and all(game.scores)
        and seats.issuperset(named)
        and (now.mover is None) == bool(now.winners)
        and set(faces) <= _FACES
        and len(now.dice) <= game.rules.dice
        and (not now.dice or now.mover is not None)
        and not (
            game.last and game.last.outcome.ending == "banked" and not game.last.outcome.changes
        )
        and (not now.gift or (now.mover is not None and game.rules.points_are_bad))
        and (not now.roll_off or any(not face for _, face in now.roll_off))
    ):
        raise DamageError(f"{source} is damaged: move {game.move_number} makes no sense")
    return game


def restore(start: str | bytes, steps: Iterable[str | bytes], source: object) -> Game:
    refuse_newer(decode(start, _Versioned, source).format, source)
    opening = decode(start, Start, source)
    game = _sound(Game(opening.rules, opening.position), source)
    for step in (decode(text, Step, source) for text in steps):
        if not 0 <= step.back <= game.move_number:
            raise DamageError(f"{source} is damaged: it takes back a move that was never made")
        for _ in range(step.back):
            game = game.undo()
        for played in step.moves:
            game = _sound(game.apply(played), source)
    if game.dice and not game.legal_keeps:
        raise DamageError(f"{source} is damaged: its last throw has no keep")
    return game


def encode(record: object) -> str:
    return msgspec.json.encode(record).decode()
