"""Picks the few turns and choices on which a game turned."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from farkle_pi.game.dice import Faces
from farkle_pi.game.game import Game
from farkle_pi.game.ledger import Column, Line
from farkle_pi.game.moves import Bank, Throw
from farkle_pi.game.turns import Turn
from farkle_pi.strategy.slips import Slip, on_the_table
from farkle_pi.support.words import _

# A turning point is one of the few largest swings or slips, and is at least this large.
SWINGS_SHOWN, REAL_SWING = 3, 0.15
SLIPS_SHOWN, REAL_COST, REAL_POINTS_LOST = 2, 0.01, 50


class TurningPoint(Struct, frozen=True):
    """A turn that swung the game, or a choice that cost much."""

    turn: int
    round: int
    player: str
    at_stake: int
    dice: Faces
    words: str
    done: str = ""  # These two are for a choice.
    better: str = ""


class Slipped(NamedTuple):
    """A slip, and who made it."""

    player: Column
    game: Game  # as the player saw it
    slip: Slip


def turning_points(
    turns: list[Line], chances: list[dict[Column, float]], slipped: list[Slipped]
) -> list[TurningPoint]:
    """At most one for each turn, in order of play.

    Args:
        chances: Everybody's, at the start and after each turn.
        slipped: The costliest first.
    """
    points = {point.turn: point for point in (*_swings(turns, chances), *_costly(slipped))}
    return [points[turn] for turn in sorted(points)]


def _costly(slipped: list[Slipped]) -> Iterator[TurningPoint]:
    """The costliest slips, with the worst last."""
    for player, game, slip in reversed(slipped[:SLIPS_SHOWN]):
        if slip.cost >= REAL_COST or slip.points_lost >= REAL_POINTS_LOST:
            at_stake = on_the_table(game) or slip.turn_points
            told = (slip.dice, slip.words, slip.done, slip.better)
            yield TurningPoint(slip.turn, game.round, player.name, at_stake, *told)


def _swings(turns: list[Line], chances: list[dict[Column, float]]) -> Iterator[TurningPoint]:
    """The turns that most changed the chance of whoever got their points, or got none."""
    swings = [
        (line, before[line.receiver], after[line.receiver])
        for line, (before, after) in zip(turns, pairwise(chances), strict=True)
        if before.keys() == after.keys() and line.receiver in before
    ]
    swings.sort(key=lambda swing: -abs(swing[2] - swing[1]))
    for line, before, after in swings[:SWINGS_SHOWN]:
        assert line.turn
        # A turn with points that cut the chance, or one without that raised it, was no cause.
        is_the_cause = line.turn.after.rules.points_are_bad or after < before or line.points > 0
        if abs(after - before) >= REAL_SWING and (is_the_cause or line.kind == "won"):
            at_stake = line.points if line.kind == "banked" else _lost_in(line.turn)
            words = _of_a_swing(line, before, after)
            yield TurningPoint(line.turn.number, line.round, line.player.name, at_stake, (), words)


def _lost_in(turn: Turn) -> int:
    """What a turn that was not banked had come to."""
    last, move = turn.after.undo(), turn.after.last and turn.after.last.move
    if not isinstance(move, Throw | Bank):
        return on_the_table(last)
    return last.turn_points + sum(
        keep.points for keep in last.legal_keeps if keep.dice == move.keep
    )


def _of_a_swing(line: Line, before: float, after: float) -> str:
    values = {"name": line.receiver.name, "points": line.points, "before": before, "after": after}
    if line.receiver is not line.player:
        return _(
            "{name} was given {points:,}, and went from a {before:.0%} chance to {after:.0%}.",
            **values,
        )
    if line.kind == "banked":
        return _(
            "{name} banked {points:,}, and went from a {before:.0%} chance to {after:.0%}.",
            **values,
        )
    if line.kind == "farkle":
        return _("{name} farkled, and went from a {before:.0%} chance to {after:.0%}.", **values)
    if line.kind == "won":
        return _("{name} won with one throw, from a {before:.0%} chance.", **values)
    return _("{name} scored nothing, and went from a {before:.0%} chance to {after:.0%}.", **values)
