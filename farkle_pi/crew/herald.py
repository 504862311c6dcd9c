"""Carries each view to the panel, and each piece of news to the buzzer and the voice."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, Queue
from threading import Event as Flag
from typing import TypeVar

from PIL import Image

from farkle_pi.crew.lookout import Lookout
from farkle_pi.devices.voice import Voice
from farkle_pi.screen.panel import draw
from farkle_pi.screen.tunes import Tune, tune_of
from farkle_pi.screen.viewfinder import viewfinder
from farkle_pi.store.preferences import Preferences
from farkle_pi.table.news import News
from farkle_pi.table.screens import Aiming
from farkle_pi.table.view import View

IDLE = 0.2  # seconds that a device's thread waits before it looks at the stop flag
REDRAW_EVERY = 5.0  # or a panel that drops off the bus would not be missed until the next move
TUNES_WAITING = 4  # any more would be old news by their turn
Item = TypeVar("Item")
Show = Callable[[Image.Image, bool], None]


class Painter:
    """Draws the latest view on one panel, or on a terminal."""

    def __init__(self, view: View, lookout: Lookout) -> None:
        self._view, self._lookout = view, lookout
        self._changed, self._drawn_at = Flag(), 0.0
        self._changed.set()
        self.tried = Flag()

    def post(self, view: View) -> None:
        before, self._view = self._view, view
        if (before.screen, before.dim) != (view.screen, view.dim):
            self._changed.set()

    def paint(self, show: Show) -> None:
        changed = self._changed.wait(IDLE)
        self._changed.clear()
        view, frame = self._view, self._lookout.frame
        if isinstance(view.screen, Aiming) and frame is not None:
            show(viewfinder(frame), False)
        elif changed or time.monotonic() - self._drawn_at > REDRAW_EVERY:
            self._drawn_at = 0  # so that after a failure it is drawn at once
            show(draw(view.screen), view.dim)
            self._drawn_at = time.monotonic()
        self.tried.set()


class Herald:
    def __init__(self, preferences: Preferences, stop: Flag) -> None:
        self._preferences, self._stop = preferences, stop
        self._tunes, self._words = Queue[Tune](), Queue[str]()

    def post(self, news: Sequence[News], words: str) -> None:
        for item in news:
            _put(self._tunes, tune_of(item), TUNES_WAITING)
        if words and self._preferences.now.voice:
            _put(self._words, words, 1)

    def sound(self, play: Callable[[Tune, int], None]) -> None:
        try:
            tune = self._tunes.get(timeout=IDLE)
        except Empty:
            return
        play(tune, self._preferences.now.volume)

    def speak(self, voice: Voice) -> None:
        """Returns once some words have been heard, or the voice is off: only that ends a fault."""
        spoken = False
        while (
            self._preferences.now.voice
            and not (spoken and voice.finished())
            and not self._stop.is_set()
        ):
            try:
                words = self._words.get(timeout=IDLE)
            except Empty:
                continue
            settings = self._preferences.now
            voice.say(words, settings.voice, settings.speaker)
            spoken = True
        if not self._preferences.now.voice:
            voice.hush()
            time.sleep(IDLE)


def _put(queue: Queue[Item], item: Item, most: int) -> None:
    """The oldest make room."""
    with suppress(Empty):
        while queue.qsize() >= most:
            queue.get_nowait()
    queue.put(item)
