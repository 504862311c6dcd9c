"""Carries the news to the buzzer and the voice."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, Queue
from threading import Event as Flag
from typing import TypeVar

from farkle_pi.devices.supervisor import IDLE
from farkle_pi.devices.voice import Voice
from farkle_pi.output.tunes import Tune, tune_of
from farkle_pi.store.settings_store import Preferences
from farkle_pi.view.move_announcements import News

TUNES_WAITING = 4  # any more would be old news by their turn
Item = TypeVar("Item")


class Herald:
    def __init__(self, preferences: Preferences, stop: Flag) -> None:
        self._preferences, self._stop = preferences, stop
        self._tunes, self._words = Queue[Tune](), Queue[str]()
        self._mid_sentence = False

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

    @property
    def speaking(self) -> bool:
        return self._mid_sentence

    def speak(self, voice: Voice) -> None:
        """Returns once some words have been heard, or the voice is off: only that ends a fault."""
        try:
            while self._preferences.now.voice and not self._stop.is_set():
                with suppress(Empty):
                    words, settings = self._words.get(timeout=IDLE), self._preferences.now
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
