"""The `combinations` key: a family's own table from patterns of dice to their worth.

A pattern is like "1 1 1 1" or "a a a b b". A digit is that face. Each letter is any face that the
digits and the other letters are not.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import Final, Literal, NoReturn, TypeAlias

from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.text import as_toml, whole_number

WIN: Final = "win"
MOST_POINTS = 1_000_000
MOST_ENTRIES = 60
PATTERN = r"^[1-6a-z]( [1-6a-z]){0,5}\Z"
EXAMPLE = '{"1 1 1 1" = 1500, "a a a b b" = 1500, "1 1 1 1 1" = "win"}'

Pips: TypeAlias = tuple[int, ...]  # Faces with no colour, lowest first.
Worth: TypeAlias = int | Literal["win"]


class Table(dict[str, Worth]):
    """A dict that cannot be changed, so that the rules that hold it can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type["Table"], tuple[dict[str, Worth]]]:
        return Table, (dict(self),)

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("Rules cannot be changed in place: use Rules.changed")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


def read_table(given: object) -> Table:
    """A table from a mapping, or from text in TOML's or JSON's form.

    Raises:
        InvalidInputError: It is no such table. The message names the entry that is wrong.
    """
    entries = _from_text(given) if isinstance(given, str) else given
    if not isinstance(entries, Mapping):
        raise InvalidInputError(f"combinations cannot be {given!r}: it is like {EXAMPLE}")
    if len(entries) > MOST_ENTRIES:
        raise InvalidInputError(f"combinations has {MOST_ENTRIES} entries at most")
    table: dict[str, Worth] = {}
    written_as: dict[frozenset[Pips], str] = {}
    for written, worth in entries.items():
        pattern = _pattern(str(written))
        dice = frozenset(dice_of(pattern))
        if dice in written_as:
            twins = f'"{written_as[dice]}" and "{written}"'
            raise InvalidInputError(f"combinations has the same dice twice: {twins}")
        written_as[dice] = written
        table[pattern] = _worth(pattern, worth)
    return Table(sorted(table.items()))


def _from_text(text: str) -> object:
    entries = text.strip().removeprefix("{").removesuffix("}").replace(":", "=")
    try:
        return tomllib.loads(as_toml(f"table = {{{entries}}}"))["table"]
    except (ValueError, RecursionError):
        return text  # The caller says what a table is like.


def _pattern(written: str) -> str:
    pattern = " ".join(sorted(re.sub(r"[\s,]", "", written.lower())))
    if not re.match(PATTERN, pattern):
        raise InvalidInputError(
            f'combinations cannot have "{written[:40]}": write 1 to 6 dice, each a face from 1 '
            'to 6 or a letter, as in "a a a b b"'
        )
    return pattern


def _worth(pattern: str, given: object) -> Worth:
    if isinstance(given, str) and given.strip().lower() == WIN:
        return WIN
    problem = InvalidInputError(
        f'combinations cannot make "{pattern}" worth {given!r}: '
        f'it takes a whole number up to {MOST_POINTS:,}, or "win"'
    )
    try:
        points = whole_number(str(given))
    except InvalidInputError:
        raise problem from None
    if not 0 <= points <= MOST_POINTS:
        raise problem
    return points


def dice_of(pattern: str) -> Iterator[Pips]:
    """All the dice that a pattern stands for. The same dice may come more than once."""
    marks = pattern.split()
    digits = [int(mark) for mark in marks if mark.isdigit()]
    letter_counts = Counter(mark for mark in marks if mark.isalpha()).values()
    free_faces = [face for face in range(1, 7) if face not in digits]
    for faces in permutations(free_faces, len(letter_counts)):
        lettered = Counter(dict(zip(faces, letter_counts, strict=True)))
        yield tuple(sorted([*digits, *lettered.elements()]))


def expanded(table: Mapping[str, Worth]) -> dict[Pips, Worth]:
    """The worth of all the dice that a table covers.

    Where two entries cover the same dice, the one with more digits counts, and then the higher.
    """

    def precedence(pattern: str) -> tuple[int, int]:
        worth = table[pattern]
        points = worth if isinstance(worth, int) else MOST_POINTS + 1
        return sum(map(str.isdigit, pattern)), points

    in_order = sorted(table, key=precedence)
    return {dice: table[pattern] for pattern in in_order for dice in dice_of(pattern)}
