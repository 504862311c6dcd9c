"""The orders that a page may send, and how each is read from JSON."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, TypeVar

import msgspec

from farkle_pi.events import actions
from farkle_pi.events.events import Action
from farkle_pi.game.dice import Faces
from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.text import unknown

Kind = TypeVar("Kind")
LONGEST_ID = 200

# These mean something else a moment later, so they must say which step they were made on.
_PLAY: Mapping[str, type[Action]] = {
    "press": actions.GamePress,
    "keep": actions.Keep,
    "throw": actions.BoxThrow,
    "answer": actions.Answer,
    "dice": actions.Dice,
    "points": actions.Points,
    "fix": actions.Fix,
    "fix die": actions.FixDie,
    "hand over": actions.HandOver,
    "give up": actions.GiveUp,
    "other reading": actions.OtherReading,
    "redo": actions.Redo,
    "tap": actions.Tap,
    "choose": actions.Choose,
}
_SET_UP: Mapping[str, type[Action]] = {
    "add": actions.Join,
    "remove": actions.Leave,
    "rename": actions.Rename,
    "seat": actions.Reseat,
    "make": actions.Recast,
    "adjust": actions.Adjust,
    "rules": actions.NewRules,
    "save rules": actions.SaveRules,
    "new game": actions.NewGame,
    "continue": actions.Continue,
    "pause": actions.Pause,
    "resume": actions.Resume,
    "read tray": actions.ReadTray,
    "prefer": actions.Prefer,
    "confirm": actions.Confirm,
    "outline": actions.Outline,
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

    action: Action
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


def as_fix_of_one_die(fix: actions.Fix, marked: Faces) -> actions.Fix | actions.FixDie:
    """A fix that lists the marked dice in order, and changes one, means that very die."""
    if len(fix.faces) != len(marked):
        return fix
    changed = [die for die, face in enumerate(fix.faces) if face != marked[die]]
    if len(changed) != 1:
        return fix
    return actions.FixDie(changed[0], fix.faces[changed[0]])
