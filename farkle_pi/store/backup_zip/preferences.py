"""The settings and the saved rules in a backup."""

import logging
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from farkle_pi.game.rules import Rules, extended, presets
from farkle_pi.settings.boards import settings_from
from farkle_pi.settings.settings import Settings
from farkle_pi.store import saved_rules
from farkle_pi.store.backup_zip.container import BackupZip, File, damaged, record
from farkle_pi.store.settings_store import NAMES_REMEMBERED, SettingsStore
from farkle_pi.support.errors import InvalidInputError, RulesError
from farkle_pi.support.names import LONGEST_NAME, checked_name, comparable
from farkle_pi.support.schema import about, checked

PREFERENCES = "preferences.json"
MOST_RULE_SETS = 200
# No other key travels. The rest hold a password, or name a host, a file or a device, which a
# phone must not be able to choose; or, like the outline, are true only of one camera in one place.
_OF_THE_FAMILY = {
    *("language", "volume", "voice", "voice_form", "voice_speed"),
    *("hints", "confirm", "roll_off", "best_of", "next_rules"),
    *("names", "tips_done", "pictures_mb", "mqtt_name", "wled_presets"),
}
_WIRING = {
    key
    for key in about(Settings)
    if key.startswith(("board", "panel", "i2c_", "spi_")) or key.endswith("_pin")
}

log = logging.getLogger(__name__)


class _Saved(Struct):
    settings: dict[str, object] = {}
    left_out: list[str] = []  # the keys, but not the values, that were set and do not travel
    rules: dict[str, dict[str, object]] = {}


def files(folder: Path, store: SettingsStore) -> Iterator[File]:
    """The settings that were chosen and may travel, and each saved rule set in full."""
    chosen = store.chosen()
    settings = {key: value for key, value in chosen.items() if key in _OF_THE_FAMILY | _WIRING}
    saved = saved_rules.rule_files(folder)
    rules = {name: to_builtins(each) for name, each in store.rule_sets().items() if name in saved}
    yield record(PREFERENCES, _Saved(settings, sorted(chosen.keys() - settings), rules))


class Preferences:
    """Those that a backup holds.

    Raises:
        InvalidInputError: They make no sense.
    """

    def __init__(self, backup: BackupZip) -> None:
        saved = backup.record(PREFERENCES, _Saved)
        if len(saved.rules) > MOST_RULE_SETS:
            raise damaged(PREFERENCES)
        allowed = saved.settings.keys() & (_OF_THE_FAMILY | _WIRING)
        self._left_out = [key for key in about(Settings) if key in saved.left_out]
        try:
            self._settings = checked(Settings, {key: saved.settings[key] for key in allowed})
            settings_from(self._settings)
            self._rules = {
                name: extended(Rules.load(), values) for name, values in saved.rules.items()
            }
        except InvalidInputError as error:
            raise damaged(PREFERENCES) from error

    def restore_settings(self, store: SettingsStore) -> list[str]:
        """Set the keys that have not been chosen here, and return them. Names are added."""
        chosen, now = store.chosen().keys(), store.current
        kept = chosen | _WIRING if chosen & _WIRING else chosen  # Two wirings do not mix.
        values = {key: value for key, value in self._settings.items() if key not in kept}
        names = dict.fromkeys([*now.names, *filter(_is_a_name, self._settings.get("names", ()))])
        values["names"] = tuple(names)[: max(NAMES_REMEMBERED, len(now.names))]
        # Less room would delete pictures.
        values["pictures_mb"] = max(values.get("pictures_mb", 0), now.pictures_mb)
        for key in ("names", "pictures_mb"):
            if values[key] == getattr(now, key):
                del values[key]
        if values:
            store.change(**values)
        return sorted(values)

    def to_set_again(self, store: SettingsStore) -> list[str]:
        """The keys that were set on the old card, do not travel, and are not set here."""
        return [key for key in self._left_out if key not in store.chosen()]

    def restore_rules(self, folder: Path, store: SettingsStore) -> list[str]:
        """Save each rule set that is not here, and return the names. A taken name gets a number."""
        added = []
        for name, rules in self._rules.items():
            taken = {comparable(each) for each in (*saved_rules.rule_files(folder), *presets())}
            here = {comparable(key): each for key, each in store.rule_sets().items()}
            for number in count(1):
                free = name if number == 1 else f"{name[: LONGEST_NAME - 4]} {number}"
                ours = here.get(comparable(free))
                if ours and ours == replace(rules, name=ours.name):
                    break
                if comparable(free) not in taken:
                    added += _saved(free, rules, store)
                    break
        return added


def _saved(name: str, rules: Rules, store: SettingsStore) -> list[str]:
    try:
        store.save_rules(name, rules)
    except RulesError:
        log.warning("The rules %r are left out of the restore", name, exc_info=True)
        return []
    return [name]


def _is_a_name(name: str) -> bool:
    try:
        return checked_name(name) == name
    except InvalidInputError:
        return False
