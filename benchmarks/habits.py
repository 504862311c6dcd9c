"""How the referee copes with simulated players: `python -m benchmarks.habits [TURNS] [SEED]`."""

import sys

from farkle_pi.sim.players import TIDY, UNTIDY
from tests.referee.evening import ALL, Figures, measure


def print_table(rows: list[tuple[str, Figures, str]]) -> None:
    """Print rates in 100 turns. Each row has a name, its figures, and the habit to look up."""
    print("| In 100 turns with | Turns | Questions | Silently wrong | Assumption shown |")
    print("|---|--:|--:|--:|--:|")
    for name, figures, habit in rows:
        count = figures.turns[habit]
        tallies = (figures.questions, figures.wrong, figures.assumptions)
        rates = " | ".join(f"{100 * tally[habit] / max(count, 1):.2f}" for tally in tallies)
        print(f"| {name} | {count} | {rates} |")


def main(turns: int = 10_000, seed: int = 100) -> None:
    """Print the figures as a table."""
    tidy, untidy = measure(TIDY, turns, seed), measure(UNTIDY, turns, seed)
    rows = [("**Tidy players**", tidy, ALL), ("**The mix**", untidy, ALL)]
    print_table(rows + [(habit, untidy, habit) for habit in UNTIDY])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
