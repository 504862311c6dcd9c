"""A photograph as a throw. Each is taken from another place, so none is compared with the last."""

from dataclasses import replace

from farkle_pi.events import actions
from farkle_pi.game.dice import without
from farkle_pi.referee.story import Landing, Status, Story
from farkle_pi.support.errors import IllegalMoveError


def photographed(story: Story, photo: actions.Photo) -> Story:
    """The story with this throw. Unsure dice, or a wrong count, wait for a person as ever.

    Raises:
        IllegalMoveError: The photograph shows no dice, or nobody can throw now.
    """
    if not photo.dice:
        raise IllegalMoveError("There are no dice in that photo")
    story = story.without_misfit()
    game, evidence = story.game, story.evidence
    if story.landing and _is_a_second_look(story, story.landing, photo):
        game, evidence = story.landing.before, story.landing.evidence
    if game.turn is None:
        raise IllegalMoveError("The game is over")
    if game.rules.turns_are_entered:
        raise IllegalMoveError("Under these rules each turn's points are entered by hand")
    # Whoever sends a photo vouches for the throw, so it needs no ROLL and waits for no more dice.
    evidence = replace(evidence, promised=len(photo.dice))
    landing = Landing(game, evidence, photo.dice, photo.sure, photo.picture)
    return story.afresh(game).landed(landing)


def _is_a_second_look(story: Story, last: Landing, photo: actions.Photo) -> bool:
    """Whether this photograph shows again the dice of the last one, which was unsure."""
    if story.status is not Status.UNSURE:
        return False
    known_faces = tuple(die.face for die in last.dice if die.sure)
    if without(tuple(die.face for die in photo.dice), known_faces) is None:
        return False
    return len(photo.dice) == len(last.dice) or len(photo.dice) not in story.game.throw_sizes
