"""The orders that a page may send, and how each is read from JSON."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, TypeVar

import msgspec

from farkle_pi.events import intents
from farkle_pi.events.events import Intent
from farkle_pi.game.dice import Faces
from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.text import unknown

Kind = TypeVar("Kind")
LONGEST_ID = 200

# These mean something else a moment later, so they must say which step they were made on.
_PLAY: Mapping[str, type[Intent]] = {
    "press": intents.GamePress,
    "keep": intents.Pick,
    "throw": intents.BoxThrow,
    "answer": intents.Answer,
    "dice": intents.Typed,
    "points": intents.EnterPoints,
    "fix": intents.Fix,
    "fix die": intents.FixDie,
    "hand over": intents.HandOver,
    "give up": intents.GiveUp,
    "other reading": intents.OtherReading,
    "redo": intents.Redo,
    "tap": intents.Tap,
    "choose": intents.Choose,
}
_SET_UP: Mapping[str, type[Intent]] = {
    "add": intents.Join,
    "remove": intents.Leave,
    "rename": intents.Rename,
    "seat": intents.Reseat,
    "make": intents.Recast,
    "adjust": intents.Adjust,
    "rules": intents.ChangeRules,
    "save rules": intents.SaveRules,
    "new game": intents.NewGame,
    "continue": intents.Continue,
    "pause": intents.Pause,
    "resume": intents.Resume,
    "read tray": intents.ReadTray,
    "prefer": intents.Prefer,
    "confirm": intents.Confirm,
    "outline": intents.Outline,
}
ORDERS = {**_PLAY, **_SET_UP}


class Identified(msgspec.Struct):
    """Any request that may carry an id, so that it is safe to send it again."""

    id: Annotated[str, msgspec.Meta(max_length=LONGEST_ID)] | None = None


class _Heading(msgspec.Struct):
    do: str
    step: int | None = None


@dataclass(frozen=True)
class Order:
    """What a page asks for, and the step of the table that its user was looking at."""

    intent: Intent
    step: int | None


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
    if heading.do in _PLAY and heading.step is None:
        raise InvalidInputError(f"{heading.do!r} must give the step that it was made on")
    return Order(decoded(body, ORDERS[heading.do]), heading.step)


def as_fix_of_one_die(fix: intents.Fix, marked: Faces) -> intents.Fix | intents.FixDie:
    """A fix that lists the marked dice in order, and changes one, means that very die."""
    if len(fix.faces) != len(marked):
        return fix
    changed = [die for die, face in enumerate(fix.faces) if face != marked[die]]
    if len(changed) != 1:
        return fix
    return intents.FixDie(changed[0], fix.faces[changed[0]])
