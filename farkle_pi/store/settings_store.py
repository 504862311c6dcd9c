"""The settings file. Changing a key from the menu leaves the owner's comments where they were."""

import logging
import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from threading import Lock

import msgspec
import tomlkit

from farkle_pi.game.rules import Rules, presets
from farkle_pi.settings.boards import settings_from
from farkle_pi.settings.settings import Settings
from farkle_pi.store import saved_rules
from farkle_pi.store.folders import writing
from farkle_pi.support.errors import InvalidInputError, RulesError, StorageError
from farkle_pi.support.names import comparable
from farkle_pi.support.schema import checked
from farkle_pi.support.text import read_toml, toml_text

SETTINGS_FILE = "settings.toml"
NAMES_REMEMBERED = 24

log = logging.getLogger(__name__)


def read_settings(path: Path) -> Settings:
    """The settings in a file, or the defaults if there is no file.

    Raises:
        InvalidInputError: The file has a mistake, which the message names.
    """
    values = read_toml(path) if path.exists() else {}
    try:
        settings = settings_from(values)
        _check_together(settings)
    except InvalidInputError as error:
        raise InvalidInputError(f"{path}: {error}") from None
    home = os.path.expanduser(settings.weights)  # noqa: PTH111, since Path's raises for ~nobody
    weights = str(path.parent / home) if settings.weights else ""
    return msgspec.structs.replace(settings, weights=weights)


def _check_together(settings: Settings) -> None:
    if 0 < len(settings.outline) < 3:
        raise InvalidInputError("outline needs three corners or more")


class SettingsStore:
    """The latest settings.

    Args:
        path: Their file. With None, changes last only until the program ends.
        current: The settings to begin with, if not those in the file.
        after_saving: Is called whenever the file has been written.
    """

    def __init__(
        self,
        path: Path | None = None,
        current: Settings | None = None,
        after_saving: Callable[[], None] = lambda: None,
    ) -> None:
        self._path = path
        self._after_saving = after_saving
        self._one_change_at_a_time = Lock()
        self.current = current or (read_settings(path) if path else Settings())

    def chosen(self) -> dict[str, object]:
        """The keys that the file gives or that are not at their defaults, and their values."""
        try:
            given = set(read_toml(self._path)) if self._path and self._path.exists() else set()
        except InvalidInputError:
            log.warning("The settings file cannot be read", exc_info=True)
            given = set()
        usual = msgspec.to_builtins(settings_from({"board": self.current.board}))
        usual["board"] = Settings().board
        values = msgspec.to_builtins(self.current)
        return {key: value for key, value in values.items() if key in given or value != usual[key]}

    def remember(self, names: Sequence[str]) -> None:
        """Have the menu offer these names. The stand-ins P1, P2 and so on are left out."""
        given = [name for name in names if not re.fullmatch(r"P\d+", name)]
        if not set(given) <= set(self.current.names):
            latest_first = list(dict.fromkeys([*given, *self.current.names]))
            self.change(names=latest_first[:NAMES_REMEMBERED])

    def rule_sets(self) -> dict[str, Rules]:
        """The family's saved rules and then the presets, by name. Unreadable ones are left out."""
        found = {}
        saved = saved_rules.rule_files(self._path.parent) if self._path else {}
        for name in [*saved, *presets()]:
            try:
                found[name] = Rules.load(saved.get(name, name))
            except RulesError:
                log.warning("The rules %s cannot be read, and are not offered", name, exc_info=True)
        return found

    def save_rules(self, name: str, rules: Rules) -> None:
        """Save a rule set under a name."""
        saved_rules.save_rules(name, rules, self._folder())

    def rename_rules(self, name: str, new_name: str) -> None:
        """Give a saved rule set another name."""
        new_name = saved_rules.rename_rules(name, new_name, self._folder())
        if self._is_next(name):
            self.change(next_rules=new_name)

    def delete_rules(self, name: str) -> None:
        """Delete a saved rule set."""
        saved_rules.delete_rules(name, self._folder())
        if self._is_next(name):
            self.change(next_rules="")

    def next_rules(self) -> Rules | None:
        """The rules that the family has chosen for the next game, if they can be read."""
        if not self.current.next_rules:
            return None
        rules = next((each for name, each in self.rule_sets().items() if self._is_next(name)), None)
        if not rules:
            log.warning("The rules for the next game, %r, are gone", self.current.next_rules)
        return rules

    def _is_next(self, name: str) -> bool:
        return comparable(name) == comparable(self.current.next_rules)

    def _folder(self) -> Path:
        if not self._path:
            raise RulesError("A replay saves no rules")
        return self._path.parent

    def change(self, **values: object) -> None:
        """Set some keys, and save them. Any thread may call this.

        Raises:
            InvalidInputError: A key or a value is not allowed. Nothing has changed.
            StorageError: They could not be saved. They still hold until the program ends.
        """
        with self._one_change_at_a_time:
            self.current = msgspec.structs.replace(self.current, **checked(Settings, values))
            self._save(values)

    def _save(self, values: Iterable[str]) -> None:
        if not self._path:
            return
        try:
            document = tomlkit.parse(toml_text(self._path) if self._path.exists() else "")
        except ValueError as error:
            raise StorageError(f"{self._path}: {error}") from error
        as_typed = {key.lower(): key for key in document}
        for key in values:
            document[as_typed.get(key, key)] = msgspec.to_builtins(getattr(self.current, key))
        with writing(self._path) as draft:
            draft.write_text(document.as_string(), encoding="utf-8")
        self._after_saving()
