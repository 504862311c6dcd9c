"""Find our rules: questions with pictured dice, then the card to check, and then a name."""

from functools import partial

from farkle_pi.game.rules import Rules
from farkle_pi.game.rules_finder import next_step
from farkle_pi.menus.lists import Choice, Effect, Menu
from farkle_pi.menus.ports import SavedSettings
from farkle_pi.menus.rule_cards import CardEditor
from farkle_pi.menus.rule_sets import RuleSets
from farkle_pi.menus.rule_values import changed, value_menu
from farkle_pi.view.screens import ShownDie


def find_rules(settings_store: SavedSettings) -> Effect:
    """Ask the first question. A game that is under way is left as it is."""
    card = CardEditor(partial(RuleSets(settings_store).naming_menu, next_game=True))
    return partial(_question, card, ())


def _question(card: CardEditor, answers: tuple[int, ...]) -> Menu:
    step = next_step(answers)
    if not step.question:
        return _set_by_hand(card, step.rules, step.to_set)
    choices = (
        Choice(label, partial(_question, card, (*answers, index)))
        for index, label in enumerate(step.question.choices)
    )
    dice = tuple(map(ShownDie.of, step.question.dice))
    return Menu(step.question.text, tuple(choices), dice=dice)


def _set_by_hand(card: CardEditor, rules: Rules, keys: tuple[str, ...]) -> Menu:
    """Ask for each key whose answer was "Something else", and then show the card."""
    if not keys:
        return card.menu(rules)

    def next_key(value: object) -> Menu:
        return _set_by_hand(card, changed(rules, keys[0], value), keys[1:])

    return value_menu(rules, keys[0], lambda value: partial(next_key, value))
