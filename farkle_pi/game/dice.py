"""Dice as people give them."""

from collections.abc import Iterable
from typing import TypeAlias

from farkle_pi.errors import InvalidInputError

Faces: TypeAlias = tuple[int, ...]
Dice: TypeAlias = Iterable[int | str]

_FACES = {str(face): face for face in range(1, 7)}


def faces_of(dice: Dice) -> Faces:
    """The faces, lowest first. A string is split at spaces and commas."""
    words = dice.replace(",", " ").split() if isinstance(dice, str) else map(str, dice)
    try:
        return tuple(sorted(_FACES[word] for word in words))
    except KeyError as error:
        raise InvalidInputError(f"{error} is not a die: a face is 1 to 6") from None


def spell(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))


def without(faces: Iterable[int], taken: Iterable[int]) -> Faces | None:
    """What is left of `faces`, or None if `taken` is not all among them."""
    left = list(faces)
    for face in taken:
        if face not in left:
            return None
        left.remove(face)
    return tuple(left)


def either(counts: Iterable[int]) -> str:
    """`3, 4 or 5`."""
    *most, last = map(str, sorted(counts))
    return f"{', '.join(most)} or {last}" if most else last
