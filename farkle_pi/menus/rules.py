"""The menus for house rules. After a change the list stays open, for the next change."""

from dataclasses import dataclass, replace
from functools import partial

from farkle_pi.events import actions
from farkle_pi.game.game import Game
from farkle_pi.game.rule_editing import rule_editing, rule_key
from farkle_pi.game.rules_card import label_of
from farkle_pi.menus.find_rules import find_rules
from farkle_pi.menus.lists import Choice, Effect, Menu, Task, menu_of
from farkle_pi.menus.ports import SavedSettings
from farkle_pi.menus.rule_cards import card_menu
from farkle_pi.menus.rule_sets import RuleSets
from farkle_pi.menus.rule_values import changed, value_menu
from farkle_pi.support.words import _

FAVOURITES = ("target", "opening", "three_ones", "third_farkle")  # They are in the first list.
MORE_RULES = _("More rules")


@dataclass(frozen=True)
class RulesMenu:
    """The lists that choose, change, show and save the game's rules."""

    game: Game
    settings_store: SavedSettings

    def menu(self) -> Menu:
        """The first list."""
        rules = self.game.rules
        target, opening, three_ones, third_farkle = map(self._choice, FAVOURITES)
        saved = RuleSets(self.settings_store)
        choices = (
            Choice(_("Ready-made rules"), self._rule_sets),
            target,
            opening,
            Choice(MORE_RULES, self._more),
            Choice(_("Save these rules"), partial(saved.naming_menu, rules)),
            Choice(_("Find our rules"), find_rules(self.settings_store)),
            Choice(_("Our saved rules"), saved.menu),
            Choice(_("Show the rules"), partial(card_menu, rules)),
            Choice(_("Make hints exact"), actions.Solve()),
            three_ones,
            third_farkle,
        )
        return Menu(_("Rules"), choices)

    def _rule_sets(self) -> Menu:
        rule_sets = self.settings_store.rule_sets()
        choices = {name: actions.NewRules.to(rules) for name, rules in rule_sets.items()}
        return menu_of(_("Now playing: {name}", name=self.game.rules.name), choices)

    def _more(self) -> Menu:
        names = [key.name for key in rule_editing() if key.name not in (*FAVOURITES, "name")]
        return Menu(MORE_RULES, tuple(map(self._choice, [*names, "name"])))

    def _choice(self, name: str) -> Choice:
        rules = self.game.rules

        def change_to(value: object) -> Task:
            changed(rules, name, value)  # It words a refusal more plainly than the game would.
            change = actions.NewRules(((name, value),))
            return Task((change,), lambda game: replace(self, game=game)._opened_at(name))

        def send(value: object) -> Effect:
            return partial(change_to, value)

        now = label_of(getattr(rules, name))
        return Choice(rule_key(name).label, partial(value_menu, rules, name, send), now)

    def _opened_at(self, name: str) -> list[Menu]:
        """The open lists, with this key highlighted."""
        label = rule_key(name).label
        if name in FAVOURITES:
            return [_highlighting(self.menu(), label)]
        return [_highlighting(self.menu(), MORE_RULES), _highlighting(self._more(), label)]


def _highlighting(menu: Menu, label: str) -> Menu:
    return replace(menu, index=[choice.label for choice in menu.choices].index(label))
