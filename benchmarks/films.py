"""Whole games from pixels to score: `python -m benchmarks.films [GAMES] [SEED] [TURNS]`.

Physics throws the dice, and most turns have a mishap. It needs MuJoCo, and some seconds a turn.
"""

import sys

from benchmarks.habits import print_table
from farkle_pi.vision.reader import Reader
from tests.referee.evening import ALL, Figures
from tests.referee.filmed_physics import HIDING, NOTHING, PLAIN, play
from tests.sim.mishaps import MISHAPS


def main(games: int = 10, seed: int = 100, most_turns: int = 20) -> None:
    """Print how often the box asks, and how often it is silently wrong, by mishap."""
    reader = Reader()
    figures = sum((play(seed + game, reader, most_turns) for game in range(games)), Figures())
    rows = [(f"**{name}**", figures, name) for name in (ALL, NOTHING, PLAIN, HIDING)]
    print_table(rows + [(name, figures, name) for name in MISHAPS])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
