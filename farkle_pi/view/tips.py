"""The tips with which a new box teaches its buttons: their wording, and when each applies."""

from enum import StrEnum

from farkle_pi.referee.referee import Referee
from farkle_pi.referee.story import Status, Story
from farkle_pi.support.words import _


class Tip(StrEnum):
    """A thing to learn, the most needed first. The settings file keeps the values."""

    THROW = "throw"
    BANK = "bank"
    THROW_ON = "throw on"
    FIX = "fix"
    OTHER_KEEP = "other keep"
    UNDO = "undo"
    MENU = "menu"
    LAST_TURNS = "last turns"


def tips_that_apply(referee: Referee, sees_dice: bool) -> dict[Tip, str]:
    """The words of each tip that would help now, the most needed first.

    Args:
        sees_dice: Whether the camera works.
    """
    story, game = referee.story, referee.game
    if referee.question or referee.offers_other_reading or story.status is not Status.COUNTED:
        return {}
    if not game.turn or game.is_bots_turn or game.position.roll_off:
        return {}
    in_the_tray = sees_dice and game.mover_throws_real_dice
    if game.dice:
        return _during_a_turn(story, in_the_tray)
    tips = {}
    if in_the_tray:
        tips[Tip.THROW] = _("Throw {dice} dice in the tray", dice=game.rules.dice)
    if game.last and game.last.outcome.ending:
        tips[Tip.UNDO] = _("A mistake? Press UNDO")
        tips[Tip.MENU] = _("Hold UNDO for the menu")
        tips[Tip.LAST_TURNS] = _("Hold ROLL: the last turns")
    return tips


def _during_a_turn(story: Story, in_the_tray: bool) -> dict[Tip, str]:
    game = story.game
    keep = story.evidence.highlighted(game)
    tips = {}
    if not game.why_not_bank(keep) and not game.farkle_waits:
        tips[Tip.BANK] = _("Press BANK to score {points}", points=story.worth)
        if game.rules.points_are_bad:
            tips[Tip.BANK] = _("Press BANK to give away {points}", points=story.worth)
    if in_the_tray:
        tips[Tip.THROW_ON] = _("For more, throw {dice} again", dice=game.dice_after(keep))
        tips[Tip.FIX] = _("Wrong? Hold NEXT")
    if len(game.legal_keeps) > 1:
        tips[Tip.OTHER_KEEP] = _("NEXT keeps other dice")
    return tips
