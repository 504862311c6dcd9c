"""Dice as people give them. A face is 1 to 6, or "1r" to "6r" where its pips are red."""

import re
from collections.abc import Iterable
from typing import Literal, TypeAlias, get_args

from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.words import _, listed

RedFace: TypeAlias = Literal["1r", "2r", "3r", "4r", "5r", "6r"]
Face: TypeAlias = int | RedFace
Faces: TypeAlias = tuple[Face, ...]
Dice: TypeAlias = Iterable[int | str]

PLAIN: Faces = (1, 2, 3, 4, 5, 6)
RED: Faces = get_args(RedFace)
_FACES = {str(face): face for face in PLAIN + RED}
_ONE_FACE = re.compile("[1-6]r?", re.IGNORECASE)


def faces_of(dice: Dice) -> Faces:
    """The faces, lowest first. A string may be like "1 1 5r", "1,1,5r" or "115r".

    Raises:
        InvalidInputError: One of them is not a face.
    """
    return in_order(faces_as_listed(dice))


def faces_as_listed(dice: Dice) -> Faces:
    """Like `faces_of`, but in the order in which they are given."""
    words = _words_in(dice) if isinstance(dice, str) else map(str, dice)
    try:
        return tuple(_FACES[word.lower()] for word in words)
    except KeyError as error:
        raise InvalidInputError(
            _("{error} is not a die: a face is 1 to 6, and a red one is like 5r", error=error)
        ) from None


def _words_in(text: str) -> list[str]:
    words: list[str] = []
    for word in text.replace(",", " ").split():
        are_all_faces = not _ONE_FACE.sub("", word)
        words += _ONE_FACE.findall(word) if are_all_faces else [word]
    return words


def in_order(faces: Iterable[Face]) -> Faces:
    """The faces, lowest first."""
    return tuple(sorted(faces, key=str))


def face_with(pips: int, red: bool) -> Face:
    """The face with so many pips, which are red or plain."""
    return RED[pips - 1] if red else pips


def is_red(face: Face) -> bool:
    """Whether a face has red pips."""
    return isinstance(face, str)


def pips(face: Face) -> int:
    """The number that a face shows."""
    return int(face[0]) if isinstance(face, str) else face


def plain(faces: Iterable[Face]) -> tuple[int, ...]:
    """The numbers that the faces show, without their colour."""
    return tuple(map(pips, faces))


def spell(faces: Iterable[Face]) -> str:
    """The faces as text, such as "1 1 5r"."""
    return " ".join(map(str, faces))


def without(faces: Iterable[Face], taken: Iterable[Face]) -> Faces | None:
    """What is left of `faces`, or None if `taken` is not all among them."""
    left = list(faces)
    for face in taken:
        if face not in left:
            return None
        left.remove(face)
    return tuple(left)


def either(choices: Iterable[int] | Iterable[str]) -> str:
    """The choices as text, such as "3, 4 or 5"."""
    return listed(sorted(choices), either=True)
