"""How the referee copes with dice that obey physics: `python -m benchmarks.physics [GAMES] [SEED]`.

It needs MuJoCo, which the `dev` extra installs. The referee is given stills, with no account.
"""

import sys

from benchmarks.habits import print_table
from tests.referee.evening import ALL, Figures
from tests.referee.physical_games import measure
from tests.referee.physical_players import MISHAPS, STYLES


def main(games: int = 20, seed: int = 100) -> None:
    """Print the figures by style, and by mishap. `games` is for each style."""
    by_style = {style: measure(style, games, seed) for style in STYLES}
    total = sum(by_style.values(), Figures())
    rows = [(style, figures, ALL) for style, figures in by_style.items()]
    print_table([*rows, ("**All turns**", total, ALL), *((name, total, name) for name in MISHAPS)])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
