"""How bots choose, at each strength."""

import numpy as np

from farkle_pi.game.game import Game
from farkle_pi.game.judge import FARKLES_TO_A_PENALTY
from farkle_pi.game.moves import Strength
from farkle_pi.strategy.advice import Adviser
from farkle_pi.strategy.choices import (
    Choice,
    for_most_points,
    mover_of,
    sensible_choices,
    throwing_points,
)
from farkle_pi.strategy.giveaway import Giveaway
from farkle_pi.strategy.throws import farkle_chances

__all__ = ["Choice", "choose", "give_to", "piggybacks"]

SMALL_RISK = 0.1  # of a farkle
WORTH_KEEPING = 500  # points that a cautious bot never risks
TOKEN_GIFT = 50  # a farkle that gives less is as good as free


def choose(game: Game, strength: Strength, adviser: Adviser) -> Choice:
    """What to do with the throw on the table."""
    # Where points are bad and farkles are free, best play would farkle for ever.
    stalls = game.rules.points_are_bad and game.rules.farkle_gift < TOKEN_GIFT
    if strength == "best play" and not stalls:
        advice = adviser.advise(game)
        if advice.keep:
            return Choice(advice.keep, advice.action == "bank")
    choices = sensible_choices(game)
    return _cautious(game, choices) if strength == "cautious" else for_most_points(game, choices)


def _cautious(game: Game, choices: list[Choice]) -> Choice:
    """Take the highest keep, and bank it unless there is little to lose and little risk."""
    keep = choices[0].keep
    risk = farkle_chances(game.rules)[game.dice_after(keep)]
    third = mover_of(game).farkles == FARKLES_TO_A_PENALTY - 1
    at_stake = game.turn_points + keep.points + third * game.rules.third_farkle
    bold = risk < SMALL_RISK and at_stake < WORTH_KEEPING
    roll = Choice(keep, bank=False)
    return roll if (bold or not risk) and roll in choices else choices[0]


def piggybacks(game: Game, strength: Strength, adviser: Adviser) -> bool:
    """Whether to throw the leftovers, and not a full set."""
    if not (leftovers := game.position.leftovers):
        return False
    if strength == "cautious":
        return farkle_chances(game.rules)[leftovers.dice] < 2 * SMALL_RISK
    if strength == "most points":
        afresh = throwing_points(game, 0, game.rules.dice)
        return throwing_points(game, leftovers.points, leftovers.dice) > afresh
    chances = adviser.first_throws(game)
    return chances[leftovers.dice] > chances[game.rules.dice]


def give_to(game: Game) -> str:
    """Which of the tied players gets the bank."""
    prospects, gift = Giveaway(game.rules, game.position), np.array([game.position.gift])

    def merit(name: str) -> tuple[float, bool]:
        return float(prospects.given(gift, [game.seat_named(name)])[0]), name != game.turn

    return max(game.tied, key=merit)
