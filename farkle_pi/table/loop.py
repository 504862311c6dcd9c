"""The one loop. Its thread owns the game; devices only fill its queue and show what it gives."""

from collections.abc import Callable
from queue import Empty, SimpleQueue
from threading import Event as Flag

from msgspec.structs import replace

from farkle_pi.events import Event, Tick
from farkle_pi.table.news import News
from farkle_pi.table.table import Table
from farkle_pi.table.view import View

TICK = 0.1  # seconds


def run(
    table: Table,
    events: SimpleQueue[Event],
    clock: Callable[[], float],
    show: Callable[[View], None],
    tell: Callable[[News], None],
    stop: Flag,
) -> None:
    shown, now = None, 0.0
    while not stop.is_set():
        try:
            event = events.get(timeout=TICK if shown else 0)
        except Empty:
            event = Tick(clock())
        # Time never runs back, and is in the whole milliseconds that a recording keeps.
        now = max(now, round(event.at, 3))
        for news in table.handle(replace(event, at=now)):
            tell(news)
        if (view := table.view(now)) != shown:
            show(shown := view)
