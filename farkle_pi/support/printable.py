"""Keeps users' text from acting on a terminal.

A name, a path or a line of a script can hold characters that move the cursor, end the line or
reverse the text after them. Everything that a command prints passes through here.
"""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO, cast

_CONTROLS = r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f"  # all but tab, line feed and carriage return
_LINE_SEPARATORS = r"\u2028\u2029"
_DIRECTION_OVERRIDES = r"\u202a-\u202e\u2066-\u2069"
_RETURN_WITHIN_A_LINE = r"\r(?=[^\n])"
_UNPRINTABLE = re.compile(
    f"[{_CONTROLS}{_LINE_SEPARATORS}{_DIRECTION_OVERRIDES}]|{_RETURN_WITHIN_A_LINE}"
)


def printable(text: str) -> str:
    r"""The text, with each character that a terminal would act on spelt out, as in `\u001b`."""
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


class _PrintableStream:
    """Stands in for a text stream, and makes all that is written to it printable."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        self.stream.write(printable(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


@contextmanager
def printable_output() -> Iterator[None]:
    """Make everything printable that goes to standard output or standard error in this block."""
    before = (sys.stdout, sys.stderr)
    if sys.stdout:  # A closed stream is None.
        sys.stdout = _PrintableStream(sys.stdout)
    if sys.stderr:
        sys.stderr = _PrintableStream(sys.stderr)
    try:
        yield
    finally:
        sys.stdout, sys.stderr = before


def for_drawing(stream: TextIO) -> TextIO:
    """The stream that lies under standard output or error, for code that moves the cursor."""
    return cast(TextIO, getattr(stream, "stream", stream))
