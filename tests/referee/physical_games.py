"""Games whose dice obey physics, given to the referee as stills with no account."""

from tests.referee.evening import Evening, Figures
from tests.referee.physical_players import STYLES, PhysicalFamily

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
