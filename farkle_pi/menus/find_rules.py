"""Find our rules: a few questions with pictured dice, then a name, and then the rules card."""

from functools import partial
from textwrap import wrap

from farkle_pi.events import actions
from farkle_pi.game import rules_card
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.game.rules_finder import DEFAULT_NAME, next_step
from farkle_pi.menus.lists import Choice, Effect, Menu, Task, menu_of
from farkle_pi.menus.rule_values import changed, value_menu
from farkle_pi.menus.spelling import Spelling
from farkle_pi.view.screens import ShownDie

LONGEST_ITEM = 75  # characters that the small panel can show


def find_rules(game: Game) -> Effect:
    """Ask the first question, unless the answers could not be used until the turn is over."""
    if game.dice:
        return actions.Say("Finish this turn first")
    return partial(_question, ())


def card_menu(rules: Rules) -> Menu:
    """The rules card, as a list to read: each way to score with its dice, and then the rest."""
    scores = (
        Choice(row.name, detail=row.worth, dice=tuple(map(ShownDie.of, row.dice)))
        for row in rules_card.rows(rules)
    )
    lines = (line for text in rules_card.conditions(rules) for line in wrap(text, LONGEST_ITEM))
    return Menu(rules.name, (*scores, *map(Choice, lines)), report=True)


def _save_as(rules: Rules, name: str) -> Task:
    """Play by the rules, save them under the name, and show their card."""
    steps = (actions.NewRules.to(rules.changed(name=name)), actions.SaveRules(name))
    return Task(steps, lambda game: [card_menu(game.rules)])


def _question(answers: tuple[int, ...]) -> Menu:
    step = next_step(answers)
    if not step.question:
        return _set_by_hand(step.rules, step.to_set)
    choices = (
        Choice(label, partial(_question, (*answers, index)))
        for index, label in enumerate(step.question.choices)
    )
    dice = tuple(map(ShownDie.of, step.question.dice))
    return Menu(step.question.text, tuple(choices), dice=dice)


def _set_by_hand(rules: Rules, keys: tuple[str, ...]) -> Menu:
    """Ask for each key whose answer was "Something else", and then for a name."""
    if not keys:
        save = partial(_save_as, rules)
        names: dict[str, Effect] = {
            DEFAULT_NAME: save(DEFAULT_NAME),
            "Spell our family's name": Spelling(save).menu,
        }
        return menu_of("What shall the box call these rules?", names)

    def next_key(value: object) -> Menu:
        return _set_by_hand(changed(rules, keys[0], value), keys[1:])

    return value_menu(rules, keys[0], lambda value: partial(next_key, value))
