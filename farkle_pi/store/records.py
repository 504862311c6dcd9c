"""The saved form of a game, which the journal and bundles share."""

from collections.abc import Iterable
from typing import TypeVar

import msgspec
from msgspec import Struct

from farkle_pi.errors import DamageError, NewerFormatError
from farkle_pi.game.game import Game
from farkle_pi.game.moves import Played, Position
from farkle_pi.game.rules import Rules

FORMAT = 1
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
    except (msgspec.DecodeError, UnicodeError) as error:
        raise DamageError(f"{source} is damaged: {error}") from error


def restore(start: str | bytes, steps: Iterable[str | bytes], source: object) -> Game:
    refuse_newer(decode(start, _Versioned, source).format, source)
    opening = decode(start, Start, source)
    game = Game(opening.rules, opening.position)
    for step in (decode(text, Step, source) for text in steps):
        if not 0 <= step.back <= game.step:
            raise DamageError(f"{source} is damaged: it takes back a move that was never made")
        for _ in range(step.back):
            game = game.undo()
        for played in step.moves:
            game = game.apply(played)
    return game


def encode(record: object) -> str:
    return msgspec.json.encode(record).decode()
