"""How often best play wins: `python -m benchmarks.bots [calculated|duels|tables]...`."""

import sys
from collections.abc import Sequence
from math import sqrt
from random import Random

import numpy as np

from farkle_pi.game.game import Game
from farkle_pi.game.moves import Strength
from farkle_pi.game.rules import Rules
from farkle_pi.strategy import bots, shelf
from farkle_pi.strategy.advice import Adviser
from farkle_pi.strategy.odds import most_points
from farkle_pi.strategy.solution import exact_turn
from farkle_pi.strategy.throws import offers
from farkle_pi.strategy.turn import Array

DUELS = 10_000  # from each seat
TABLE_GAMES = 1200


def _throw(rules: Rules, count: int, rng: Random) -> list[str]:
    faces = [(rng.randint(1, 6), red) for red in rng.sample(range(1, 7), count)]
    return [f"{face}r" if rules.red_faces and face == red else str(face) for face, red in faces]


def play(rules: Rules, strengths: Sequence[Strength], adviser: Adviser, rng: Random) -> Game:
    """A whole game between bots, which are named for their seats."""
    game = Game.start(map(str, range(len(strengths))), rules)
    while game.turn:
        strength, leftovers = strengths[int(game.turn)], game.position.leftovers
        if game.tied:
            game = game.give(bots.give_to(game))
        elif game.position.gift:
            game = game.determine(rng.choice(rules.determinator))
        elif game.dice:
            keep, bank = bots.choose(game, strength, adviser)
            left = game.dice_after(keep)
            game = game.bank(keep) if bank else game.throw(_throw(rules, left, rng), keep)
        elif leftovers and bots.piggybacks(game, strength, adviser):
            game = game.throw(_throw(rules, leftovers.dice, rng))
        else:
            game = game.throw(_throw(rules, rules.dice, rng))
    return game


def _share(rules: Rules, players: int, seats: list[int]) -> str:
    """One game for each of the seats, with best play in it and most points in the others."""
    adviser, rng, won = Adviser(None), Random(f"{rules.name} {players} {seats[0]}"), 0.0
    for seat in seats:
        strengths: list[Strength] = ["most points"] * players
        strengths[seat] = "best play"
        winners = play(rules, strengths, adviser, rng).winners
        won += winners.count(str(seat)) / len(winners)
    share = won / len(seats)
    return f"{len(seats):,} | {share:.4f} ± {sqrt(share * (1 - share) / len(seats)):.4f}"


def duels() -> None:
    for seat, name in enumerate(("first", "second")):
        print(
            f"| `minimal` | 2, going {name} | {_share(Rules.load('minimal'), 2, [seat] * DUELS)} |"
        )


def tables() -> None:
    for preset, players in (("standard", 3), ("standard", 4), ("twisted", 3)):
        seats = [game % players for game in range(TABLE_GAMES)]
        print(f"| `{preset}` | {players} | {_share(Rules.load(preset), players, seats)} |")


def _most_points_turns(rules: Rules, size: int) -> Array:
    """The chance of each score after a turn, as `[before, after]`. What is missing has won."""
    step, best = exact_turn(rules).step, most_points(rules)
    scores, after = np.arange(size), np.zeros((size, 2 * size))
    throwing = np.zeros((size, rules.dice + 1, size))  # by level, dice and score
    throwing[0, rules.dice] = 1
    for level in range(size):
        for dice, offered in offers(rules).items():
            for offer, chance in offered.items():
                ways = [(level * step + points, left) for points, left in offer.keeps]
                worths = [(max(t, float(best.throwing(t, left))), t, left) for t, left in ways]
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
    found = shelf.find(rules, None)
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
