"""Lets a terminal stand in for the panel and the buttons."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from textwrap import wrap
from threading import Lock

from PIL import Image

from farkle_pi.box.text_art import as_blocks, as_braille
from farkle_pi.events.button import Button
from farkle_pi.support.printable import for_drawing, printable

KEYS = {"r": Button.ROLL, "b": Button.BANK, "n": Button.NEXT, "u": Button.UNDO}
HELP = "r ROLL  b BANK  n NEXT  u UNDO  q quit  Holds: R status  N fix  U menu"
LINES_KEPT = 8
ROOM_FOR_BLOCKS = (130, 39)  # Columns and rows. In a smaller window, the panel is drawn in Braille.


def attached() -> bool:
    """Whether a person is at a terminal, with both its keyboard and its screen."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


class Terminal:
    """Draws the panel with the latest announcements under it, and reads keys as buttons.

    Args:
        more_help: A line about other keys, to show above the usual one.
    """

    def __init__(self, more_help: str = "") -> None:
        # blessed would wait 10 s for a terminal that does not answer its questions.
        os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.3")
        import blessed  # It is loaded here, so that a box with no terminal does not pay for it.

        self._screen = blessed.Terminal()
        self._lock = Lock()
        self._pinned = [more_help, HELP]
        self._picture = Image.new("1", (128, 64))
        self._latest_lines: deque[str] = deque(maxlen=LINES_KEPT)
        self._resized = False
        self._cover: list[str] = []

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        """Use the whole window within this block, and put back what it showed afterwards."""
        if hasattr(signal, "SIGWINCH"):
            signal.signal(signal.SIGWINCH, self._on_resize)
            signal.signal(signal.SIGTSTP, signal.SIG_IGN)  # A suspended box would miss throws.
        with self._screen.fullscreen(), self._screen.cbreak(), self._screen.hidden_cursor():
            yield

    def show(self, picture: Image.Image, dim: bool = False) -> None:
        """Draw the panel's picture. A terminal is never dimmed."""
        self._picture = picture
        self._paint()

    def say(self, line: str) -> None:
        """Add a line under the panel. Later lines push it out."""
        self._latest_lines.append(line)
        self._paint()

    def pin(self, line: str) -> None:
        """Add a line that stays under the panel."""
        self._pinned = [*self._pinned, line]
        self._paint()

    def cover(self, lines: list[str]) -> None:
        """Show these lines in place of everything else. With no lines, the panel comes back."""
        self._cover = lines
        self._paint()

    def listen(
        self, press: Callable[[Button, bool], None], others: Mapping[str, Callable[[], None]]
    ) -> None:
        """Wait a moment for one key, and act on it.

        Args:
            press: Is given the key's button, and whether it is held. A capital letter is a hold.
            others: What each other key does, by its small letter.
        """
        key = str(self._screen.inkey(timeout=0.1))
        if key and self._cover and key.lower() not in others:
            self.cover([])  # Nobody should press a button without seeing the panel.
        elif key.lower() in KEYS:
            press(KEYS[key.lower()], key.isupper())
        elif key.lower() in others:
            others[key.lower()]()
        if self._resized:
            self._resized = False
            self._paint()

    def _on_resize(self, *_: object) -> None:
        self._resized = True

    def _paint(self) -> None:
        with self._lock:
            screen = self._screen
            # A serial line gives its size as 0.
            width = max(screen.width or 80, 20)
            height = screen.height or 24
            lines = self._framed_panel(width, height) + _wrapped(self._pinned, width)
            latest = _wrapped(list(self._latest_lines), width)
            too_many = max(0, len(lines) + len(latest) - height)
            lines += latest[too_many:]
            if self._cover:
                lines = self._cover
            text = f"{screen.clear_eol}\n".join(lines[:height])
            page = f"{screen.home}{text}{screen.clear_eos}"
            print(page, end="", file=for_drawing(sys.stdout), flush=True)

    def _framed_panel(self, width: int, height: int) -> list[str]:
        if width >= ROOM_FOR_BLOCKS[0] and height >= ROOM_FOR_BLOCKS[1]:
            rows = as_blocks(self._picture)
        else:
            rows = as_braille(self._picture)
        rows = [row[: width - 2] for row in rows]
        edge = "─" * len(rows[0])
        return [f"┌{edge}┐", *(f"│{row}│" for row in rows), f"└{edge}┘"]


def _wrapped(lines: list[str], width: int) -> list[str]:
    return [part for line in lines for part in wrap(printable(line), width - 1)]
