"""Keeps a throw open for its last die through a pause, a change of players, or a bot's turn."""

from dataclasses import replace

from farkle_pi.errors import IllegalMoveError
from farkle_pi.game.moves import Move
from farkle_pi.referee.habits import Newcomers, late_dice
from farkle_pi.referee.story import ASIDE, Status, Story
from farkle_pi.referee.tray_diff import Change

FITS_BETTER = 1.0  # By this much, a throw must gain from a die that came during a pause.


def after_move(story: Story, move: Move) -> Story | None:
    """The story after a change to the players or the scores, with its last throw still open.

    It is None if the change ends that throw, as when its thrower leaves.
    """
    landing = story.landing
    if not landing or landing.before.position.roll_off:
        return None
    try:
        before, game = landing.before.play(move), story.game.play(move)
    except IllegalMoveError:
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
    one that was waiting for them.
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
            assert whole.landing
            was_waiting = story.status in (Status.SHORT, Status.WAITING)
            fits_better = whole.landing.cost < landing.cost - FITS_BETTER
            if not whole.misfit and not whole.doubt and (was_waiting or fits_better):
                return whole
    return story


def is_open_farkle(story: Story) -> bool:
    """Whether the last turn ended in a farkle that still lies in the tray, whole."""
    landing = story.landing
    return bool(landing and not story.game.dice and story.lying == landing.faces)
