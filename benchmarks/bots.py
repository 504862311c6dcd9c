"""How often best play wins: `python -m benchmarks.bots [calculated|duels|tables]...`."""

import sys
from collections.abc import Iterator
from itertools import count, repeat
from math import sqrt
from random import Random
from statistics import mean, stdev

import numpy as np

from farkle_pi.game.moves import Strength
from farkle_pi.game.rules import Rules
from farkle_pi.strategy import table_files
from farkle_pi.strategy.advice import Adviser
from farkle_pi.strategy.odds import most_points
from farkle_pi.strategy.solution import exact_turn
from farkle_pi.strategy.throws import Handful, offers
from farkle_pi.strategy.turn import Array
from tests.strategy.bot_games import play

DUELS = 10_000  # from each seat
DEALS = 1000


def _won(rules: Rules, players: int, seat: int, adviser: Adviser, dice: Iterator[Random]) -> float:
    """One game, with best play in this seat and most points in the others."""
    strengths: list[Strength] = ["most points"] * players
    strengths[seat] = "best play"
    winners = play(rules, strengths, adviser, dice).winners
    return winners.count(str(seat)) / len(winners)


def _share(results: list[float]) -> str:
    return f"{mean(results):.4f} ± {stdev(results) / sqrt(len(results)):.4f}"


def duels() -> None:
    """Best play against most points in `minimal`, from each seat."""
    rules, adviser = Rules.load("minimal"), Adviser(None)
    for seat, name in enumerate(("first", "second")):
        dice = repeat(Random(f"minimal 2 {seat}"))
        results = [_won(rules, 2, seat, adviser, dice) for _ in range(DUELS)]
        print(f"| `minimal` | 2, going {name} | {DUELS:,} | {_share(results)} |")


def tables() -> None:
    """Each deal of dice is played from every seat, which takes much of the luck out."""

    def dice(deal: int) -> Iterator[Random]:
        return (Random(f"{deal} {turn}") for turn in count())

    adviser = Adviser(None)
    for preset, players in (("standard", 3), ("standard", 4), ("twisted", 3)):
        rules = Rules.load(preset)
        results = [
            mean(_won(rules, players, seat, adviser, dice(deal)) for seat in range(players))
            for deal in range(DEALS)
        ]
        print(f"| `{preset}` | {players} | {DEALS * players:,} | {_share(results)} |")


def _most_points_turns(rules: Rules, size: int) -> Array:
    """The chance of each score after a turn, as `[before, after]`. What is missing has won."""
    step, best = exact_turn(rules).step, most_points(rules)
    scores, after = np.arange(size), np.zeros((size, 2 * size))
    throwing = np.zeros((size, rules.dice + 1, size))  # by level, dice and score
    throwing[0, rules.dice] = 1
    for level in range(size):
        for (dice, _), offered in offers(rules).items():
            for offer, chance in offered.items():
                ways = [(level * step + way.points, way.then.dice) for way in offer.ways]
                worths = [
                    (max(t, float(best.throwing(t, Handful(left)))), t, left) for t, left in ways
                ]
                worth, total, left = max(worths, default=(0, 0, 0))
                # If its highest keep reaches the target, it banks that and has won.
                highest = max(ways, default=(0, 0))[0] // step
                if highest >= size:
                    continue
                goes_on = throwing[level, dice] * chance * (scores + highest < size)
                if worth > total:
                    throwing[total // step, left] += goes_on
                else:
                    after[scores, scores + total // step] += goes_on
    return after[:, :size]


def calculated() -> None:
    """Best play against most points in `minimal`, with no dice thrown."""
    rules = Rules.load("minimal")
    found = table_files.find(rules, None)
    assert found
    solution, turn = found[1], exact_turn(rules)
    size = len(solution.wins)
    turns = _most_points_turns(rules, size)
    # Best play's chance, by its own score and the other's, when it is to move and when it waits.
    moving, waiting = np.zeros((size, size)), np.ones((2 * size + turn.highest_keep, size))
    for both in range(2 * size - 2, -1, -1):
        mine = np.arange(max(both - size + 1, 0), min(both + 1, size))
        theirs, levels = both - mine, size - mine[0]
        totals = mine + turn.totals(levels)[:, None, None]
        # Complex numbers compare by their real parts, so those choose and the others keep count.
        banked = solution.after_bank(totals, theirs) + 1j * waiting[totals, theirs]
        banks, or_farkles = (
            turn.play(levels, banked, banked[0, 0].real + farkled, 1, 1)[0, -1].imag
            for farkled in (0j, 1j)
        )
        i_farkle, they_farkle = or_farkles - banks, turns[theirs, theirs]
        they_bank = (turns[theirs] * moving[mine]).sum(axis=1)
        moving[mine, theirs] = (banks + i_farkle * they_bank) / (1 - i_farkle * they_farkle)
        waiting[mine, theirs] = they_bank + they_farkle * moving[mine, theirs]
    print(f"Calculated: {moving[0, 0]:.6f} going first, {waiting[0, 0]:.6f} going second")


if __name__ == "__main__":
    for part in (calculated, duels, tables):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            part()
