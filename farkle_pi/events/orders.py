"""The orders that a page may send, and how each is read from JSON."""

from dataclasses import dataclass
from typing import Annotated, TypeVar

import msgspec

from farkle_pi.events import actions
from farkle_pi.events.action import Action, Asker
from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.text import unknown

Kind = TypeVar("Kind")
LONGEST_ID = 200

ORDERS = {action.order(): action for action in actions.declared() if action.asker > Asker.BOX}


class Identified(msgspec.Struct):
    """Any request that may carry an id, so that it is safe to send it again."""

    id: Annotated[str, msgspec.Meta(max_length=LONGEST_ID)] | None = None


class _Heading(msgspec.Struct):
    do: str
    step: int | None = None
    seat: int | None = None


@dataclass(frozen=True)
class Order:
    """What a page asks for, and the step of the table that its user was looking at."""

    action: Action
    step: int | None
    about: int | None  # The seat that it is about, if it gives that and not a name.


def decoded(body: bytes, kind: type[Kind]) -> Kind:
    """A request's JSON as `kind`.

    Raises:
        InvalidInputError: It is not JSON, or not of that kind.
    """
    try:
        return msgspec.json.decode(body, type=kind)
    except (ValueError, RecursionError) as error:
        raise InvalidInputError(f"The request makes no sense: {error}") from error


def read_order(body: bytes) -> Order:
    """The order in a request's body.

    Raises:
        InvalidInputError: The order is unknown, or lacks something that it needs.
    """
    heading = decoded(body, _Heading)
    if heading.do not in ORDERS:
        raise InvalidInputError(unknown("order", heading.do[:40], ORDERS))
    if ORDERS[heading.do].needs_step and heading.step is None:
        raise InvalidInputError(f"{heading.do!r} must give the step that it was made on")
    kind = ORDERS[heading.do]
    about = heading.seat if issubclass(kind, actions.AboutPlayer) else None
    if about is not None:  # The table puts in the name that the seat has when its turn comes.
        body = msgspec.json.encode(decoded(body, dict[str, object]) | {"name": ""})
    return Order(decoded(body, kind), heading.step, about)
