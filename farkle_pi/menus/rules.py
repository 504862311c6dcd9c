"""The menu's pages for house rules. They follow from the declaration of each key."""

from functools import partial

from farkle_pi import intents
from farkle_pi.game.rules import Rules
from farkle_pi.game.rules_card import label_of
from farkle_pi.menus.entry import spelling_page
from farkle_pi.menus.lists import Action, Page, page_of
from farkle_pi.schema import about
from farkle_pi.table.ports import Preferences

FAVOURITES = {
    "target": "Target",
    "opening": "Opening",
    "three_ones": "Three 1s",
    "third_farkle": "Farkle penalty",
}


def _title(key: str) -> str:
    return FAVOURITES.get(key) or key.replace("_", " ").capitalize()


def _values_page(rules: Rules, key: str) -> Page:
    now, offered = getattr(rules, key), about(Rules)[key].examples or []
    every = offered if now in offered else [now, *offered]
    choices = {label_of(value): intents.ChangeRules(((key, value),)) for value in every}
    return page_of(f"{_title(key)}: {label_of(now)}", choices, every.index(now))


def rules_page(rules: Rules, preferences: Preferences) -> Page:
    def rule_sets() -> Page:
        choices = {
            name: intents.ChangeRules.to(other) for name, other in preferences.rule_sets().items()
        }
        return page_of(f"Now {rules.name}", choices)

    def keys(*names: str) -> dict[str, Action]:
        return {_title(name): partial(_values_page, rules, name) for name in names}

    others = [
        key
        for key, meta in about(Rules).items()
        if len(meta.examples or []) > 1 and key not in FAVOURITES
    ]
    return page_of(
        "Rules",
        {
            "Preset": rule_sets,
            **keys("target", "opening"),
            "More rules": partial(page_of, "More rules", keys(*others)),
            "Save these rules": partial(spelling_page, intents.SaveRules),
            "Solve for hints": intents.Solve(),
            **keys("three_ones", "third_farkle"),
        },
    )
