"""The buzzer's and the voice's threads: play the tunes and speak the words."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, Queue
from typing import TypeVar

from farkle_pi.box.sound.narrator import Said
from farkle_pi.box.sound.tunes import Tune, tune_of
from farkle_pi.box.sound.voice import Voice
from farkle_pi.events.announcement import Announcement
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.support.supervisor import IDLE

MOST_TUNES_WAITING = 4  # Any more would be out of date by the time that they played.
LISTEN_EVERY = 0.03  # seconds, for newer words while the voice speaks
Item = TypeVar("Item")


class AudioWorker:
    """Queues what is to be heard. The oldest is dropped when play is quicker than the sound."""

    def __init__(self, settings_store: SettingsStore, stop: threading.Event) -> None:
        self._settings_store = settings_store
        self._stop = stop
        self._tunes = Queue[Tune]()
        self._words = Queue[tuple[str, str]]()  # each with its language
        self._cuts_in = False
        self.speaking = False

    def post(self, announcements: Sequence[Announcement], said: Said, language: str) -> None:
        """Queue each announcement's tune, and the words. The game's thread calls this."""
        for announcement in announcements:
            _put_dropping_oldest(self._tunes, tune_of(announcement), MOST_TUNES_WAITING)
        if said.words and self._settings_store.current.voice:
            _put_dropping_oldest(self._words, (said.words, language), 1 if said.cuts_in else 2)
            self._cuts_in = self._cuts_in or said.cuts_in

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
                if self.speaking and not self._cuts_in:
                    self._stop.wait(LISTEN_EVERY)
                else:
                    self._say_next(voice)
                if self.speaking and voice.finished():
                    return
        finally:
            self.speaking = False
        voice.hush()
        self._stop.wait(IDLE)

    def _say_next(self, voice: Voice) -> None:
        try:
            words, language = self._words.get(timeout=IDLE)
        except Empty:
            self._cuts_in = False
            return
        self._cuts_in = False
        settings = self._settings_store.current
        voice.say(words, settings.voice, settings.speaker, settings.voice_speed, language)
        self.speaking = True


def _put_dropping_oldest(queue: Queue[Item], item: Item, most: int) -> None:
    with suppress(Empty):
        while queue.qsize() >= most:
            queue.get_nowait()
    queue.put(item)
