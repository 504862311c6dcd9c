"""The menu's pages for house rules. They follow from the declaration of each key."""

from functools import partial

from farkle_pi import intents
from farkle_pi.game.rules import Rules
from farkle_pi.game.rules_card import label_of
from farkle_pi.menus.entry import spelling_menu
from farkle_pi.menus.lists import Action, Menu, menu_of
from farkle_pi.menus.ports import SavedSettings
from farkle_pi.schema import about

FAVOURITES = {
    "target": "Target",
    "opening": "Opening",
    "three_ones": "Three 1s",
    "third_farkle": "Farkle penalty",
}


def _title(key: str) -> str:
    return FAVOURITES.get(key) or key.replace("_", " ").capitalize()


def _values_menu(rules: Rules, key: str) -> Menu:
    now, offered = getattr(rules, key), about(Rules)[key].examples or []
    every = offered if now in offered else [now, *offered]
    choices = {label_of(value): intents.ChangeRules(((key, value),)) for value in every}
    return menu_of(f"{_title(key)}: {label_of(now)}", choices, every.index(now))


def rules_menu(rules: Rules, settings_store: SavedSettings) -> Menu:
    def rule_sets() -> Menu:
        choices = {
            name: intents.ChangeRules.to(other)
            for name, other in settings_store.rule_sets().items()
        }
        return menu_of(f"Now {rules.name}", choices)

    def keys(*names: str) -> dict[str, Action]:
        return {_title(name): partial(_values_menu, rules, name) for name in names}

    others = [
        key
        for key, meta in about(Rules).items()
        if len(meta.examples or []) > 1 and key not in FAVOURITES
    ]
    return menu_of(
        "Rules",
        {
            "Preset": rule_sets,
            **keys("target", "opening"),
            "More rules": partial(menu_of, "More rules", keys(*others)),
            "Save these rules": partial(spelling_menu, intents.SaveRules),
            "Solve for hints": intents.Solve(),
            **keys("three_ones", "third_farkle"),
        },
    )
