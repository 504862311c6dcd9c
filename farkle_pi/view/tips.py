"""The tips with which a new box teaches its buttons: their wording, and when each applies."""

from enum import StrEnum

from farkle_pi.referee.referee import Referee
from farkle_pi.referee.story import Status, Story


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
        tips[Tip.THROW] = f"Throw {game.rules.dice} dice in the tray"
    if game.last and game.last.outcome.ending:
        tips[Tip.UNDO] = "A mistake? Press UNDO"
        tips[Tip.MENU] = "Hold UNDO for the menu"
        tips[Tip.LAST_TURNS] = "Hold ROLL: the last turns"
    return tips


def _during_a_turn(story: Story, in_the_tray: bool) -> dict[Tip, str]:
    game = story.game
    keep = story.evidence.highlighted(game)
    tips = {}
    if not game.why_not_bank(keep) and not game.farkle_waits:
        verb = "give away" if game.rules.points_are_bad else "score"
        tips[Tip.BANK] = f"Press BANK to {verb} {story.worth}"
    if in_the_tray:
        tips[Tip.THROW_ON] = f"For more, throw {game.dice_after(keep)} again"
        tips[Tip.FIX] = "Wrong? Hold NEXT"
    if len(game.legal_keeps) > 1:
        tips[Tip.OTHER_KEEP] = "NEXT keeps other dice"
    return tips
