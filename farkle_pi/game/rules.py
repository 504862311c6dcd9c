"""A rule set is data. Each key is declared here once, with its meaning and what it allows."""

from os import PathLike
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from farkle_pi.errors import InvalidInputError, RulesError
from farkle_pi.keys import checked, key
from farkle_pi.text import read_toml, unknown

PRESETS = Path(__file__).with_name("presets")
MOST_POINTS = 1_000_000

_Points = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
_Multiple = Annotated[str, Meta(pattern=r"^[1-9][0-9]?[tT]\Z")]
_POINTS = "a whole number up to 1,000,000"
_OF_A_KIND = f'{_POINTS}, or a multiple of the triple such as "2T"'


def _key(meaning: str, allowed: str = _POINTS) -> Meta:
    return key(meaning, allowed)


class Rules(msgspec.Struct, frozen=True, kw_only=True, cache_hash=True):
    """How a family plays. A combination worth 0 does not exist."""

    name: Annotated[str, _key("What the rule set is called", "text")]
    dice: Annotated[int, Meta(ge=1, le=6), _key("Dice in a full set", "1 to 6")]
    target: Annotated[
        int,
        Meta(ge=1, le=MOST_POINTS),
        _key("The score that starts the last round", "a whole number, 1 to 1,000,000"),
    ]
    opening: Annotated[_Points, _key("The least that a player's first bank may be")]
    last_round: Annotated[
        Literal["once", "repeating"],
        _key("Whether a new leader gives the others another turn", '"once" or "repeating"'),
    ]
    third_farkle: Annotated[_Points, _key("What a third farkle in a row costs")]
    single_one: Annotated[_Points, _key("A 1")]
    single_five: Annotated[_Points, _key("A 5")]
    three_ones: Annotated[_Points, _key("Three 1s; other triples are 100 times their face")]
    four_of_a_kind: Annotated[_Points | _Multiple, _key("Four of a kind", _OF_A_KIND)]
    five_of_a_kind: Annotated[_Points | _Multiple, _key("Five of a kind", _OF_A_KIND)]
    six_of_a_kind: Annotated[_Points | _Multiple, _key("Six of a kind", _OF_A_KIND)]
    straight: Annotated[_Points, _key("1 2 3 4 5 6")]
    three_pairs: Annotated[_Points, _key("Pairs of three different faces")]
    four_and_a_pair: Annotated[_Points, _key("Four of a kind with a pair")]
    two_triples: Annotated[_Points, _key("Two triples")]

    @classmethod
    def load(cls, source: str | PathLike[str] = "standard") -> "Rules":
        """A preset by name, or a TOML file."""
        return find_rules(str(source), Path())

    def changed(self, /, **values: object) -> "Rules":
        """These rules with some keys overridden."""
        try:
            return msgspec.structs.replace(self, **checked(Rules, values))
        except InvalidInputError as error:
            raise RulesError(str(error)) from None


def presets() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.toml"))


def find_rules(source: str, folder: Path, chain: tuple[Path, ...] = ()) -> Rules:
    """A preset, or a file relative to `folder`. A file with no `extends` extends `standard`."""
    path = PRESETS / f"{source.lower()}.toml" if source.lower() in presets() else folder / source
    if not path.suffix and not path.exists():
        raise RulesError(unknown("preset", source, presets()))
    if path.resolve() in chain:
        raise RulesError(f"extends leads back to {path.name}, in a loop")
    try:
        values = {"name": path.stem} | read_toml(path)
    except InvalidInputError as error:
        raise RulesError(str(error)) from error
    try:
        if path == PRESETS / "standard.toml":
            return msgspec.convert(values, Rules)
        base = values.pop("extends", "standard")
        if not isinstance(base, str):
            raise RulesError(f"extends cannot be {base!r}: it takes a preset or a file")
        rules = find_rules(base, path.parent, (*chain, path.resolve()))
        return rules.changed(**values)
    except RulesError as error:
        raise RulesError(f"{path}: {error}") from None
