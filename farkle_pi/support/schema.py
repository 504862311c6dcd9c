"""Keys of rules and settings. Each is declared once, as a field with its meaning beside it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, get_args

import msgspec
from msgspec import Meta, Struct

from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.text import unknown, whole_number
from farkle_pi.support.words import _


def key(meaning: str, allowed: str, offered: tuple[object, ...] = (), label: str = "") -> Meta:
    """Describe a key, as the last item of its field's `Annotated` type.

    Args:
        meaning: What the key sets.
        allowed: The values that it takes, in words for an error message.
        offered: The usual values, which a menu lists.
        label: A few words that name the key in a menu.
    """
    return Meta(title=meaning, description=allowed, examples=list(offered), extra={"label": label})


@cache
def _types(kind: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(kind)}


def about(kind: type[Struct]) -> dict[str, Meta]:
    """Each key's meaning (`title`), what it allows (`description`) and what the menu offers."""
    return {name: get_args(annotation)[-1] for name, annotation in _types(kind).items()}


def checked(kind: type[Struct], values: Mapping[str, object]) -> dict[str, Any]:
    """The values as their keys' types. Text is also tried in lower case and as a number.

    Raises:
        InvalidInputError: A key is unknown, or does not take its value.
    """
    return {name: _value(kind, name, given) for name, given in values.items()}


def _value(kind: type[Struct], name: str, given: object) -> object:
    if name not in _types(kind):
        raise InvalidInputError(unknown("key", name, _types(kind)))
    for reading in _readings(given):
        with suppress(msgspec.ValidationError):  # The next reading may fit.
            return msgspec.convert(reading, _types(kind)[name])
    may_hold_a_password = "@" in repr(given) or "://" in repr(given)
    shown = _("that") if may_hold_a_password else repr(given)
    allowed = (about(kind)[name].extra or {}).get("allowed", about(kind)[name].description)
    raise InvalidInputError(
        _("{name} cannot be {shown}: it takes {allowed}", name=name, shown=shown, allowed=allowed)
    )


def _readings(given: object) -> Iterator[object]:
    """What a typed value may mean, the most literal meaning first."""
    yield given
    if isinstance(given, str):
        word = given.strip().lower()
        yield word
        if word in ("true", "false"):
            yield word == "true"
        with suppress(InvalidInputError):
            yield whole_number(given)
    elif isinstance(given, dict):
        yield {str(name).lower(): value for name, value in given.items()}
    elif isinstance(given, list):
        yield [item.lower() if isinstance(item, str) else item for item in given]
        with suppress(InvalidInputError):
            yield [whole_number(str(item)) for item in given]
