"""Keeps a throw open for its last die through a pause, a change of players, or a bot's turn."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import replace

from farkle_pi.game.game import Game
from farkle_pi.game.moves import Move
from farkle_pi.referee.habits import Newcomers, late_dice
from farkle_pi.referee.story import ASIDE, Status, Story
from farkle_pi.referee.tray_diff import Change
from farkle_pi.support.errors import IllegalMoveError

log = logging.getLogger(__name__)


def after_move(story: Story, move_in: Callable[[Game], Move]) -> Story | None:
    """The story after a change to the players or the scores, with its last throw still open.

    It is None if the change ends that throw, as when its thrower leaves.

    Args:
        move_in: Gives the change as a move of a game. A seat's number can differ between games.
    """
    landing = story.landing
    if not landing or landing.before.position.roll_off:
        return None
    try:
        before = landing.before.play(move_in(landing.before))
        game = story.game.play(move_in(story.game))
    except IllegalMoveError:
        log.debug("The change cannot be made with the throw open", exc_info=True)
        return None  # The caller makes the move without the throw, and is told if it is illegal.
    if (before.position.mover, before.dice) != (landing.before.position.mover, landing.before.dice):
        return None
    landing = replace(landing, before=before)
    if story.status is Status.COUNTED:
        return replace(story, game=game, landing=landing)
    return replace(story.amended(landing), doubt=None)


def after_pause(story: Story, change: Change) -> Story:
    """The story once the tray is watched again.

    Dice that have not moved are what they were. New dice are no throw, but they do complete
    one that still lies whole, if that makes it a legal throw.
    """
    stayed, kept_as = change.stayed, dict(story.kept)
    story = replace(
        story,
        roles=tuple(
            story.roles[stayed[i]] if i in stayed else ASIDE for i in range(len(change.new))
        ),
        kept=tuple(sorted((new, kept_as[old]) for new, old in stayed.items() if old in kept_as)),
        missing=(),
    )
    landing = story.landing
    if not landing or story.lying != landing.faces:
        return story.without_misfit()
    if change.arrivals and story.game.may_be_thrown_in_the_tray:
        for whole in late_dice(story, Newcomers(change.arrivals, change.new, True, None)):
            if not whole.misfit and not whole.doubt:
                return whole
    return story


def after_still(farkle: Story, stories: Iterable[Story]) -> Story | None:
    """Of a farkle's stories after one more still, the likeliest in which no new turn begins."""
    same_turn = [
        story
        for story in stories
        if story.landing and farkle.landing and story.landing.before is farkle.landing.before
        if not story.doubt and not story.misfit
    ]
    return min(same_turn, key=lambda story: story.cost, default=None)


def is_open_farkle(story: Story) -> bool:
    """Whether the last turn ended in a farkle that still lies in the tray, whole."""
    landing = story.landing
    return bool(landing and not story.game.dice and story.lying == landing.faces)
