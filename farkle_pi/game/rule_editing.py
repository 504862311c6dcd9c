"""Each key of the rules as an editor needs it: its name for people, its kind and its range."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Literal, TypeAlias

from msgspec import Struct, inspect

from farkle_pi.game.rules import Rules
from farkle_pi.support.errors import RulesError
from farkle_pi.support.schema import about
from farkle_pi.support.words import Words, _

LAST_ROUNDS = {
    "once": _("All get a last turn"),
    "none": _("They win at once"),
    "equal": _("Finish the round"),
    "repeating": _("Until the lead holds"),
}
SENDING_NAMES = {
    "high score": _("High score"),
    "low score": _("Low score"),
    "left one": _("Left one"),
    "left two": _("Left two"),
    "right one": _("Right one"),
    "right two": _("Right two"),
}

# An "of a kind" is a number, or text such as "2T" or "T+1000".
Kind: TypeAlias = Literal["switch", "number", "choice", "of a kind", "table", "list", "text"]

_KINDS: dict[type[inspect.Type], Kind] = {
    inspect.BoolType: "switch",
    inspect.IntType: "number",
    inspect.LiteralType: "choice",
    inspect.UnionType: "of a kind",
    inspect.DictType: "table",
    inspect.VarTupleType: "list",
    inspect.StrType: "text",
}


class RuleKey(Struct, frozen=True):
    """One key of the rules."""

    name: str
    label: str  # It fits on one line of the panel.
    meaning: str
    allowed: str  # in words
    kind: Kind
    least: int | None  # if it can be a number
    most: int | None
    offered: tuple[object, ...]  # the usual values


def _bare(declared: inspect.Type) -> inspect.Type:
    return declared.type if isinstance(declared, inspect.Metadata) else declared


@cache
def rule_editing() -> tuple[RuleKey, ...]:
    """Every key, in the order of its declaration."""
    struct = inspect.type_info(Rules)
    assert isinstance(struct, inspect.StructType)
    return tuple(_rule_key(field.name, _bare(field.type)) for field in struct.fields)


def rule_key(name: str) -> RuleKey:
    """The key of this name."""
    return next(key for key in rule_editing() if key.name == name)


def with_labels(message: str) -> str:
    """A message about keys, in the menu's words: "Six 1s win" in place of six_ones_win."""
    labels = {key.name: key.label for key in rule_editing()}
    if not isinstance(message, Words):  # It is from the checks that rules share with settings.
        return re.sub(r"^\w+|\w+_\w+", lambda word: labels.get(word[0], word[0]), message)
    words = labels | {"true": _("on"), "false": _("off"), "[]": _("empty"), "{}": _("empty")}
    words |= {f'"{value}"': _('"{label}"', label=label) for value, label in LAST_ROUNDS.items()}

    def labelled(value: object) -> object:
        if isinstance(value, Words):
            return with_labels(value)
        return words.get(value, value) if isinstance(value, str) else value

    values = {name: labelled(value) for name, value in message.values.items()}
    return Words(message.template, values, message.plural, message.context)


@contextmanager
def labelled_errors() -> Iterator[None]:
    """Raise any RulesError again, `with_labels`."""
    try:
        yield
    except RulesError as error:
        raise RulesError(with_labels(str(error))) from error


def _rule_key(name: str, declared: inspect.Type) -> RuleKey:
    meta = about(Rules)[name]
    words = meta.extra or {}
    forms = declared.types if isinstance(declared, inspect.UnionType) else (declared,)
    number = next((form for form in forms if isinstance(form, inspect.IntType)), None)
    return RuleKey(
        name=name,
        label=words["label"],
        meaning=words["meaning"],
        allowed=words["allowed"],
        kind=_KINDS[type(declared)],
        least=number.ge if number else None,
        most=number.le if number else None,
        offered=tuple(meta.examples or ()),
    )
