"""The review of a game: how the chances of winning went, and where it turned."""

from itertools import takewhile

from msgspec import Struct

from farkle_pi.game.game import Game
from farkle_pi.game.ledger import Ledger
from farkle_pi.game.moves import Throw
from farkle_pi.strategy.advice import Adviser
from farkle_pi.strategy.choices import (
    mover_of,
)
from farkle_pi.strategy.slips import Slip, slips_in
from farkle_pi.strategy.turning_points import Slipped, TurningPoint, turning_points

SLIPS_KEPT = 3


class Player(Struct, frozen=True):
    """One player's part of a review."""

    name: str
    chances: list[float | None]  # at the start and after each turn; None while not in the game
    slips: list[Slip]  # costliest first


class Review(Struct, frozen=True):
    """The review of a whole game."""

    players: list[Player]
    turns: list[str]  # who took each
    exact: bool  # all of it
    winners: list[str]
    turning_points: list[TurningPoint]  # in order of play
    choices: int  # How many throws left a choice to judge. A turn entered as points has none.


def review(game: Game, adviser: Adviser) -> Review:
    """Review every move that stands in a game. A choice is judged by the scores then shown."""
    games = list(game.history())[::-1]
    ledger = Ledger(game)
    turns = [line for line in ledger.lines if line.turn]
    unplayed = takewhile(lambda past: not (past.progress.turns or _is_in_a_turn(past)), games)
    moments = [[games[0], *unplayed][-1].move_number, *(line.move for line in turns)]
    if turns and game.winners:
        moments[-1] = game.move_number  # A correction may have ended it, or changed the winner.
    # One pass, since a turn's chances and its choices share a plan, and few plans are kept.
    slipped: list[Slipped] = []
    weighed, charted = [], set(moments)
    for past in games:
        if past.before:
            slipped += (
                Slipped(ledger.column_of[mover_of(past.before).id], past.before, slip)
                for slip in slips_in(past.before, past, adviser)
            )
        if past.move_number in charted:
            weighed.append(adviser.chances(past))
    slipped.sort(key=lambda each: (-each.slip.cost, -each.slip.points_lost))
    by_seat, exact = zip(*weighed, strict=True)
    chances = [{ledger.column_of[seat]: each[seat] for seat in each} for each in by_seat]
    players = [
        Player(
            column.name,
            [moment.get(column) for moment in chances],
            [each.slip for each in slipped if each.player is column][:SLIPS_KEPT],
        )
        for column in dict.fromkeys(ledger.column_of.values())
        if any(column in moment for moment in chances)
    ]
    all_exact = all(exact) and all(slip.exact for player in players for slip in player.slips)
    return Review(
        players,
        [line.player.name for line in turns],
        all_exact,
        game.winners,
        turning_points(turns, chances, slipped),
        sum(1 for past in games if past.dice and past.last and isinstance(past.last.move, Throw)),
    )


def _is_in_a_turn(game: Game) -> bool:
    return bool(game.dice or game.position.gift)
