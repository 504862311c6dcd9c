"""How the referee copes with dice that obey physics: `python -m benchmarks.physics [GAMES] [SEED]`.

It needs MuJoCo, which the `dev` extra installs. The referee is given stills, with no account.
"""

import sys

from benchmarks.habits import ALL, Evening, Figures, print_table
from benchmarks.physical_players import MISHAPS, STYLES, PhysicalFamily

TURNS_A_GAME = 25


def measure(style: str, games: int, seed: int) -> Figures:
    """Play so many games in one style, each by a family that the referee has never met."""
    total = Figures()
    for game in range(games):
        evening = Evening(STYLES[style], f"{seed} {style} {game}", PhysicalFamily)
        for _ in range(TURNS_A_GAME):
            evening.turn()
        total += evening.figures
    return total


def main(games: int = 20, seed: int = 100) -> None:
    """Print the figures by style, and by mishap. `games` is for each style."""
    by_style = {style: measure(style, games, seed) for style in STYLES}
    total = sum(by_style.values(), Figures())
    rows = [(style, figures, ALL) for style, figures in by_style.items()]
    print_table([*rows, ("**All turns**", total, ALL), *((name, total, name) for name in MISHAPS)])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
