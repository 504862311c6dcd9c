"""Has a long history read before anybody asks for it, as after an upgrade.

The reading is done by a process of low priority. A thread would slow the game down.
"""

import logging
import subprocess
import sys
from pathlib import Path
from threading import Event, Thread

from farkle_pi.store.archive import Archive
from farkle_pi.support.errors import FarkleError
from farkle_pi.support.priority import lower_priority
from farkle_pi.support.supervisor import IDLE

WAIT_FIRST = 3.0  # seconds, in which the panel and the camera start
MANY_UNREAD = 50  # Fewer games are read quickly enough when somebody asks.

log = logging.getLogger(__name__)


class HistoryCacheWorker:
    """Fills the history's cache once, unless `stop` is set first."""

    def __init__(self, folder: Path, stop: Event) -> None:
        self._folder = folder
        self._stop = stop
        self._thread = Thread(target=self._work, name="history", daemon=True)

    def start(self) -> None:
        """Start the work, and return at once."""
        self._thread.start()

    def finish(self) -> None:
        """Wait a moment for the process to be ended, once `stop` is set."""
        self._thread.join(2 * IDLE)

    def _work(self) -> None:
        if self._stop.wait(WAIT_FIRST):
            return
        try:
            if self._many_are_unread():
                self._run_the_process()
        except (FarkleError, OSError):
            log.warning("The history could not be read in advance", exc_info=True)

    def _many_are_unread(self) -> bool:
        from farkle_pi.history.digests import Digests  # Loaded here, for a quicker start.

        summaries = Archive(self._folder).games()
        if len(summaries) < MANY_UNREAD:
            return False
        digests = Digests(self._folder)
        return sum(not digests.has(summary) for summary in summaries) >= MANY_UNREAD

    def _run_the_process(self) -> None:
        command = [sys.executable, "-m", "farkle_pi.history.fill_cache", str(self._folder)]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL) as process:
            lower_priority(process.pid)
            while process.poll() is None:
                if self._stop.wait(IDLE):
                    process.kill()
                    return
        if process.returncode:
            log.warning("Reading the history ended with status %d", process.returncode)
