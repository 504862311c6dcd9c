"""The one loop. Its thread owns the game; devices only fill its queue and show what it gives."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from queue import Empty, SimpleQueue

from msgspec.structs import replace

from farkle_pi.errors import FarkleError, IllegalMoveError
from farkle_pi.events import Command, Event, Tick
from farkle_pi.table.table import Table
from farkle_pi.view.move_announcements import Announcement
from farkle_pi.view.view import View

TICK = 0.1  # seconds


@dataclass(frozen=True)
class Request:
    """A command whose sender waits to hear why it was refused, or None."""

    command: Command
    reply: Callable[[FarkleError | None], None]


def run(
    table: Table,
    events: SimpleQueue[Event | Request],
    clock: Callable[[], float],
    show: Callable[[View, list[Announcement]], None],
    pulse: Callable[[], None],
    stop: threading.Event,
) -> None:
    """`show` hears of each change, and `pulse` of each time round."""
    shown, now = None, 0.0
    while not stop.is_set():
        try:
            item = events.get(timeout=TICK if shown else 0)
        except Empty:
            item = Tick(clock())
        event = item.command if isinstance(item, Request) else item
        # Time never runs back, and is in the whole milliseconds that a recording keeps.
        now = max(now, round(event.at, 3))
        news, refusal = list[Announcement](), None
        try:
            news = table.handle(replace(event, at=now))
        except FarkleError as error:
            refusal = error
        if (view := table.view(now)) != shown or news:
            show(shown := view, news)
        if isinstance(item, Request):
            refused = (IllegalMoveError(said.text) for said in news if said.kind == "refused")
            item.reply(refusal or next(refused, None))
        pulse()
