"""Knows whether somebody is fixing a throw or a score on a page, so that the bots can wait."""

import time
from collections.abc import Callable

# A page repeats every two seconds that its dialog is open. One that falls silent holds nobody up.
SILENT_AFTER = 6.0  # seconds


class OpenDialogs:
    """The dialogs that are open. The server's thread changes them, and any thread may ask."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._open_until: dict[str, float] = {}  # It is replaced whole, so it needs no lock.

    @property
    def any_open(self) -> bool:
        """Whether a page has said lately that it has a dialog open."""
        return bool(self._still_open())

    def keep_open(self, dialog: str) -> None:
        """Count this dialog as open for the next few seconds."""
        self._open_until = {**self._still_open(), dialog: self._clock() + SILENT_AFTER}

    def close(self, dialog: str) -> None:
        """Count this dialog as closed."""
        others = self._still_open()
        others.pop(dialog, None)
        self._open_until = others

    def _still_open(self) -> dict[str, float]:
        now = self._clock()
        return {dialog: end for dialog, end in self._open_until.items() if end > now}
