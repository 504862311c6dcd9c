"""How bots choose, at each strength."""

import numpy as np

from farkle_pi.game.game import Game
from farkle_pi.game.moves import Strength
from farkle_pi.game.turn_moves import FARKLES_TO_A_PENALTY
from farkle_pi.strategy.advice import Adviser
from farkle_pi.strategy.choices import (
    Choice,
    first_handfuls,
    first_throw_penalty,
    for_most_points,
    mover_of,
    next_handful,
    sensible_choices,
    throwing_points,
)
from farkle_pi.strategy.countdown import turns_left
from farkle_pi.strategy.giveaway import Giveaway
from farkle_pi.strategy.throws import Handful, risk_of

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
    risk = risk_of(game.rules, next_handful(game, keep))
    third = mover_of(game).farkles == FARKLES_TO_A_PENALTY - 1
    at_stake = game.turn_points + keep.points + (game.rules.third_farkle if third else 0)
    bold = risk < SMALL_RISK and at_stake < WORTH_KEEPING
    roll = Choice(keep, bank=False)
    return roll if (bold or not risk) and roll in choices else choices[0]


def piggybacks(game: Game, strength: Strength, adviser: Adviser) -> bool:
    """Whether to throw the leftovers, and not a full set."""
    if not game.position.leftovers:
        return False
    stakes = first_handfuls(game)
    full_set, leftovers = stakes
    if game.rules.exact_target and stakes[leftovers] >= game.points_to_target:
        return False
    if strength == "cautious":
        return risk_of(game.rules, leftovers) < 2 * SMALL_RISK
    if strength == "best play":
        chances = adviser.first_throws(game)
        return chances[leftovers.dice] > chances[full_set.dice]

    def points(handful: Handful) -> float:
        penalty = first_throw_penalty(game) * risk_of(game.rules, handful)
        return throwing_points(game, stakes[handful], handful) - penalty

    return points(leftovers) > points(full_set)


def give_to(game: Game) -> str:
    """Which of the tied players gets the bank."""
    prospects = Giveaway(game.rules, game.position, turns_left(game))
    gift = np.array([game.position.gift])

    def merit(name: str) -> tuple[float, bool]:
        return float(prospects.given(gift, [game.seat_named(name)])[0]), name != game.turn

    return max(game.tied, key=merit)
