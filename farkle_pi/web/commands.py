"""What a page may ask of the table, read from JSON."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec

from farkle_pi import intents
from farkle_pi.errors import InvalidInputError
from farkle_pi.events import Intent
from farkle_pi.text import unknown

Kind = TypeVar("Kind")

# These mean something else a moment later, so they must say which step they were made on.
_PLAY: Mapping[str, type[Intent]] = {
    "tap": intents.Tap,
    "choose": intents.Choose,
    "keep": intents.Pick,
    "fix": intents.Fix,
    "dice": intents.Typed,
}
_SET_UP: Mapping[str, type[Intent]] = {
    "add": intents.Join,
    "remove": intents.Leave,
    "rename": intents.Rename,
    "seat": intents.Reseat,
    "make": intents.Recast,
    "rules": intents.ChangeRules,
    "save rules": intents.SaveRules,
    "new game": intents.NewGame,
    "prefer": intents.Prefer,
    "confirm": intents.Confirm,
    "outline": intents.Outline,
}
ORDERS = {**_PLAY, **_SET_UP}


class _Order(msgspec.Struct):
    do: str
    step: int | None = None


def decoded(body: bytes, kind: type[Kind]) -> Kind:
    try:
        return msgspec.json.decode(body, type=kind)
    except (ValueError, RecursionError) as error:
        raise InvalidInputError(f"The request makes no sense: {error}") from error


def read_order(body: bytes) -> tuple[Intent, int | None]:
    order = decoded(body, _Order)
    if order.do not in ORDERS:
        raise InvalidInputError(unknown("order", order.do[:40], ORDERS))
    if order.do in _PLAY and order.step is None:
        raise InvalidInputError(f"{order.do!r} must give the step that it was made on")
    return decoded(body, ORDERS[order.do]), order.step
