"""A photograph as a throw. Each is taken from another place, so none is compared with the last."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from farkle_pi.events import actions
from farkle_pi.events.camera_events import Die
from farkle_pi.game import moves
from farkle_pi.game.dice import Faces, plain
from farkle_pi.game.game import Game
from farkle_pi.referee.story import Doubt, Landing, Status, Story, kept_this_turn
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.words import _


def is_sent_again(story: Story, photo: actions.Photo) -> bool:
    """Whether this very picture was the last throw. A picture is named by what it holds."""
    if story.landing and story.landing.before.mover_throws_real_dice:
        return bool(photo.picture) and story.landing.picture == photo.picture
    throws = (
        game.last
        for game in story.game.history()
        if game.last and isinstance(game.last.move, moves.Throw | moves.RollOff)
        if game.undo().mover_throws_real_dice
    )
    last = next(throws, None)
    return bool(photo.picture and last and last.picture == photo.picture)


def photographed(story: Story, photo: actions.Photo) -> list[Story]:
    """The stories with this throw. Unsure dice, or a wrong count, wait for a person as ever.

    Raises:
        IllegalMoveError: The photograph shows no dice, or nobody can throw now.
    """
    if not photo.dice:
        raise IllegalMoveError(_("There are no dice in that photo"))
    story = story.without_misfit()
    game, evidence = story.game, story.evidence
    if story.landing and _is_a_second_look(story, story.landing, photo):
        game, evidence = story.landing.before, story.landing.evidence
    if game.turn is None:
        raise IllegalMoveError(_("The game is over"))
    if game.rules.turns_are_entered:
        raise IllegalMoveError(_("Under these rules each turn's points are entered by hand"))

    def throwing(dice: tuple[Die, ...], keep: Faces) -> Story:
        # Whoever sends a photo vouches for the throw, so it needs no ROLL and waits for no dice.
        signs = replace(evidence, promised=len(dice), pick=keep)
        return story.afresh(game).landed(Landing(game, signs, dice, photo.sure, photo.picture))

    whole = throwing(photo.dice, evidence.pick)
    if whole.doubt is not Doubt.FORGOT_BANK:
        return [whole]
    # As likely as a forgotten BANK, so that the question offers them all.
    others = (throwing(dice, keep) for keep, dice in _beside_a_keep(game, photo.dice))
    return [whole, *(replace(other, cost=whole.cost - 0.1) for other in others)]


def _beside_a_keep(game: Game, dice: tuple[Die, ...]) -> Iterator[tuple[Faces, tuple[Die, ...]]]:
    """Each keep that still lies among these dice, with the earlier ones, and the dice left over."""
    earlier = kept_this_turn(game)
    for keep in game.legal_keeps:
        wanted = Counter(plain((*earlier, *keep.dice)))
        thrown = []
        for die in sorted(dice, key=lambda die: not die.sure):
            wanted[die.face] -= 1
            if wanted[die.face] < 0:
                thrown.append(die)
        if len(thrown) == game.dice_after(keep) and not +wanted:
            yield keep.dice, tuple(thrown)


def _is_a_second_look(story: Story, last: Landing, photo: actions.Photo) -> bool:
    """Whether the last photograph was unsure, and this one does not plainly show other dice."""
    if story.status is not Status.UNSURE:
        return False
    if len(photo.dice) == len(last.dice) and len(last.dice) not in story.game.throw_sizes:
        return True
    known = Counter(die.face for die in last.dice if die.sure)
    gone = known - Counter(die.face for die in photo.dice)
    could_be_next = story.game.turn and len(photo.dice) in story.game.throw_sizes
    return not gone or not could_be_next
