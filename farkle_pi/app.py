"""Wires the devices, the table and the store together for live play."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event as Flag
from threading import Thread
from typing import TYPE_CHECKING, Any

from filelock import FileLock, Timeout
from PIL import Image

from farkle_pi.devices import gpio
from farkle_pi.devices.cameras import Capture
from farkle_pi.devices.oled import oled
from farkle_pi.devices.supervisor import supervise
from farkle_pi.errors import StorageError
from farkle_pi.events import Button, Event, Fault, Press
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.game.seating import UNNAMED
from farkle_pi.screen.panel import draw
from farkle_pi.screen.tunes import Tune, tune_of
from farkle_pi.store.album import Album
from farkle_pi.store.journal import JOURNAL_FILE, Journal
from farkle_pi.store.preferences import Preferences
from farkle_pi.store.recorder import Recorder
from farkle_pi.table import loop
from farkle_pi.table.news import News
from farkle_pi.table.table import Table
from farkle_pi.table.view import View

if TYPE_CHECKING:
    from farkle_pi.vision.watcher import Watcher

IDLE = 0.2  # seconds that a device's thread waits before it looks at the stop flag
WHOLE_GAME_PICTURES = 60_000_000  # bytes


@dataclass(frozen=True)
class Kit:
    """What differs between the real table and the simulated one."""

    camera: Callable[[], AbstractContextManager[Capture]]
    pins: Any = None  # a gpiozero pin factory, or the Pi's own
    bus: Any = None  # an I2C bus, or the Pi's own
    clock: Callable[[], float] = time.monotonic


@contextmanager
def saved_games(folder: Path) -> Iterator[Journal]:
    lock = FileLock(folder / "play.lock", timeout=0)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise StorageError(f"Another farkle-pi play is using {folder}") from error
    except OSError as error:
        raise StorageError(f"{folder}: {error.strerror}") from error
    try:
        with closing(Journal(folder / JOURNAL_FILE)) as journal:
            yield journal
    finally:
        lock.release()


def game_to_play(
    journal: Journal, players: list[str] | None, rules: Rules | None, roll_off: bool
) -> Game:
    """The last game, unless other players or rules are asked for. The same flags resume it."""
    if last := journal.latest():
        *_, first = last.history()
        same_players = players is None or players in (list(first.scores), list(last.scores))
        same_rules = rules is None or rules in (first.rules, last.rules)
        if same_players and same_rules and (last.turn or not (players or rules)):
            return last
        players, rules = players or list(last.scores), rules or last.rules
    game = Game.start(players or UNNAMED, rules, roll_off=roll_off)
    journal.begin(game)
    return game


class Box:
    """One table and its devices, each on a thread of its own."""

    def __init__(
        self, kit: Kit, game: Game, journal: Journal, preferences: Preferences,
        folder: Path | None, record: bool = False,
    ) -> None:  # fmt: skip
        self.kit, self.preferences = kit, preferences
        self.events: SimpleQueue[Event] = SimpleQueue()
        self.stop = Flag()
        self._album = Album(WHOLE_GAME_PICTURES) if record else Album()
        self.recorder = Recorder(folder, self._album, record)
        self.table = Table(
            game, journal, self.recorder, preferences,
            now=kit.clock(), tray_known=False, read_tray=self._look_again,
        )  # fmt: skip
        self._watcher: Watcher | None = None
        self._view = self.table.view(kit.clock())
        self._view_changed, self._drawn = Flag(), Flag()
        self._tunes: SimpleQueue[Tune] = SimpleQueue()
        self._threads: list[Thread] = []

    def press(self, button: Button, held: bool = False) -> None:
        self.events.put(Press(self.kit.clock(), button, held))

    def attach(
        self,
        name: str,
        opened: Callable[[], AbstractContextManager[Any]],
        use: Callable[[Any], object],
    ) -> None:
        def report(device: str, reason: str | None) -> None:
            self._drawn.set()
            self.events.put(Fault(self.kit.clock(), device, reason))

        self._threads.append(supervise(name, opened, use, report, self.stop))

    def run(
        self, tell: Callable[[News], None], mirror: Callable[[Image.Image], None] | None = None
    ) -> None:
        """Play until `stop` is set. `mirror` is shown each picture that the panel is."""

        def show(view: View) -> None:
            self._view = view
            self._view_changed.set()
            if mirror:
                mirror(draw(view.screen))

        def announce(news: News) -> None:
            if "buzzer" not in self.table.faults:
                self._tunes.put(tune_of(news))
            tell(news)

        settings, kit = self.preferences.now, self.kit
        self.attach("panel", self._panel, self._draw)
        self.attach(
            "buttons",
            partial(gpio.buttons, settings, self.press, kit.pins),
            lambda _: self.stop.wait(IDLE),
        )
        self.attach("buzzer", partial(gpio.buzzer, settings, kit.pins), self._sound)
        self.attach("camera", self._camera, self._watch)
        with ExitStack() as closing_up:
            closing_up.callback(self.recorder.finish)
            closing_up.callback(self._wait_for_devices)
            loop.run(self.table, self.events, kit.clock, show, announce, self.stop)

    def _wait_for_devices(self) -> None:
        self.stop.set()
        deadline = time.monotonic() + 3
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _panel(self) -> AbstractContextManager[Callable[[Image.Image, bool], None]]:
        self._view_changed.set()
        return oled(self.preferences.now, self.kit.bus)

    def _draw(self, show: Callable[[Image.Image, bool], None]) -> None:
        if self._view_changed.wait(IDLE):
            self._view_changed.clear()
            view = self._view
            show(draw(view.screen), view.dim)
            self._drawn.set()

    def _sound(self, play: Callable[[Tune, int], None]) -> None:
        try:
            tune = self._tunes.get(timeout=IDLE)
        except Empty:
            return
        if self._tunes.qsize() < 4:  # or else it is old news by now
            play(tune, self.preferences.now.volume)

    def _camera(self) -> AbstractContextManager[Capture]:
        self._drawn.wait(1)  # the first screen comes before OpenCV, which is slow to load
        self._watcher = None
        return self.kit.camera()

    def _new_watcher(self) -> "Watcher":
        from farkle_pi.vision.pictures import to_jpeg
        from farkle_pi.vision.reader import Reader
        from farkle_pi.vision.watcher import Watcher

        reader = Reader(self.preferences.now.weights)
        return Watcher(
            reader, lambda picture, reading: self._album.add(to_jpeg(picture), tuple(reading.faces))
        )

    def _watch(self, capture: Capture) -> None:
        watcher = self._watcher = self._watcher or self._new_watcher()
        frame = capture()
        for event in watcher.feed(self.kit.clock(), frame, self.preferences.now.outline):
            self.events.put(event)

    def _look_again(self) -> None:
        if watcher := self._watcher:
            watcher.look_again()
