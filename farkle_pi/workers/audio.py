"""Carries the news to the buzzer and the voice."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, Queue
from typing import TypeVar

from farkle_pi.devices.supervisor import IDLE
from farkle_pi.devices.voice import Voice
from farkle_pi.output.tunes import Tune, tune_of
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.view.move_announcements import Announcement

TUNES_WAITING = 4  # any more would be old news by their turn
Item = TypeVar("Item")


class AudioWorker:
    def __init__(self, settings_store: SettingsStore, stop: threading.Event) -> None:
        self._settings_store, self._stop = settings_store, stop
        self._tunes, self._words = Queue[Tune](), Queue[str]()
        self._mid_sentence = False

    def post(self, news: Sequence[Announcement], words: str) -> None:
        for item in news:
            _put(self._tunes, tune_of(item), TUNES_WAITING)
        if words and self._settings_store.current.voice:
            _put(self._words, words, 1)

    def sound(self, play: Callable[[Tune, int], None]) -> None:
        try:
            tune = self._tunes.get(timeout=IDLE)
        except Empty:
            return
        play(tune, self._settings_store.current.volume)

    @property
    def speaking(self) -> bool:
        return self._mid_sentence

    def speak(self, voice: Voice) -> None:
        """Returns once some words have been heard, or the voice is off: only that ends a fault."""
        try:
            while self._settings_store.current.voice and not self._stop.is_set():
                with suppress(Empty):
                    words, settings = self._words.get(timeout=IDLE), self._settings_store.current
                    voice.say(words, settings.voice, settings.speaker)
                    self._mid_sentence = True
                if self._mid_sentence and voice.finished():
                    return
        finally:
            self._mid_sentence = False
        voice.hush()
        self._stop.wait(IDLE)


def _put(queue: Queue[Item], item: Item, most: int) -> None:
    """The oldest make room."""
    with suppress(Empty):
        while queue.qsize() >= most:
            queue.get_nowait()
    queue.put(item)
