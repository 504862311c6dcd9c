"""A game's turns and changes of score, as the pages are told of the last few."""

from msgspec import Struct

from farkle_pi.game import moves
from farkle_pi.game.dice import Faces
from farkle_pi.game.game import Game
from farkle_pi.game.ledger import Kind, Ledger, Line


class PastTurn(Struct, frozen=True):
    """A turn, or a change of score that was no turn."""

    seat: int
    name: str
    throws: tuple[Faces, ...]
    ending: Kind
    points: int  # Banked, lost to a penalty, or adjusted.
    receiver: str  # Who got the points. In some games that is another player.
    scores: dict[int, int]  # By seat, afterwards.


def throws_of(line: Line) -> tuple[Faces, ...]:
    """The dice of each throw of a turn."""
    made = (step.last.move for step in (line.turn.steps() if line.turn else ()) if step.last)
    return tuple(move.dice for move in made if isinstance(move, moves.Throw))


def recent_turns(game: Game, count: int) -> list[PastTurn]:
    """The last few, the latest first."""
    return [_told(line) for line in Ledger(game).lines[::-1][:count]]


def best_turn(game: Game) -> PastTurn | None:
    """The game's largest bank, or the first of several, if anybody has banked."""
    banks = [line for line in Ledger(game).lines if line.kind == "banked"]
    return _told(max(banks, key=lambda line: line.points)) if banks else None


def _told(line: Line) -> PastTurn:
    player, scores = line.player, {column.seat: score for column, score in line.scores.items()}
    return PastTurn(
        player.seat,
        player.name,
        throws_of(line),
        line.kind,
        line.points,
        line.receiver.name,
        scores,
    )
