"""Keys of rules and settings. Each is declared once, as a field with its meaning beside it."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any, get_args

import msgspec
from msgspec import Meta, Struct

from farkle_pi.errors import InvalidInputError
from farkle_pi.text import unknown, whole_number


def key(meaning: str, allowed: str, offered: tuple[object, ...] = ()) -> Meta:
    return Meta(title=meaning, description=allowed, examples=list(offered))


@cache
def _types(kind: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(kind)}


def about(kind: type[Struct]) -> dict[str, Meta]:
    """Each key's meaning (`title`), what it allows (`description`) and what the menu offers."""
    return {name: get_args(annotation)[-1] for name, annotation in _types(kind).items()}


def checked(kind: type[Struct], values: Mapping[str, object]) -> dict[str, Any]:
    """The values as their keys' types. Text is also tried in lower case and as a number."""
    return {name: _value(kind, name, given) for name, given in values.items()}


def _value(kind: type[Struct], name: str, given: object) -> object:
    if name not in _types(kind):
        raise InvalidInputError(unknown("key", name, _types(kind)))
    readings = [given]
    if isinstance(given, str):
        word = given.strip().lower()
        readings += [word, *([word == "true"] if word in ("true", "false") else [])]
        with suppress(InvalidInputError):
            readings.append(whole_number(given))
    elif isinstance(given, list):
        readings.append([item.lower() if isinstance(item, str) else item for item in given])
        with suppress(InvalidInputError):
            readings.append([whole_number(str(item)) for item in given])
    for reading in readings:
        with suppress(msgspec.ValidationError):
            return msgspec.convert(reading, _types(kind)[name])
    raise InvalidInputError(f"{name} cannot be {given!r}: it takes {about(kind)[name].description}")
