"""Text files as people save and type them."""

import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from farkle_pi.errors import InvalidInputError


def read_text(path: Path) -> str:
    try:
        best = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    except OSError as error:
        raise InvalidInputError(f"{path}: {error.strerror}") from error
    if best is None:
        raise InvalidInputError(f"{path}: not a text file")
    return str(best)


def read_toml(path: Path) -> dict[str, Any]:
    """A TOML file's keys, in lower case, and their values."""
    try:
        values = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InvalidInputError(f"{path}: not valid TOML: {error}") from error
    lowered = {key.lower(): value for key, value in values.items()}
    if len(lowered) < len(values):
        raise InvalidInputError(f"{path}: a key is given twice, in different letter case")
    return lowered


def whole_number(text: str) -> int:
    """`10000`, `10,000` or `-50`."""
    if not re.fullmatch(r"[-+]?(\d{1,9}|\d{1,3}([,_]\d{3}){1,2})", text.strip(), re.ASCII):
        raise InvalidInputError(f"{text.strip()!r} is not a whole number")
    return int(text.replace(",", ""))


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    """The message for a word that is not among those known."""
    known = list(known)
    nearest = get_close_matches(word, known, n=1)
    advice = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(known)}"
    return f"unknown {kind} {word!r}: {advice}"
