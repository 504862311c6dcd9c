"""The menus for a family's saved rule sets: saving, changing, renaming and deleting one."""

from dataclasses import dataclass
from functools import partial

from farkle_pi.events import actions
from farkle_pi.game.rules import Rules, presets
from farkle_pi.game.rules_finder import DEFAULT_NAME
from farkle_pi.menus.lists import Choice, Effect, Menu, Task, menu_of
from farkle_pi.menus.ports import SavedSettings
from farkle_pi.menus.rule_cards import CardEditor
from farkle_pi.menus.spelling import Spelling
from farkle_pi.support.names import comparable
from farkle_pi.support.words import _


def _closing(action: actions.BoxAction) -> Task:
    """If the action is refused, the menus stay open, and the answers so far are not lost."""
    return Task((action,), lambda game: [])


def _saving(rules: Rules, name: str, next_game: bool) -> Task:
    return _closing(actions.SaveRules(name, actions.NewRules.to(rules).values, next_game))


@dataclass(frozen=True)
class RuleSets:
    """The lists about the rule sets that are saved on the box."""

    settings_store: SavedSettings

    def _saved(self) -> dict[str, Rules]:
        sets, ready_made = self.settings_store.rule_sets(), presets()
        return {name: rules for name, rules in sets.items() if name not in ready_made}

    def naming_menu(self, rules: Rules, next_game: bool = False) -> Menu:
        """Ask what to save these rules as. With `next_game`, they are used from then on."""

        def save_as(name: str) -> Menu | Task:
            save = _saving(rules, name, next_game)
            taken = next((old for old in self._saved() if comparable(old) == comparable(name)), "")
            if not taken:
                return save
            answers: dict[str, Effect] = {_("No, another name"): spelling, _("Yes"): save}
            return menu_of(_("Replace the saved rules {name}?", name=taken), answers)

        spelling = Spelling(lambda name: partial(save_as, name)).menu
        own = rules.name if rules.name in self._saved() else DEFAULT_NAME
        names: dict[str, Effect] = {
            own: partial(save_as, own),
            _("Spell our family's name"): spelling,
        }
        return menu_of(_("What shall the box call these rules?"), names)

    def menu(self) -> Menu:
        """The saved sets."""
        sets = tuple(Choice(name, partial(self._one, name)) for name in self._saved())
        return Menu(_("Our saved rules"), sets or (Choice(_("There are none")),))

    def _one(self, name: str) -> Menu:
        rules = self._saved()[name]
        delete = {_("No"): None, _("Yes"): actions.DeleteRules(name)}
        rename = Spelling(lambda new_name: _closing(actions.RenameRules(name, new_name)))
        card = CardEditor(partial(self.naming_menu, next_game=True))
        choices: dict[str, Effect] = {
            _("Check and change"): partial(card.menu, rules),
            _("Rename"): rename.menu,
            _("Delete"): partial(menu_of, _("Delete {name}?", name=name), delete),
        }
        return menu_of(name, choices)
