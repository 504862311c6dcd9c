"""The rules card on the panel: to read, or to change line by line."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from farkle_pi.game import rules_card
from farkle_pi.game.rule_editing import rule_editing, rule_key
from farkle_pi.game.rules import Rules
from farkle_pi.game.rules_card import label_of
from farkle_pi.menus.lists import Choice, Menu
from farkle_pi.menus.rule_values import changed, value_menu
from farkle_pi.support.words import _
from farkle_pi.view.screens import ShownDie

LONGEST_ITEM = 75  # characters that the small panel can show


def _scores(rules: Rules) -> Iterator[tuple[str, Choice]]:
    for row in rules_card.rows(rules):
        yield row.key, Choice(row.name, detail=row.worth, dice=tuple(map(ShownDie.of, row.dice)))


def _settings(rules: Rules, keys: Iterable[str]) -> Iterator[tuple[str, Choice]]:
    for key in dict.fromkeys(keys):
        yield key, Choice(rule_key(key).label, detail=label_of(getattr(rules, key)))


def card_menu(rules: Rules) -> Menu:
    """The rules card, as a list to read: each way to score with its dice, and then the rest."""
    choices = [score[1] for score in _scores(rules)]
    for line in rules_card.lines(rules):
        if len(line.text) <= LONGEST_ITEM:
            choices.append(Choice(line.text))
        else:
            choices += (setting[1] for setting in _settings(rules, line.keys))
    return Menu(rules.name, tuple(choices), report=True)


@dataclass(frozen=True)
class CardEditor:
    """A card whose lines can be chosen and changed. `accept` gives the list that follows it."""

    accept: Callable[[Rules], Menu]

    def menu(self, rules: Rules, at: str = "") -> Menu:
        """The card, with the line of the key `at` highlighted."""
        of_play = (key for line in rules_card.lines(rules) for key in line.keys)
        lines = [*_scores(rules), *_settings(rules, of_play)]
        keys = [line[0] for line in lines]
        others = [key.name for key in rule_editing() if key.name not in (*keys, "name")]
        choices = (
            # The small panel has no room for the title beside a line's dice.
            Choice(_("Check each line"), partial(self.menu, rules, keys[0])),
            *self._changing(rules, lines),
            Choice(_("Add another rule"), partial(self._others, rules, others)),
            Choice(_("Yes, save them"), partial(self.accept, rules)),
        )
        return Menu(_("Is this how you play?"), choices, keys.index(at) + 1 if at in keys else 0)

    def _others(self, rules: Rules, keys: list[str]) -> Menu:
        return Menu(_("Add another rule"), tuple(self._changing(rules, _settings(rules, keys))))

    def _changing(self, rules: Rules, lines: Iterable[tuple[str, Choice]]) -> Iterator[Choice]:
        for key, choice in lines:
            yield replace(choice, effect=partial(self._values, rules, key))

    def _values(self, rules: Rules, key: str) -> Menu:
        def card_with(value: object) -> Menu:
            return self.menu(changed(rules, key, value), at=key)

        return value_menu(rules, key, lambda value: partial(card_with, value))
