"""The manual's tables, from the declarations of the keys and from the presets' files."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, json

from farkle_pi.game.rules import Rules, presets
from farkle_pi.game.rules_card import combinations, conditions
from farkle_pi.settings.settings import Settings
from farkle_pi.support.schema import about

_COMMON = ("A 1", "A 5", "Three of another face")
_KINDS = ("Four of a kind", "Five of a kind", "Six of a kind")


def _table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (titles, ["---"] * len(titles), *rows))


def _keys(values: Struct, title: str) -> str:
    rows = (
        (
            f"`{key}`",
            meta.title or "",
            f"`{json.encode(getattr(values, key)).decode()}`",
            meta.description or "",
        )
        for key, meta in about(type(values)).items()
    )
    return _table(("Key", "Meaning", title, "Allowed"), rows)


def _preset(name: str) -> list[str]:
    rules = Rules.load(name)
    card = {
        way: worth.replace(" times the triple", "T")
        for way, worth in combinations(rules)
        if way not in _COMMON
    }
    cells = [
        card.pop("Three 1s", ""),
        " / ".join(card.pop(kind) for kind in _KINDS if kind in card),
    ]
    more = "; ".join(f"{way.lower()}: {worth}" for way, worth in card.items())
    return [f"`{name}`", *cells, more, " ".join(conditions(rules)).replace("Played with ", "")]


def by_page() -> list[tuple[str, str]]:
    """Each table, with the name of the page that must hold it."""
    presets_table = _table(
        ("Preset", "Three 1s", "4 / 5 / 6 of a kind", "More", "Play"), map(_preset, presets())
    )
    return [
        ("rules.md", presets_table),
        ("rules.md", _keys(Rules.load(), "In `standard`")),
        ("settings.md", _keys(Settings(), "Default")),
    ]
