"""The advice thread: works out hints and plays for the bots, so that play never waits for it."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from farkle_pi.events import actions
from farkle_pi.events.action import Action
from farkle_pi.events.events import Command
from farkle_pi.game.game import Game
from farkle_pi.referee.story import Status, Story
from farkle_pi.table.table import TableSnapshot

if TYPE_CHECKING:
    from farkle_pi.strategy.advice import Adviser

# The seconds that people get to follow each part of a bot's turn.
BEFORE_A_TURN = 2.5
BEFORE_A_KEEP = 1.5
BEFORE_A_MOVE = 2.0
AFTER_UNDO = 6.0  # This is longer, so that they can go on undoing.


class AdviceWorker:
    """Gives at most one command for each step of the table: a hint, or a bot's move."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._last_step_acted_on: int | None = None

    @cached_property
    def _adviser(self) -> "Adviser":
        from farkle_pi.strategy.advice import Adviser  # NumPy is slow to load.

        return Adviser(self._folder)

    def think(
        self, snapshot: TableSnapshot, now: float, hints: bool, speaking: bool = False
    ) -> Command | None:
        """The command that is due now, if any.

        Args:
            hints: Whether people want hints for their throws.
            speaking: Whether the voice is in mid-sentence. A bot lets it finish.
        """
        if snapshot.step == self._last_step_acted_on:
            return None
        story = snapshot.referee.story
        action = None
        if story.shown.is_bots_turn:
            if _bot_may_move(snapshot, now, speaking):
                action = self._bots_move(story)
        elif hints and story.game.dice and not story.misfit:
            action = self._hint(story.game)
        if not action:
            return None
        self._last_step_acted_on = snapshot.step
        return Command(now, action, "bot", snapshot.step)

    def _hint(self, game: Game) -> Action | None:
        advice = self._adviser.advise(game)
        if not advice.keep:
            return None
        should_bank = advice.action == "bank"
        hint = actions.Hint(advice.keep.dice, should_bank, advice.risk, advice.win, advice.exact)
        return actions.ShowHint(hint)

    def _bots_move(self, story: Story) -> Action | None:
        from farkle_pi.strategy import bots

        game = story.game
        assert game.mover and game.mover.bot
        strength, box_throws = game.mover.bot, game.mover.box_throws
        if game.bank_awaits_receiver:
            return actions.Give(bots.give_to(game)) if game.tied else actions.BoxThrow()
        if not game.dice:
            if not box_throws:
                return None
            return actions.BoxThrow(bots.piggybacks(game, strength, self._adviser))
        choice = bots.choose(game, strength, self._adviser)
        if story.evidence.pick != choice.keep.dice:
            return actions.Keep(choice.keep.dice)
        if choice.bank:
            return actions.Bank()
        return actions.BoxThrow() if box_throws else None


def _bot_may_move(snapshot: TableSnapshot, now: float, speaking: bool) -> bool:
    referee, story = snapshot.referee, snapshot.referee.story
    dice_are_in_doubt = referee.question or story.status is not Status.COUNTED
    if snapshot.busy or (dice_are_in_doubt and not story.game.bank_awaits_receiver):
        return False
    pause = AFTER_UNDO if referee.undone else _pause_before_move(story)
    if not pause:
        return True
    return now - snapshot.since >= pause and not speaking


def _pause_before_move(story: Story) -> float:
    if not story.game.dice:
        return BEFORE_A_TURN
    if story.evidence.pick:
        return BEFORE_A_MOVE
    a_person_waits_to_throw = story.game.mover_throws_real_dice
    return 0 if a_person_waits_to_throw else BEFORE_A_KEEP
