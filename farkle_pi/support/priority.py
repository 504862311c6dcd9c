"""Lets work in another process give way to the game."""

import logging
import os
import sys

NICENESS = 15  # The camera comes first.

log = logging.getLogger(__name__)


def lower_priority(pid: int) -> None:
    """Have a process give way to the game."""
    if sys.platform == "win32":
        return
    try:
        os.setpriority(os.PRIO_PROCESS, pid, NICENESS)
    except OSError:
        log.warning("Process %d keeps its usual priority", pid, exc_info=True)
