"""What ROLL, NEXT and BANK do to a story."""

from dataclasses import replace

from farkle_pi.events.announcement import Announcement, AnnouncementKind
from farkle_pi.events.button import Button
from farkle_pi.game.dice import spell
from farkle_pi.referee import costs
from farkle_pi.referee.story import Status, Story
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.words import _, plural


def _no_throw(story: Story) -> str:
    game = story.game
    if game.turn is None:
        return _("The game is over")
    if game.rules.turns_are_entered:
        return _("Press ROLL to enter the turn")
    if story.landing and story.misfit:
        return plural(
            "{count} die is not a throw", "{count} dice are not a throw", len(story.landing.dice)
        )
    return _("{name} has not thrown yet", name=game.turn)


def highlight(
    stories: tuple[Story, ...], button: Button
) -> tuple[tuple[Story, ...], Announcement | None] | str:
    """ROLL and NEXT commit nothing. They are signs, for every story that shows the same throw.

    Returns:
        The stories and what to announce, or else the reason why the press is refused.
    """
    shown, game = stories[0], stories[0].game
    if shown.misfit or not game.dice:
        just_farkled = shown.landing and not shown.misfit
        if button is Button.ROLL and just_farkled:  # it accepts a guess, or it came late
            return (shown.accepted(), *stories[1:]), None
        return _no_throw(shown)
    keep, keeps = shown.evidence.highlighted(game), game.legal_keeps
    if button is Button.NEXT:
        keep = keeps[(keeps.index(keep) + 1) % len(keeps)]
        kept = spell(keep.dice) or _("nothing")
        text = _("Keep {dice} for {points}", dice=kept, points=keep.points)
        announcement = Announcement(AnnouncementKind.PICKED, text)
    else:
        kept = spell(keep.dice) or _("nothing")
        text = _("Keep {dice}, throw {count}", dice=kept, count=game.dice_after(keep))
        announcement = Announcement(AnnouncementKind.PROMISED, text)

    def signed(story: Story) -> Story:
        if story.game.dice != game.dice or story.misfit:
            return story
        if button is Button.NEXT:
            return replace(
                story,
                evidence=replace(story.evidence, highlight=keep.dice, pick=keep.dice, promised=0),
            )
        evidence = replace(story.evidence, highlight=keep.dice, promised=game.dice_after(keep))
        return replace(story.accepted(), evidence=evidence)

    return tuple(map(signed, stories)), announcement


def bank(story: Story) -> tuple[Story, str | None]:
    """The story after a press of BANK, and the reason if the press is refused in it."""
    game = story.game
    if game.dice and not story.misfit:
        story = story.plus(story.evidence.cost_of_banking(game))
    if story.status is Status.SHORT and game.dice:
        return story.never_completed(story.landing), None
    if game.position.roll_off:
        return story.afresh(game.give_up()), None
    if story.accepted() is not story and not game.dice:  # it accepts a farkle
        return story.accepted().plus(costs.BANK_TOO_SMALL), None
    if story.misfit or not game.dice:
        return story.plus(costs.STRAY_BANK), _no_throw(story)
    try:
        return story.afresh(game.bank(story.evidence.to_bank(game))), None
    except IllegalMoveError as error:
        return story.plus(costs.BANK_TOO_SMALL), str(error)
