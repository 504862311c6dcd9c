"""The main loop. Its thread owns the game, and devices only fill its queue or show its view."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from queue import Empty, Queue

from msgspec.structs import replace

from farkle_pi.events.announcement import Announcement
from farkle_pi.events.events import Command, Event, Tick
from farkle_pi.events.handled import Handled
from farkle_pi.table.table import Table
from farkle_pi.view.view import View

TICK = 0.1  # seconds

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    """A command whose sender waits for a reply: what came of it."""

    command: Command
    reply: Callable[[Handled], None]


def run(
    table: Table,
    events: Queue[Event | Request],
    clock: Callable[[], float],
    show: Callable[[View, list[Announcement]], None],
    still_running: Callable[[], None],
    stop: threading.Event,
) -> None:
    """Give the table each event in the queue, until `stop` is set.

    Args:
        show: Called whenever the view changes, or there is something to announce.
        still_running: Called each time round the loop, for a watchdog.
    """
    shown: View | None = None
    now = 0.0
    while not stop.is_set():
        try:
            item = events.get(timeout=TICK if shown else 0)
        except Empty:
            item = Tick(clock())
        event = item.command if isinstance(item, Request) else item
        # Time never runs back, and is in the whole milliseconds that a recording keeps.
        now = max(now, round(event.at, 3))
        if not isinstance(event, Tick):
            log.debug("%r", event)
        handled = table.handle(replace(event, at=now))
        view = table.view(now)
        if view != shown or handled.announcements:
            shown = view
            show(view, handled.announcements)
        if isinstance(item, Request):
            item.reply(handled)
        still_running()
