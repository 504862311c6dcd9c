"""Throws for a seat with no dice at the table, as the commands that a recording can hold."""

from random import Random

from farkle_pi import intents
from farkle_pi.errors import IllegalMoveError
from farkle_pi.events import Intent
from farkle_pi.game.box_dice import fair_throw
from farkle_pi.referee.story import Story


def box_throw(rng: Random, story: Story, piggyback: bool) -> list[Intent]:
    game = story.game
    if game.position.gift and not game.tied:
        return [intents.Determine(rng.choice(game.rules.determinator))]
    if not (game.mover and game.mover.box_throws and game.throw_sizes):
        raise IllegalMoveError("The box has nothing to throw")
    if game.dice:
        keep = story.evidence.highlighted(game)
        thrown = fair_throw(rng, game, game.dice_after(keep), keep.dice)
        return [intents.Pick(keep.dice), intents.Typed(thrown)]
    count = 1 if game.position.roll_off else min(game.throw_sizes) if piggyback else game.rules.dice
    return [intents.Typed(fair_throw(rng, game, count))]
