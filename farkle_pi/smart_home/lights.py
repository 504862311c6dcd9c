"""The lights' thread: starts the WLED preset that the settings give for each event."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from farkle_pi.settings.event_types import EventType
from farkle_pi.settings.settings import Settings
from farkle_pi.smart_home.game_event import LATEST_DELIVERY, GameEvent
from farkle_pi.smart_home.wled import start_preset
from farkle_pi.support.supervisor import IDLE

TURN_WAITS = 3.0  # seconds for which a bank's or a farkle's preset shows before the next turn's
_MOST_IMPORTANT_FIRST = (
    EventType.WIN,
    EventType.LAST_ROUND,
    EventType.FARKLE,
    EventType.HOT_DICE,
    EventType.BANK,
    EventType.QUESTION,
    EventType.UNSURE,
    EventType.UNDO,
    EventType.THROW,
    EventType.TURN,
)


@dataclass(frozen=True)
class _Cue:
    """A preset, and when to start it on the monotonic clock."""

    preset: int
    at: float


class LightsWorker:
    """Sends one request at a time. A newer event replaces any that has not been sent."""

    def __init__(self, settings: Settings, stop: threading.Event) -> None:
        self._address = settings.wled
        self._presets = settings.wled_presets
        self._stop = stop
        self._cues: list[_Cue] = []
        self._changed = threading.Condition()

    def post(self, events: list[GameEvent]) -> None:
        """Show the most important of events that came together, and later the next turn."""
        happened = [event.event_type for event in events]
        lit = [kind for kind in _MOST_IMPORTANT_FIRST if kind in happened and kind in self._presets]
        if not lit:
            return
        now = time.monotonic()
        cues = [_Cue(self._presets[lit[0]], now)]
        if EventType.TURN in lit[1:]:
            cues.append(_Cue(self._presets[EventType.TURN], now + TURN_WAITS))
        with self._changed:
            self._cues = cues
            self._changed.notify()

    @contextmanager
    def running(self) -> Iterator[None]:
        """A block in which to call `send_next`. The last event is sent as it ends."""
        yield
        self._send_if_due(wait=0)

    def send_next(self) -> None:
        """Wait until a preset has been started, which shows that the light works, or play stops."""
        while not self._stop.is_set():
            if self._send_if_due(wait=IDLE):
                return

    def _send_if_due(self, wait: float) -> bool:
        with self._changed:
            if not self._changed.wait_for(self._is_due, wait):
                return False
            cue = self._cues.pop(0)
        not_after = cue.at + LATEST_DELIVERY
        if time.monotonic() > not_after:
            return False
        start_preset(self._address, cue.preset, not_after)
        return True

    def _is_due(self) -> bool:
        return bool(self._cues) and self._cues[0].at <= time.monotonic()
