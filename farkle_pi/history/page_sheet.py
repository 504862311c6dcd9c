"""A game's score sheet and its chart of scores, as the page is sent them."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from farkle_pi.game import moves
from farkle_pi.game.combination_names import combination_name
from farkle_pi.game.dice import Faces
from farkle_pi.game.game import Game
from farkle_pi.game.ledger import Ledger, Line
from farkle_pi.game.turns import Turn

_name_of = lru_cache(maxsize=512)(combination_name)


class SheetThrow(Struct, frozen=True):
    """One throw, and what was kept of it."""

    faces: Faces
    keep: Faces
    called: str
    worth: int
    picture: str | None
    farkle: bool


class SheetTurn(Struct, frozen=True):
    """A turn that has ended."""

    number: int
    round: int
    player: str
    points: int
    throws: list[SheetThrow]
    seat: int
    move: int  # Turns and changes are in order of this.
    total: int  # the player's, afterwards
    ending: str
    receiver: str  # Who got the points.
    was: tuple[int, ...]  # The figures that corrections struck out, oldest first.


class Change(Struct, frozen=True):
    """A change of a player's score that was no turn of their own."""

    kind: str  # "start", "roll-off", "adjusted", or "given" in another player's turn
    round: int
    seat: int
    move: int
    points: int
    total: int
    giver: str = ""


class Player(Struct, frozen=True):
    """The head and foot of a column."""

    seat: int
    name: str
    score: int
    away: bool
    left: bool
    won: bool
    away_in: list[int]


class ScoreSheet(Struct, frozen=True):
    """A whole game, turn by turn."""

    game: int
    turns: list[SheetTurn]
    changes: list[Change]
    players: list[Player]
    rounds: int  # with the one in play
    over: bool


def score_sheet(number: int, game: Game) -> ScoreSheet:
    """The sheet of the game that has this number."""
    ledger, end = Ledger(game), game.position
    away = {seat.id for seat in end.seats if seat.away}
    players = [
        Player(
            each.seat,
            each.name,
            each.score,
            each.seat in away,
            each.left,
            each.seat in end.winners,
            sorted(each.away_in),
        )
        for each in ledger.columns
    ]
    rounds = max([game.round if game.mover else 0, *(line.round for line in ledger.lines)])
    turns = [_turn(line, line.turn) for line in ledger.lines if line.turn]
    changes = [_change(line) for line in ledger.lines if _is_a_change(line)]
    return ScoreSheet(number, turns, changes, players, rounds, over=not game.mover)


def scores_by_turn(game: Game) -> list[dict[str, object]]:
    """Each player's score at the start and after each line, or None while they are not playing."""
    ledger = Ledger(game)
    return [
        {"name": column.name, "scores": [0, *(line.scores.get(column) for line in ledger.lines)]}
        for column in ledger.columns
    ]


def _turn(line: Line, turn: Turn) -> SheetTurn:
    return SheetTurn(
        number=turn.number,
        round=turn.round,
        player=line.player.name,
        points=line.points,
        throws=list(_throws(turn)),
        seat=line.player.seat,
        move=line.move,
        total=line.scores[line.player],
        ending=line.kind,
        receiver=line.receiver.name,
        was=turn.struck_out,
    )


def _is_a_change(line: Line) -> bool:
    return not line.turn or line.receiver is not line.player


def _change(line: Line) -> Change:
    kind, giver = ("given", line.player.name) if line.turn else (line.kind, "")
    total = line.scores[line.receiver]
    return Change(kind, line.round, line.receiver.seat, line.move, line.points, total, giver)


def _throws(turn: Turn) -> Iterator[SheetThrow]:
    """A throw's keep is part of the move after it."""
    for game, later in pairwise([*turn.steps(), None]):
        if not (game and game.last and isinstance(game.last.move, moves.Throw)):
            continue
        move = later.last.move if later and later.last else None
        dice = move.keep if isinstance(move, moves.Throw | moves.Bank) else ()
        worth = next((keep.points for keep in game.legal_keeps if keep.dice == dice), 0)
        called = _name_of(game.rules, dice, game.position.aside)
        farkle = turn.ending == "farkle" and not isinstance(move, moves.Throw)
        yield SheetThrow(game.last.move.dice, dice, called, worth, game.last.picture, farkle)
