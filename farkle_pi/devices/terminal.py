"""A terminal as the panel and the buttons."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from textwrap import wrap
from threading import Lock

from PIL import Image

from farkle_pi.events import Button
from farkle_pi.output.text_art import as_blocks, as_braille

KEYS = {button[0].lower(): button for button in Button}
HELP = "r ROLL  b BANK  n NEXT  u UNDO  q quit  Holds: R status  N fix  U menu"


def attached() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


class Terminal:
    def __init__(self, more_help: str = "") -> None:
        # blessed would wait 10 s for a terminal that does not answer its questions.
        os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.3")
        import blessed  # here, since a box with no terminal should not pay for it

        self._screen, self._lock = blessed.Terminal(), Lock()
        self._help = [more_help, HELP]
        self._picture = Image.new("1", (128, 64))
        self._lines: deque[str] = deque(maxlen=8)
        self._resized = False

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        if hasattr(signal, "SIGWINCH"):
            signal.signal(signal.SIGWINCH, lambda *_: setattr(self, "_resized", True))
            signal.signal(signal.SIGTSTP, signal.SIG_IGN)  # a suspended box would miss throws
        with self._screen.fullscreen(), self._screen.cbreak(), self._screen.hidden_cursor():
            yield

    def show(self, picture: Image.Image, dim: bool = False) -> None:
        self._picture = picture
        self._paint()

    def say(self, line: str) -> None:
        self._lines.append(line)
        self._paint()

    def pin(self, line: str) -> None:
        """A line that stays."""
        self._help = [*self._help, line]
        self._paint()

    def listen(
        self, press: Callable[[Button, bool], None], others: Mapping[str, Callable[[], None]]
    ) -> None:
        """Wait a moment for one key."""
        key = str(self._screen.inkey(timeout=0.1))
        if key.lower() in KEYS:
            press(KEYS[key.lower()], key.isupper())
        elif key.lower() in others:
            others[key.lower()]()
        if self._resized:
            self._resized = False
            self._paint()

    def _paint(self) -> None:
        with self._lock:
            screen = self._screen
            width, height = max(screen.width or 80, 20), screen.height or 24  # a serial line has 0
            roomy = width >= 130 and height >= 39
            rows = (as_blocks if roomy else as_braille)(self._picture)
            rows = [row[: width - 2] for row in rows]
            edge = "─" * len(rows[0])
            lines = [f"┌{edge}┐", *(f"│{row}│" for row in rows), f"└{edge}┘"]
            lines += [part for line in self._help for part in wrap(line, width - 1)]
            said = [part for line in list(self._lines) for part in wrap(line, width - 1)]
            lines += said[max(0, len(said) + len(lines) - height) :]
            page = f"{screen.clear_eol}\n".join(lines[:height])
            print(f"{screen.home}{page}{screen.clear_eos}", end="", flush=True)
