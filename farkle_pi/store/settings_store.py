"""The settings file. Changing a key from the menu leaves the owner's comments where they were."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
import tomlkit

from farkle_pi.errors import InvalidInputError, RulesError, StorageError
from farkle_pi.game.rules import Rules, presets
from farkle_pi.schema import checked
from farkle_pi.settings import Settings
from farkle_pi.store import saved_rules
from farkle_pi.store.folders import writing
from farkle_pi.text import read_toml, toml_text

SETTINGS_FILE = "settings.toml"
NAMES_REMEMBERED = 24


def read_settings(path: Path) -> Settings:
    values = read_toml(path) if path.exists() else {}
    try:
        settings = Settings(**checked(Settings, values))
        _check_together(settings)
    except InvalidInputError as error:
        raise InvalidInputError(f"{path}: {error}") from None
    home = os.path.expanduser(settings.weights)  # noqa: PTH111, since Path's raises for ~nobody
    weights = str(path.parent / home) if settings.weights else ""
    return msgspec.structs.replace(settings, weights=weights)


def _check_together(settings: Settings) -> None:
    keys = ["roll_pin", "bank_pin", "next_pin", "undo_pin", "buzzer_pin"]
    users: dict[int, str] = {}
    for key in keys + ["dc_pin", "reset_pin"] * (settings.panel_bus == "spi"):
        if (other := users.setdefault(getattr(settings, key), key)) != key:
            raise InvalidInputError(f"{other} and {key} are both pin {getattr(settings, key)}")
    if 0 < len(settings.outline) < 3:
        raise InvalidInputError("outline needs three corners or more")


class SettingsStore:
    """The latest settings. With no `path`, changes last only until the program ends."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self.current = read_settings(path) if path else Settings()

    def remember(self, names: Sequence[str]) -> None:
        """Have the menu offer these names. P1, P2 and so on are no names."""
        given = [name for name in names if not re.fullmatch(r"P\d+", name)]
        if not set(given) <= set(self.current.names):
            self.change(names=list(dict.fromkeys([*given, *self.current.names]))[:NAMES_REMEMBERED])

    def rule_sets(self) -> dict[str, Rules]:
        found, saved = {}, saved_rules.rule_files(self._path.parent) if self._path else {}
        for name in [*saved, *presets()]:
            with suppress(RulesError):  # `farkle-pi rules` says what is wrong with it
                found[name] = Rules.load(saved.get(name, name))
        return found

    def save_rules(self, name: str, rules: Rules) -> None:
        if not self._path:
            raise RulesError("A replay saves no rules")
        saved_rules.save_rules(name, rules, self._path.parent)

    def change(self, **values: object) -> None:
        self.current = msgspec.structs.replace(self.current, **checked(Settings, values))
        if not self._path:
            return
        try:
            document = tomlkit.parse(toml_text(self._path) if self._path.exists() else "")
        except ValueError as error:
            raise StorageError(f"{self._path}: {error}") from error
        spelt = {key.lower(): key for key in document}
        for key in values:
            document[spelt.get(key, key)] = msgspec.to_builtins(getattr(self.current, key))
        with writing(self._path) as draft:
            draft.write_text(document.as_string(), encoding="utf-8")
