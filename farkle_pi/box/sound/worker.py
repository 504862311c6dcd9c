"""The buzzer's and the voice's threads: play the tunes and speak the words."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, Queue
from typing import TypeVar

from farkle_pi.box.sound.tunes import Tune, tune_of
from farkle_pi.box.sound.voice import Voice
from farkle_pi.events.announcement import Announcement
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.support.supervisor import IDLE

MOST_TUNES_WAITING = 4  # Any more would be out of date by the time that they played.
Item = TypeVar("Item")


class AudioWorker:
    """Queues what is to be heard. The oldest is dropped when play is quicker than the sound."""

    def __init__(self, settings_store: SettingsStore, stop: threading.Event) -> None:
        self._settings_store = settings_store
        self._stop = stop
        self._tunes = Queue[Tune]()
        self._words = Queue[str]()
        self.speaking = False

    def post(self, announcements: Sequence[Announcement], words: str) -> None:
        """Queue each announcement's tune, and the words. The game's thread calls this."""
        for announcement in announcements:
            _put_dropping_oldest(self._tunes, tune_of(announcement), MOST_TUNES_WAITING)
        if words and self._settings_store.current.voice:
            _put_dropping_oldest(self._words, words, 1)

    def play_tune(self, play: Callable[[Tune, int], None]) -> None:
        """Wait a moment for a tune, and play it on the buzzer."""
        try:
            tune = self._tunes.get(timeout=IDLE)
        except Empty:
            return
        play(tune, self._settings_store.current.volume)

    def speak(self, voice: Voice) -> None:
        """Speak the queued words.

        A return counts as a recovery from a fault. So this returns only when some words have
        been spoken to the end, or when the voice is off.
        """
        try:
            while self._settings_store.current.voice and not self._stop.is_set():
                with suppress(Empty):
                    words = self._words.get(timeout=IDLE)
                    settings = self._settings_store.current
                    voice.say(words, settings.voice, settings.speaker)
                    self.speaking = True
                if self.speaking and voice.finished():
                    return
        finally:
            self.speaking = False
        voice.hush()
        self._stop.wait(IDLE)


def _put_dropping_oldest(queue: Queue[Item], item: Item, most: int) -> None:
    with suppress(Empty):
        while queue.qsize() >= most:
            queue.get_nowait()
    queue.put(item)
