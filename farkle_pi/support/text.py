"""Text files as people save and type them."""

import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Any

from farkle_pi.support.errors import InvalidInputError

LONGEST_TEXT = 5_000_000  # bytes
LONGEST_TOML = 100_000
LONGEST_WORD_ECHOED = 60
# `target = 10,000` and `hints = True` are not TOML, but there is no doubt what they mean.
_AS_TYPED = re.compile(r"^(\s*\w+\s*=\s*)(\d{1,3}(?:,\d{3})+|true|false)(?=[ \t]*(#|$))", re.I)
# Nor are a no-break space from a web page, or the curly quotes that some editors put in.
_KEY = re.compile(r"^\s*\w+\s*=\s*")
_TABLE_ON_ONE_LINE = re.compile(r"^\s*\w+\s*=\s*\{")
_THOUSANDS = re.compile(r"(=\s*)(\d{1,3}(?:,\d{3})+)(?=\s*[,}])")
_CURLY_QUOTED = re.compile(r'^(\s*\w+\s*=\s*)[“”„]([^“”"]*)[“”"](?=[ \t]*(#|$))')


def read_text(path: Path, longest: int = LONGEST_TEXT) -> str:
    """A text file's content, whether it is UTF-8, UTF-16 or Windows-1252.

    Raises:
        InvalidInputError: It cannot be read, or has more than `longest` bytes.
    """
    from bs4.dammit import UnicodeDammit  # It is slow to load.

    try:
        with path.open("rb") as file:
            data = file.read(longest + 1)
    except (OSError, ValueError) as error:
        raise InvalidInputError(f"{path}: {getattr(error, 'strerror', error)}") from error
    if len(data) > longest:
        raise InvalidInputError(f"{path}: such a file may have {longest // 1000:,} kB at most")
    if not data:  # The library takes no bytes for a failure to decode.
        return ""
    # It obeys a byte-order mark, and otherwise tries these in order.
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise InvalidInputError(f"{path}: not a text file")
    return text


def lines_of(text: str) -> list[str]:
    """The lines as an editor numbers them. `str.splitlines` would also cut at U+2028 and others."""
    return [line.removesuffix("\n") for line in StringIO(text, newline=None)]


def toml_text(path: Path) -> str:
    """A TOML file's text, with values such as 10,000 and True spelt as TOML wants them."""
    lines = lines_of(read_text(path, LONGEST_TOML))
    return "".join(as_toml(line) + "\n" for line in lines)


def as_toml(line: str) -> str:
    """One `key = value` as people type it, spelt as TOML wants it."""
    if _TABLE_ON_ONE_LINE.match(line):
        line = re.sub("[“”„]", '"', line)
        line = _THOUSANDS.sub(lambda typed: typed[1] + typed[2].replace(",", "_"), line)
    line = _KEY.sub(lambda key: key[0].replace("\N{NO-BREAK SPACE}", " "), line)
    line = _CURLY_QUOTED.sub(r'\1"\2"', line)
    return _AS_TYPED.sub(lambda typed: typed[1] + typed[2].lower().replace(",", "_"), line)


def read_toml(path: Path) -> dict[str, Any]:
    """A TOML file's keys, in lower case, and their values."""
    text = toml_text(path)
    try:
        values = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidInputError(
            f'{path}: not valid TOML: {error}. Each line is like key = 500, or key = "text"'
        ) from error
    lowered = {key.lower(): value for key, value in values.items()}
    if len(lowered) < len(values):
        raise InvalidInputError(f"{path}: a key is given twice, in different letter case")
    return lowered


def whole_number(text: str) -> int:
    """The number in text such as `10000`, `10,000`, `10.000` or `-50`.

    Raises:
        InvalidInputError: The text is not a whole number.
    """
    if not re.fullmatch(
        r"[-+]?(\d{1,9}|[1-9]\d{0,2}([,._\xa0\u202f]\d{3}){1,2})", text.strip(), re.ASCII
    ):
        raise InvalidInputError(f"{text.strip()!r} is not a whole number")
    return int(re.sub(r"[,.\s]", "", text))


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    """The message for a word that is not among those known."""
    known = list(known)
    word = word[:LONGEST_WORD_ECHOED]
    nearest = get_close_matches(word, known, n=1)
    advice = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {', '.join(known)}"
    return f"unknown {kind} {word!r}: {advice}"
