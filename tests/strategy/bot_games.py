"""Whole games between bots."""

from collections.abc import Iterator, Sequence
from random import Random

from farkle_pi.game.game import Game
from farkle_pi.game.moves import Strength
from farkle_pi.game.rules import Rules
from farkle_pi.strategy import bots
from farkle_pi.strategy.advice import Adviser


def _throw(rules: Rules, dice: int, rng: Random) -> list[str]:
    faces = [(rng.randint(1, 6), red) for red in rng.sample(range(1, 7), dice)]
    return [f"{face}r" if rules.red_faces and face == red else str(face) for face, red in faces]


def _move(game: Game, strength: Strength, adviser: Adviser, rng: Random) -> Game:
    rules, leftovers = game.rules, game.position.leftovers
    if game.tied:
        return game.give(bots.give_to(game))
    if game.position.gift:
        return game.determine(rng.choice(rules.determinator))
    if game.dice:
        keep, bank = bots.choose(game, strength, adviser)
        left = game.dice_after(keep)
        return game.bank(keep) if bank else game.throw(_throw(rules, left, rng), keep)
    if leftovers and bots.piggybacks(game, strength, adviser):
        return game.throw(_throw(rules, leftovers.dice, rng))
    return game.throw(_throw(rules, rules.dice, rng))


def play(
    rules: Rules, strengths: Sequence[Strength], adviser: Adviser, dice: Iterator[Random]
) -> Game:
    """A whole game between bots, named for their seats. Each turn takes the next of `dice`."""
    game, rng = Game.start(map(str, range(len(strengths))), rules), next(dice)
    while game.turn:
        game = _move(game, strengths[int(game.turn)], adviser, rng)
        if game.last and game.last.outcome.ending:
            rng = next(dice)
    return game
