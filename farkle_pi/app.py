"""Wires the devices, the table and the store together for live play."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from random import SystemRandom
from select import select
from socket import socket
from typing import Any

from farkle_pi import intents
from farkle_pi.devices import gpio, systemd
from farkle_pi.devices.cameras import Capture
from farkle_pi.devices.oled import oled
from farkle_pi.devices.supervisor import IDLE, Supervisor, supervise
from farkle_pi.devices.voice import voice
from farkle_pi.errors import IllegalMoveError
from farkle_pi.events import Button, Command, Event, Fault, Press
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.output.speech import Narrator
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.recording.recorder import Recorder
from farkle_pi.store.journal import Journal
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.table import loop
from farkle_pi.table.ports import Host
from farkle_pi.table.table import Table
from farkle_pi.view.move_announcements import Announcement
from farkle_pi.view.screens import Aiming, Pairing
from farkle_pi.view.view import View
from farkle_pi.web.address import page_address
from farkle_pi.web.context import SimulatedTray, WebContext
from farkle_pi.web.feed import Feed
from farkle_pi.web.phones import Phones
from farkle_pi.workers.advice import AdviceWorker
from farkle_pi.workers.audio import AudioWorker
from farkle_pi.workers.backup import BackupWorker
from farkle_pi.workers.camera import CameraWorker
from farkle_pi.workers.display import DisplayWorker, Show
from farkle_pi.workers.solver import SolverWorker

WHOLE_GAME_PICTURES = 60_000_000  # bytes
THINKING_EVERY = 0.1  # seconds


@dataclass(frozen=True)
class Hardware:
    """What differs between the real table and the simulated one."""

    camera: Callable[[bool], AbstractContextManager[Capture]]  # told whether to lock its focus
    pins: Any = None  # a gpiozero pin factory, or the Pi's own
    bus: Any = None  # an I2C bus, or the Pi's own
    clock: Callable[[], float] = time.monotonic
    tray: SimulatedTray | None = None


class Box(Host):
    """One table and its devices, each on a thread of its own."""

    def __init__(
        self, hardware: Hardware, game: Game, journal: Journal, settings_store: SettingsStore, folder: Path,
        record: bool = False, recordings: Path | None = None,
    ) -> None:  # fmt: skip
        """Recordings go to `folder` too, unless another is given."""
        self.hardware, self.settings_store, self._folder = hardware, settings_store, folder
        self.events: SimpleQueue[Event | loop.Request] = SimpleQueue()
        self.stop = threading.Event()
        self._picture_cache = PictureCache(WHOLE_GAME_PICTURES) if record else PictureCache()
        self._recordings = recordings or folder
        self.recorder = Recorder(
            self._recordings, self._picture_cache, record, settings_store.current.pictures_mb
        )
        self._lookout = CameraWorker(
            settings_store, self._picture_cache, hardware.clock, self.events.put
        )
        self._solving = SolverWorker(folder, lambda text: self.command(intents.Say(text)))
        self.table = Table(
            game, journal, self.recorder, settings_store, self, SystemRandom(),
            now=hardware.clock(), tray_known=False,
        )  # fmt: skip
        self._housekeeper = BackupWorker(
            folder, self._lookout, lambda: self.table.faults.reasons, self.stop
        )
        journal.after_a_game = self._housekeeper.backup_due.set
        self._panel = DisplayWorker(self.table.view(hardware.clock()), self._lookout)
        self._painters, self._supervisors = [self._panel], list[Supervisor[Any]]()
        self._stuck: list[Button] = []
        self._feed, self._phones = Feed(), Phones(folder)
        self._socket: socket | None = None

    def press(self, button: Button, held: bool = False) -> None:
        self.events.put(Press(self.hardware.clock(), button, held))

    def command(self, intent: intents.BoxCommand) -> None:
        self.events.put(Command(self.hardware.clock(), intent))

    def attach(
        self,
        name: str,
        opened: Callable[[], AbstractContextManager[Any]],
        use: Callable[[Any], object],
    ) -> Supervisor[Any]:
        self._supervisors.append(supervise(name, opened, use, self._report, self.stop))
        return self._supervisors[-1]

    def mirror(self, show: Show) -> None:
        """Show each of the panel's pictures here too."""
        self._painters.append(
            painter := DisplayWorker(self.table.view(self.hardware.clock()), self._lookout)
        )
        self.attach("terminal", partial(nullcontext, show), painter.paint)

    def serve(self, listening: socket, host: str) -> None:
        """Serve the page on this socket, from its first visitor on."""
        self._socket = listening
        context = WebContext(
            self._feed, self._phones, self.events.put, self.hardware.clock, self.settings_store,
            self._folder, self._recordings, self._picture_cache, self._lookout.jpeg, self.hardware.tray,
        )  # fmt: skip

        def opened() -> AbstractContextManager[None]:
            # The web stack is slow to load and large, and many evenings have no phone in them.
            while not select([listening], [], [], IDLE)[0]:
                if self.stop.is_set():
                    return nullcontext()
            from farkle_pi.web.server import serving

            return serving(context, listening, host)

        self.attach("page", opened, lambda _: self.stop.wait())

    def run(self, tell: Callable[[Announcement], None]) -> None:
        """Play until `stop` is set."""
        settings, hardware = self.settings_store.current, self.hardware
        herald, narrator = AudioWorker(self.settings_store, self.stop), Narrator()
        advice_worker, watchdog = AdviceWorker(self._folder), systemd.Watchdog()

        def show(view: View, news: list[Announcement]) -> None:
            for painter in self._painters:
                painter.post(view)
            self._lookout.aiming = isinstance(view.steady, Aiming)
            words = narrator.words(view, news)
            herald.post(news, words)
            self._feed.post(view, news, words)
            for item in news:
                tell(item)

        def think(_: None) -> None:
            self.stop.wait(THINKING_EVERY)
            hints = self.settings_store.current.hints
            if command := advice_worker.think(
                self.table.snapshot, hardware.clock(), hints, herald.speaking
            ):
                self.events.put(command)

        def pulse() -> None:
            watchdog.feed(time.monotonic(), camera.busy_since)

        self.attach("panel", partial(oled, settings, hardware.bus), self._panel.paint)
        self.attach(
            "buttons", partial(gpio.buttons, settings, self.press, hardware.pins), self._feel
        )
        self.attach("buzzer", partial(gpio.buzzer, settings, hardware.pins), herald.sound)
        self.attach("voice", voice, herald.speak)
        self.attach("advice", nullcontext, think)
        self.attach("storage", nullcontext, self._housekeeper.do_rounds)
        camera = self.attach("camera", self._camera, self._lookout.watch)
        with ExitStack() as closing_up:
            closing_up.callback(self.recorder.finish)
            closing_up.callback(self.table.scorekeeper.save)
            closing_up.callback(self._solving.stop)
            closing_up.callback(self._wait_for_devices)
            loop.run(self.table, self.events, hardware.clock, show, pulse, self.stop)

    def _report(self, device: str, reason: str | None) -> None:
        if device == "panel":
            self._panel.tried.set()
        self.events.put(Fault(self.hardware.clock(), device, reason))

    def _wait_for_devices(self) -> None:
        self.stop.set()
        deadline = time.monotonic() + 3
        for supervisor in self._supervisors:
            supervisor.join(max(0, deadline - time.monotonic()))

    def _camera(self) -> AbstractContextManager[Capture]:
        self._panel.tried.wait(2)  # the first screen comes before OpenCV, which is slow to load
        return self._lookout.using(self.hardware.camera)

    def _feel(self, stuck: Callable[[], list[Button]]) -> None:
        self.stop.wait(IDLE)
        before, self._stuck = self._stuck, stuck()
        for button in set(before) ^ set(self._stuck):
            reason = (
                f"{button} is stuck down. Check it and its wires" if button in self._stuck else None
            )
            self._report(f"{button} button", reason)

    # What the table asks of its host

    def solving(self) -> float | None:
        return self._solving.progress

    def read_tray(self) -> None:
        self._lookout.look_again()

    def solve(self, rules: Rules) -> None:
        self._solving.start(rules)

    def invite(self, watch_only: bool) -> Pairing:
        if not self._socket or self._socket.getsockname()[0] in ("127.0.0.1", "::1"):
            raise IllegalMoveError("For phones, start play with --host 0.0.0.0")
        address = page_address(self._socket)
        if "//127." in address:
            raise IllegalMoveError("The box is on no network")
        return Pairing(address, self._phones.invite(watch_only))

    def forget_phones(self) -> None:
        self._phones.forget_all()

    def shut_down(self) -> None:
        if systemd.is_the_service():
            systemd.power_off()
        else:
            self.stop.set()
