"""The lists that a press opens."""

from itertools import islice

from farkle_pi import intents
from farkle_pi.events import Button, Intent, Press
from farkle_pi.game.game import Game
from farkle_pi.menus.fixes import fix_menu, throw_menu, turn_menu
from farkle_pi.menus.lists import Choice, Menu, menu_of
from farkle_pi.menus.main_menu import MainMenu, new_game_menu
from farkle_pi.referee.referee import QUESTION_IS_DEAF, Referee

TURNS_RECALLED = 6


def status_menu(game: Game, worth: int) -> Menu:
    def recalled(past: Game) -> str:
        assert past.last
        outcome = past.last.outcome
        changes = [
            (past.position.seat(seat).name, f"{points:+}") for seat, points in outcome.changes
        ]
        if outcome.ending == "banked":
            return ": ".join(changes[0])
        return " ".join(
            [f"{past.undo().turn}: {outcome.ending}", *(points for _, points in changes)]
        )

    turns = (past for past in game.history() if past.last and past.last.outcome.ending)
    lines = [f"This turn {worth}"] * bool(game.turn)
    lines += [f"{name} {score}" for name, score in game.scores.items()]
    lines += map(recalled, islice(turns, TURNS_RECALLED))
    title = f"{game.turn}'s turn" if game.turn else f"{' and '.join(game.winners)} won"
    return Menu(title, tuple(map(Choice, lines)), report=True)


def _box_throw(game: Game) -> Intent | Menu | None:
    if not (leftovers := game.position.leftovers):
        return intents.BoxThrow()
    throws = {
        f"Throw all {game.rules.dice}": intents.BoxThrow(),
        f"Throw {leftovers.dice} on {leftovers.points}": intents.BoxThrow(piggyback=True),
    }
    return menu_of("Piggyback?", throws)


def opened_by(
    press: Press, referee: Referee, menu: MainMenu, by_hand: bool
) -> Intent | Menu | None:
    """A page, something to do, or None for a press that is the referee's.

    With `by_hand`, the camera is dead.
    """
    story, question = referee.story.without_misfit(), referee.question
    game, mover = story.game, referee.game.mover
    if press.held and press.button is Button.UNDO:
        return menu.menu()
    if press.held and press.button is Button.ROLL:
        return status_menu(game, story.worth)
    if game.rules.turns_are_entered and mover and press.button is not Button.UNDO:
        return turn_menu(game)
    if press.held and press.button is Button.NEXT and not question:
        return fix_menu(referee.story, by_hand)
    if press.button is not Button.ROLL:
        return None
    if question:
        entry = question.answers[question.index].entry
        if not entry or press.at - question.asked_at < QUESTION_IS_DEAF:
            return None
        if entry == "box":
            return intents.BoxThrow()
        return throw_menu(story) if entry == "throw" else turn_menu(game)
    if not mover:
        return new_game_menu()
    if mover.box_throws:
        return _box_throw(game)
    return throw_menu(story) if by_hand and game.turn else None
