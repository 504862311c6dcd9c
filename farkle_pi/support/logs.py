"""Sends the log to standard error, where a terminal or journald shows it."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import MemoryHandler

FORMAT = "%(levelname)s %(name)s: %(message)s"
MOST_HELD_BACK = 10_000  # records

_package_log = logging.getLogger("farkle_pi")


def start_logging() -> None:
    """Log each failure that is caught and survived, with its traceback."""
    logging.basicConfig(format=FORMAT, stream=sys.stderr)


def log_verbosely() -> None:
    """Also log each event at the table, and each device that opens."""
    # Only our own level is lowered, since a library's debugging lines could hold a cookie.
    _package_log.setLevel(logging.DEBUG)


@contextmanager
def log_held_back() -> Iterator[None]:
    """Print the log afterwards if it goes to a terminal, whose whole screen is in use."""
    root = logging.getLogger()
    if not sys.stderr.isatty() or not root.handlers:
        yield
        return
    to_terminal = root.handlers[0]
    held_back = MemoryHandler(MOST_HELD_BACK, flushLevel=sys.maxsize, target=to_terminal)
    root.handlers[0] = held_back
    try:
        yield
    finally:
        root.handlers[0] = to_terminal
        held_back.close()
