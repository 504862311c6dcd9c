"""A game as a list of its turns."""

from itertools import pairwise

from msgspec import Struct

from farkle_pi.game import moves
from farkle_pi.game.dice import Faces
from farkle_pi.game.game import Game


class PastTurn(Struct, frozen=True):
    seat: int
    throws: tuple[Faces, ...]
    ending: str  # "banked", "farkle", "gave up", or "won" at once
    points: int  # banked, or lost to a penalty
    scores: dict[int, int]  # by seat, after it


def in_order_of_play(game: Game) -> list[Game]:
    return list(game.history())[::-1]


def names_in(game: Game) -> dict[int, str]:
    """Everybody who took part, under the name that they had last."""
    return {seat.id: seat.name for past in in_order_of_play(game) for seat in past.position.seats}


def turns_of(game: Game) -> list[PastTurn]:
    turns, throws = list[PastTurn](), list[Faces]()
    for before, after in pairwise(in_order_of_play(game)):
        assert after.last
        move, outcome, mover = after.last.move, after.last.outcome, before.position.mover
        if threw := isinstance(move, moves.Throw):
            throws.append(move.dice)
        if mover is not None and (outcome.ending or (threw and not after.turn)):
            points = sum(points for _, points in outcome.changes)
            scores = {seat.id: seat.score for seat in after.position.seats}
            turns.append(PastTurn(mover, tuple(throws), outcome.ending or "won", points, scores))
        if outcome.ending or after.position.mover != mover:
            throws = []
    return turns
