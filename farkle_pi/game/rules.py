"""Rule sets that can be played: loading them from presets and files, and changing them."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path

import msgspec

from farkle_pi.game import patterns
from farkle_pi.game.contradictions import contradictions, idle_keys
from farkle_pi.game.patterns import MOST_POINTS as MOST_POINTS
from farkle_pi.game.rule_keys import SENDINGS as SENDINGS
from farkle_pi.game.rule_keys import RuleKeys
from farkle_pi.game.rule_keys import Sending as Sending
from farkle_pi.support.errors import InvalidInputError, RulesError
from farkle_pi.support.schema import checked
from farkle_pi.support.text import read_toml, unknown

PRESETS = Path(__file__).with_name("presets")
LONGEST_CHAIN = 20  # of files that extend one another
_WHOLE_SET = {key.name for key in msgspec.structs.fields(RuleKeys) if key.required}


class Rules(RuleKeys, frozen=True):
    """How a family plays. Each key is an attribute, and a combination worth 0 does not exist.

    Make one with `Rules.load`, and vary it with `changed`.
    """

    @property
    def notices(self) -> list[str]:
        """A sentence for each key that is on, and can never apply."""
        return list(idle_keys(self).values())

    @classmethod
    def load(cls, source: str | os.PathLike[str] = "standard") -> "Rules":
        """A preset by name, or a TOML file.

        Raises:
            RulesError: There is no such preset or file, or the file makes no sense.
        """
        return find_rules(str(source), Path())

    def changed(self, /, **values: object) -> "Rules":
        """These rules with some keys overridden, as in `rules.changed(target=5000)`.

        Raises:
            RulesError: A key is unknown or does not take its value, keys contradict each other,
                or the change leaves a key that can never apply.
        """
        rules = extended(self, values)
        for name, why in idle_keys(rules).items():
            if name not in idle_keys(self):
                raise RulesError(why)
        return rules


def extended(base: Rules, values: Mapping[str, object]) -> Rules:
    """The rules of a file that extends `base` with these values. They may have `notices`.

    Raises:
        RulesError: A key is unknown or does not take its value, or keys contradict each other.
    """
    plain_keys = {name: value for name, value in values.items() if name != "combinations"}
    try:
        table = patterns.read_table(values.get("combinations", base.combinations))
        rules = msgspec.structs.replace(base, combinations=table, **checked(Rules, plain_keys))
    except InvalidInputError as error:
        raise RulesError(str(error)) from None
    contradiction = next(contradictions(rules), None)
    if contradiction:
        raise RulesError(contradiction)
    return rules


def requested(rules: Rules, values: Mapping[str, object]) -> Rules:
    """The rules that an order or a script asks for: a change to `rules`, or a whole rule set.

    A whole set has every key that has no default, and opens as its file would.

    Raises:
        RulesError: As for `Rules.changed`.
    """
    return extended(rules, values) if values.keys() >= _WHOLE_SET else rules.changed(**values)


def presets() -> list[str]:
    """The names of the rule sets that come with the box."""
    return sorted(path.stem for path in PRESETS.glob("*.toml"))


def find_rules(source: str, folder: Path, chain: tuple[Path, ...] = ()) -> Rules:
    """A preset, or a file relative to `folder`. A file with no `extends` extends `standard`.

    Args:
        chain: The files that extend this one, so that a loop is noticed.

    Raises:
        RulesError: There is no such preset or file, or the file makes no sense.
    """
    name = source.strip().lower()
    path = PRESETS / f"{name}.toml" if name in presets() else folder / source
    if not name or not (path.suffix or os.path.lexists(path)):
        raise RulesError(unknown("preset", source, presets()))
    try:
        # A preset is clean UTF-8, so the start is spared loading what reads other encodings.
        keys = tomllib.loads(path.read_text("utf-8")) if name in presets() else read_toml(path)
    except InvalidInputError as error:
        raise RulesError(str(error)) from error
    values = {"name": path.stem} | keys
    if path.resolve() in chain:
        raise RulesError(f"extends leads back to {path.name}, in a loop: it must end at a preset")
    if len(chain) > LONGEST_CHAIN:
        raise RulesError(f"extends must reach a preset within {LONGEST_CHAIN} files")
    if path == PRESETS / "standard.toml":
        return msgspec.convert(values, Rules)
    try:
        base = values.pop("extends", "standard")
        if not isinstance(base, str):
            raise RulesError(f"extends cannot be {base!r}: it takes a preset or a file")
        return extended(find_rules(base, path.parent, (*chain, path.resolve())), values)
    except RulesError as error:
        raise RulesError(f"{path}: {error}") from None
