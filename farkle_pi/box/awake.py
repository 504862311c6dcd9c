"""Keeps a laptop awake during a game, in which nobody touches its keys."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from farkle_pi.box import machine

LETS_GO_WITHIN = 1.0  # seconds

log = logging.getLogger(__name__)


@contextmanager
def kept_awake() -> Iterator[None]:
    """Hold off sleep and the screen saver until the block ends. A box never sleeps anyway."""
    if machine.is_a_box():
        yield
        return
    ended = Event()
    # A desktop that is slow to answer must not hold up the game.
    thread = Thread(target=_hold_until, args=[ended], name="awake", daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join(LETS_GO_WITHIN)


def _hold_until(ended: Event) -> None:
    from wakepy import keep

    logging.getLogger("wakepy").setLevel(logging.ERROR)  # It warns at length if it cannot.
    with keep.presenting(on_fail="pass") as inhibitor:
        if not inhibitor.active:  # That is usual where there is no desktop.
            log.info("This computer cannot be kept awake")
        ended.wait()
