"""Films turns whose dice obey physics, and scores them with and without the watcher's account.

`python -m benchmarks.filmed_physics [GAMES] [SEED]`. It needs MuJoCo, and a few seconds a turn.
"""

import sys
from collections import Counter

from msgspec.structs import asdict

from benchmarks.habits import print_table
from farkle_pi.events.camera_events import Account
from farkle_pi.vision.reader import Reader
from tests.referee.evening import ALL, Figures
from tests.referee.filmed_physics import (
    play,
)
from tests.referee.physical_players import STYLES

TURNS_A_GAME = 10


def main(games: int = 10, seed: int = 100) -> None:
    """Print the referee's figures, and how true the accounts were. The styles take turns."""
    reader, styles = Reader(), list(STYLES)
    with_accounts, without_accounts = Figures(), Figures()
    tally = Counter[tuple[str, str]]()
    for game in range(games):
        camera, first, second = play(styles[game % len(styles)], seed + game, TURNS_A_GAME, reader)
        with_accounts += first
        without_accounts += second
        tally += camera.tally
    print_table([("the account", with_accounts, ALL), ("stills alone", without_accounts, ALL)])
    print("\n| Dice that were | In truth | In an account | Of those, wrongly |\n|---|--:|--:|--:|")
    for word in asdict(Account()):
        print(
            f"| {word} | {tally[word, 'true']} | {tally[word, 'said']} | {tally[word, 'wrong']} |"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
