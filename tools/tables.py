"""The manual's tables of keys, from their declarations."""

from msgspec import Struct, json

from farkle_pi.game.rules import Rules, presets
from farkle_pi.keys import about
from farkle_pi.settings import Settings


def _table(kind: type[Struct], columns: dict[str, Struct]) -> str:
    rows = [["Key", "Meaning", *columns, "Allowed"], ["---"] * (len(columns) + 3)]
    for key, meta in about(kind).items():
        values = (f"`{json.encode(getattr(column, key)).decode()}`" for column in columns.values())
        rows.append([f"`{key}`", meta.title or "", *values, meta.description or ""])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def rules_table() -> str:
    return _table(Rules, {name: Rules.load(name) for name in presets()})


def settings_table() -> str:
    return _table(Settings, {"Default": Settings()})
