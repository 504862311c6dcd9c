"""The optional parts of a `tray` line: the account, the move of the view, and a reason."""

import re
from collections.abc import Iterator
from math import isfinite

from msgspec.structs import asdict, astuple, replace

from farkle_pi.events.camera_events import Account, Place, Reason, Still, ViewShift
from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.text import unknown

_PARTS = (*Account.__struct_fields__, "view", "because")
_START_OF_A_PART = re.compile(rf"(?:^|\s)({'|'.join(_PARTS)})(?=\s|$)", re.I)


def split_parts(words: str) -> tuple[str, dict[str, str]]:
    """The words before the first optional part, and the words of each part by its name."""
    before, *rest = _START_OF_A_PART.split(words)
    parts: dict[str, str] = {}
    for name, said in zip(rest[::2], rest[1::2], strict=True):
        parts[name.lower()] = f"{parts.get(name.lower(), '')} {said}".strip()
    return before, parts


def with_parts(still: Still, parts: dict[str, str]) -> Still:
    """The still with the optional parts of its line.

    Raises:
        InvalidInputError: One of the parts is wrong.
    """
    places = {name: _places(parts[name]) for name in Account.__struct_fields__ if name in parts}
    if places:
        still = replace(still, account=Account(**places))
    if "view" in parts:
        numbers = _numbers(parts["view"], 6, "a move of the view, such as 1,0,3.5,0,1,-2")
        view_shift = ViewShift(*numbers)
        if abs(view_shift.xx * view_shift.yy - view_shift.xy * view_shift.yx) < 0.001:
            raise InvalidInputError("that move of the view leaves the dice no size")
        still = replace(still, view_shift=view_shift)
    if "because" in parts:
        reason = parts["because"].lower()
        if reason not in list(Reason):
            raise InvalidInputError(unknown("reason", reason, map(str, Reason)))
        still = replace(still, reason=Reason(reason))
    return still


def _places(words: str) -> tuple[Place, ...]:
    pairs = re.sub(r"\s*,\s*", ",", words).split() or [""]
    numbers = (_numbers(pair, 2, "a place in the tray, such as 80,45") for pair in pairs)
    return tuple((x, y) for x, y in numbers)


def _numbers(words: str, count: int, what: str) -> list[float]:
    try:
        numbers = [float(word) for word in words.split(",")]
    except ValueError:
        numbers = []
    if len(numbers) != count or not all(isfinite(n) and abs(n) < 1e6 for n in numbers):
        raise InvalidInputError(f"{words!r} is not {what}")
    return numbers


def words_of_parts(still: Still) -> Iterator[str]:
    """The optional parts of the line that gives this still."""
    for name, places in asdict(still.account or Account()).items():
        if places:
            yield " ".join([name, *(f"{x:.1f},{y:.1f}" for x, y in places)])
    if still.view_shift:
        yield "view " + ",".join(map(str, astuple(still.view_shift)))
    if still.reason:
        yield f"because {still.reason}"
