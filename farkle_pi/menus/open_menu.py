"""The lists that a press opens."""

from farkle_pi.events import actions
from farkle_pi.events.action import Action
from farkle_pi.events.button import Button
from farkle_pi.game.game import Game
from farkle_pi.menus.fixes import fix_menu, throw_menu, turn_menu
from farkle_pi.menus.lists import Menu, menu_of
from farkle_pi.menus.main_menu import MainMenu
from farkle_pi.menus.players import away_menu
from farkle_pi.menus.sheet import status_menu
from farkle_pi.referee.questions import Answer
from farkle_pi.referee.referee import Referee
from farkle_pi.referee.story import Story
from farkle_pi.support.words import _


def _box_throw(game: Game) -> Action | Menu | None:
    leftovers = game.position.leftovers
    if not leftovers:
        return actions.BoxThrow()
    throws = {
        _("Throw all {dice}", dice=game.rules.dice): actions.BoxThrow(),
        _(
            "Throw {dice}, start at {points}", dice=leftovers.dice, points=leftovers.points
        ): actions.BoxThrow(piggyback=True),
    }
    return menu_of(_("Use the dice that are left?"), throws)


def entry_for(answer: Answer, story: Story) -> Action | Menu | None:
    """What must be entered or thrown to give this answer, if anything."""
    story = story.without_misfit()
    match answer.entry:
        case "box":
            return actions.BoxThrow()
        case "throw":
            return throw_menu(story)
        case "points":
            return turn_menu(story.game)
    return None


def opened_by(
    button: Button, held: bool, referee: Referee, menu: MainMenu, by_hand: bool
) -> Action | Menu | None:
    """A menu to open, something to do, or None for a press that is the referee's.

    With `by_hand` there is no camera, so ROLL enters a throw.
    """
    story = referee.story.without_misfit()
    game = story.game
    question = referee.question
    mover = referee.game.mover
    if held and button is Button.UNDO:
        return menu.menu()
    if held and button is Button.ROLL:
        return status_menu(game, story.worth)
    if game.is_paused and button is Button.ROLL:
        return away_menu(game)
    if game.rules.turns_are_entered and mover and button is not Button.UNDO:
        return turn_menu(game)
    if held and button is Button.NEXT and not question:
        return fix_menu(referee, by_hand)
    if button is not Button.ROLL:
        return None
    if question:
        return entry_for(question.answers[question.index], story)
    if not mover:
        return menu.new_game()
    if mover.box_throws:
        return _box_throw(game)
    return throw_menu(story) if by_hand and game.turn else None
