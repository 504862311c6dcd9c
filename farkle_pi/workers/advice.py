"""Gives hints and plays for the bots. It thinks on its own thread, so play never waits for it."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from farkle_pi import intents
from farkle_pi.events import Command, Intent
from farkle_pi.game.game import Game
from farkle_pi.referee.story import Status, Story
from farkle_pi.table.permissions import bots_turn
from farkle_pi.table.table import TableSnapshot

if TYPE_CHECKING:
    from farkle_pi.strategy.advice import Adviser

# Seconds that people get to follow each step of a bot's turn
BEFORE_A_TURN = 2.5
BEFORE_A_KEEP = 1.5
BEFORE_A_MOVE = 2.0
AFTER_UNDO = 6.0  # so that they can go on undoing


class AdviceWorker:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._acted_on: int | None = None

    @cached_property
    def _adviser(self) -> "Adviser":
        from farkle_pi.strategy.advice import Adviser  # NumPy is slow to load

        return Adviser(self._folder)

    def think(
        self, snapshot: TableSnapshot, now: float, hints: bool, speaking: bool = False
    ) -> Command | None:
        """A bot lets the voice finish, unless a person is waiting to throw for it."""
        story, intent = snapshot.referee.story, None
        if snapshot.step == self._acted_on:
            return None
        if bots_turn(story.shown):
            asking = snapshot.referee.question and not story.game.position.gift
            settled = story.status is Status.COUNTED or story.game.position.gift
            if settled and not (asking or snapshot.busy):
                wait = AFTER_UNDO if snapshot.referee.undone else _pace(story)
                due = now - snapshot.since >= wait and not (speaking and wait)
                intent = self._move(story) if due else None
        elif hints and story.game.dice and not story.misfit:
            intent = self._hint(story.game)
        if not intent:
            return None
        self._acted_on = snapshot.step
        return Command(now, intent, "bot", snapshot.step)

    def _hint(self, game: Game) -> Intent | None:
        advice = self._adviser.advise(game)
        if not (keep := advice.keep):
            return None
        return intents.Hint(
            keep.dice, advice.action == "bank", advice.risk, advice.win, advice.exact
        )

    def _move(self, story: Story) -> Intent | None:
        from farkle_pi.strategy import bots

        game = story.game
        assert game.mover and game.mover.bot
        strength, own_dice = game.mover.bot, game.mover.box_throws
        if game.position.gift:
            return intents.Give(bots.give_to(game)) if game.tied else intents.BoxThrow()
        if not game.dice:
            return (
                intents.BoxThrow(bots.piggybacks(game, strength, self._adviser))
                if own_dice
                else None
            )
        choice = bots.choose(game, strength, self._adviser)
        if story.evidence.pick != choice.keep.dice:
            return intents.Pick(choice.keep.dice)
        return intents.Bank() if choice.bank else intents.BoxThrow() if own_dice else None


def _pace(story: Story) -> float:
    mover = story.game.mover
    if not story.game.dice:
        return BEFORE_A_TURN
    if story.evidence.pick:
        return BEFORE_A_MOVE
    return BEFORE_A_KEEP if mover and mover.box_throws else 0  # a person is waiting to throw
