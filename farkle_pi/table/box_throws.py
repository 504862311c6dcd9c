"""Throws the box's own dice for a bot or a remote seat, as commands that a recording can hold."""

from random import Random

from farkle_pi.events import actions
from farkle_pi.events.action import Action
from farkle_pi.game import moves
from farkle_pi.game.box_dice import fair_throw
from farkle_pi.game.game import Game
from farkle_pi.referee.story import Story
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.words import _


def _chance_for(game: Game, secret: str) -> Random:
    """The same for a seat's same throw, so that UNDO gives nobody other dice."""
    seat = game.position.mover
    thrown = sum(
        isinstance(past.last.move, moves.Throw | moves.RollOff | moves.Determine)
        for past in game.history()
        if past.last and past.undo().position.mover == seat
    )
    return Random(f"{secret} {seat} {thrown}")


def box_throw(secret: str, story: Story, piggyback: bool) -> list[Action]:
    """The actions that make the throw that is due: the dice, or the determinator.

    Args:
        secret: Decides all of this game's dice.

    Raises:
        IllegalMoveError: The player to play throws real dice, or no throw is due.
    """
    rng = _chance_for(story.game, secret)
    game = story.game
    if game.bank_awaits_receiver and not game.tied:
        return [actions.Determine(rng.choice(game.rules.determinator))]
    if not (game.mover and game.mover.box_throws and game.throw_sizes):
        raise IllegalMoveError(_("The box has nothing to throw"))
    if game.dice:
        keep = story.evidence.highlighted(game)
        thrown = fair_throw(rng, game, game.dice_after(keep), keep.dice)
        picks = [actions.Keep(keep.dice)] if keep.dice else []
        return [*picks, actions.Dice(thrown)]
    if game.position.roll_off:
        count = 1
    elif piggyback:
        count = min(game.throw_sizes)
    else:
        count = game.rules.dice
    return [actions.Dice(fair_throw(rng, game, count))]
