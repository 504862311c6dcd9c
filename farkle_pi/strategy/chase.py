"""The last round: the chance of catching a leader."""

import numpy as np

from farkle_pi.strategy.turn import Array, Turn

UNLIKELY = 1e-4  # two turns as unlikely as this never decide a game


def reach_chances(turn: Turn, span: int) -> Array:
    """The chance of banking at least 0, 1, ... `span` levels, for one who wants nothing else."""
    levels = 2 * span if turn.rules.forces_throws else span
    banked = np.ones((len(turn.totals(levels)), 1, 1))
    banked[:span] = 0
    chances = turn.play(levels, banked, 0, 1, span)[span - 1 :: -1, -1, 0]
    return np.append(1.0, chances)


def long_turn(reach: Array) -> int:
    """The levels that a turn is unlikely to make, or all of them if there are none such."""
    return int(np.count_nonzero(reach > UNLIKELY))


def chase_chances(turn: Turn, span: int, beyond: int, least: int, replies: Array) -> Array:
    """The chance of winning with one turn from 0, 1, ... `span` levels behind.

    `replies` are the chances that the leader then has, by the same measure. Leads of up to
    `beyond` are played for, and `least` is the smallest bank.
    """
    leads = turn.totals(span + beyond + least) - span
    # A case for each lead that the smallest bank may force.
    forced = np.arange(1, max(least, 1) + 1)
    holds = np.where(leads > 0, 1 - replies.take(leads, mode="clip"), 0)
    banked = np.broadcast_to(holds[:, None, None], (len(leads), 1, len(forced)))
    throwing = turn.play(span + beyond + least, banked, 0, 1, span + forced)
    behind = np.arange(span + 1)
    return np.asarray(throwing[span - behind, -1, np.maximum(least - behind, 1) - 1])


def duel_chances(turn: Turn, span: int, beyond: int, least: int, tolerance: float) -> Array:
    """As `chase_chances`, for two players who go on replying until one of them fails."""
    chances = np.zeros(span + 1)
    while True:
        better = chase_chances(turn, span, beyond, least, chances)
        if np.abs(better - chances).max() < tolerance:
            return better
        chances += (better - chances) * 0.75  # a full step would overshoot, to and fro
