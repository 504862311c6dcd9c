"""Reads and writes the words of a `tray` line: a still's dice, and its optional parts."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from math import isfinite
from typing import TypeVar

from msgspec.structs import asdict, astuple, replace

from farkle_pi.events.camera_events import Account, Die, Place, Reason, Still, ViewShift
from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.text import unknown

MOST_DICE = 60
DIE_WIDTH = 16  # millimetres, where a script gives no width

_Member = TypeVar("_Member", bound=StrEnum)

_NUMBER = r"-?\d{1,6}(?:\.\d+)?"
_DIE = re.compile(
    rf"([1-6])(r?)(\*|\?\?|\?[1-6]{{0,5}}|)\s*@\s*({_NUMBER})\s*,\s*({_NUMBER})(?:~({_NUMBER}))?(?:[\s,;]+|$)",
    re.I,
)
_PARTS = (*Account.__struct_fields__, "view", "newview", "hidden", "because")
_START_OF_A_PART = re.compile(rf"(?:^|\s)({'|'.join(_PARTS)})(?=\s|$)", re.I)


def dice_in(words: str) -> tuple[Die, ...]:
    """Dice with their places, such as `1@30,40 5r?@80,45~63.5`."""
    dice = []
    words = words.strip()
    while words:
        found = _DIE.match(words)
        if not found or float(found[6] or DIE_WIDTH) <= 0:
            raise InvalidInputError(
                f"{words.split()[0]!r} is not a die in the tray, such as 5@80,45"
            )
        face, red, unsure, x, y, size = found.groups()
        width = float(size or DIE_WIDTH)
        confidence = 0.0 if unsure == "??" else 1.0
        die = Die(int(face), float(x), float(y), width, not unsure, confidence, bool(red))
        rivals = unsure.strip("?*")
        odds = tuple(float(each in face + rivals) for each in "123456") if rivals else ()
        dice.append(replace(die, unknown=unsure == "*", odds=odds))
        words = words[found.end() :]
    if len(dice) > MOST_DICE:
        raise InvalidInputError(f"a tray holds {MOST_DICE} dice at most")
    return tuple(dice)


def still_in(words: str, at: float) -> Still:
    """Dice, perhaps `unsure`, perhaps `in` and the name of a picture, and any optional parts."""
    words, optional_parts = _split_parts(words)
    parts = words.split()
    picture = None
    if len(parts) >= 2 and parts[-2].lower() == "in":
        *parts, _, picture = parts
    count_is_unsure = bool(parts) and parts[-1].lower() == "unsure"
    if count_is_unsure:
        parts.pop()
    dice = dice_in(" ".join(parts))
    still = Still(at, dice, not count_is_unsure and all(die.sure for die in dice), picture)
    return _with_parts(still, optional_parts)


def spell_dice(dice: Iterable[Die]) -> str:
    """The words that `dice_in` reads as these dice."""

    def one(die: Die) -> str:
        size = "" if die.size == DIE_WIDTH else f"~{die.size:.1f}"
        red = "r" if die.red else ""
        rivals = "".join(map(str, die.rivals)) if die.confidence else "?"
        unsure = "" if die.sure else "*" if die.unknown else f"?{rivals}"
        return f"{die.face}{red}{unsure}@{die.x:.1f},{die.y:.1f}{size}"

    return " ".join(map(one, dice))


def spell_still(still: Still) -> str:
    """The words that `still_in` reads as this still."""
    miscounted = not still.sure and all(die.sure for die in still.dice)
    words = [spell_dice(still.dice), "unsure" if miscounted else ""]
    if still.picture:
        words.append(f"in {still.picture}")
    return " ".join(filter(None, [*words, *_words_of_parts(still)]))


def _split_parts(words: str) -> tuple[str, dict[str, str]]:
    """The words before the first optional part, and the words of each part by its name."""
    before, *rest = _START_OF_A_PART.split(words)
    parts: dict[str, str] = {}
    for name, said in zip(rest[::2], rest[1::2], strict=True):
        parts[name.lower()] = f"{parts.get(name.lower(), '')} {said}".strip()
    return before, parts


def _with_parts(still: Still, parts: dict[str, str]) -> Still:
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
    if "newview" in parts:
        if parts["newview"]:
            raise InvalidInputError(f"newview takes no words, such as {parts['newview']!r}")
        still = replace(still, new_view=True)
    if "hidden" in parts:
        (share,) = _numbers(parts["hidden"], 1, "a share of the table, such as 0.15")
        if not 0 <= share <= 1:
            raise InvalidInputError("the share that is hidden is from 0 to 1")
        still = replace(still, hidden=share)
    if "because" in parts:
        still = replace(still, reason=member_in(parts["because"], Reason, "reason"))
    return still


def member_in(word: str, kind: type[_Member], what: str) -> _Member:
    """The member of `kind` that a word names. An error calls it `what`."""
    if word.lower() not in list(kind):
        raise InvalidInputError(unknown(what, word.lower(), map(str, kind)))
    return kind(word.lower())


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


def _words_of_parts(still: Still) -> Iterator[str]:
    """The optional parts of the line that gives this still."""
    for name, places in asdict(still.account or Account()).items():
        if places:
            yield " ".join([name, *(f"{x:.1f},{y:.1f}" for x, y in places)])
    if still.view_shift:
        yield "view " + ",".join(map(str, astuple(still.view_shift)))
    if still.new_view:
        yield "newview"
    if still.hidden:
        yield f"hidden {still.hidden:.2f}"
    if still.reason:
        yield f"because {still.reason}"
