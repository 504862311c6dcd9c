"""Whole games from drawn frames to final scores: `python -m benchmarks.games [GAMES] [TARGET]`."""

import sys

from farkle_pi.events.announcement import AnnouncementKind
from tests.sim.filmed_games import play


def main(games: int = 20, target: int = 10_000) -> None:
    """Film and score some games, and print whether each ended on the right scores."""
    right = 0
    for seed in range(games):
        truth, replayed = play(seed, target)
        shown = replayed.table.game
        agreed = (shown.scores, shown.winner) == (truth.scores, truth.winner)
        if agreed:
            right += 1
        verdict = "right" if agreed else f"WRONG, {shown.scores} for"
        kinds = (AnnouncementKind.THROW, AnnouncementKind.UNSURE, AnnouncementKind.QUESTION)
        counts = {str(kind): replayed.counts[kind] for kind in kinds}
        print(
            f"Game {seed}: {verdict} {truth.scores} {counts}",
            flush=True,
        )
    print(f"{right} of {games} games right")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
