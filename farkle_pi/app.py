"""Wires the devices, the workers, the table and the store together for live play."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from random import SystemRandom
from select import select
from socket import socket
from typing import Any

from farkle_pi.box import gpio, machine, systemd
from farkle_pi.box.buttons_worker import ButtonsWorker
from farkle_pi.box.hotspot import installed_hotspot
from farkle_pi.box.hotspot_worker import HotspotWorker
from farkle_pi.box.panels.drivers import Show, open_panel
from farkle_pi.box.panels.painters import Painter, painter_for
from farkle_pi.box.panels.worker import DisplayWorker
from farkle_pi.box.sound.speech import Narrator
from farkle_pi.box.sound.voice import voice
from farkle_pi.box.sound.worker import AudioWorker
from farkle_pi.camera.calibration import CalibrationFile
from farkle_pi.camera.cameras import Capture
from farkle_pi.camera.photo import PhotoReader
from farkle_pi.camera.sources import Source, SourceKind, kind_of
from farkle_pi.camera.switch import CameraSwitch
from farkle_pi.camera.worker import CameraWorker, NextFrame
from farkle_pi.events import actions
from farkle_pi.events.announcement import Announcement
from farkle_pi.events.events import Button, Command, Event, Fault, Press
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.history.cache_worker import HistoryCacheWorker
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.recording.recorder import Recorder
from farkle_pi.settings.settings import Settings
from farkle_pi.smart_home.game_event import GameEvent
from farkle_pi.smart_home.game_events import GameEvents
from farkle_pi.smart_home.smart_home import SmartHome
from farkle_pi.store.backup_worker import BackupWorker
from farkle_pi.store.chosen_keep import ChosenKeep
from farkle_pi.store.journal import Journal
from farkle_pi.store.saved_rules import write_rules
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.faults import Device, FaultCode
from farkle_pi.support.supervisor import IDLE, Supervisor, supervise
from farkle_pi.table import loop
from farkle_pi.table.advice_worker import AdviceWorker
from farkle_pi.table.ports import Host
from farkle_pi.table.solver_worker import SolverWorker
from farkle_pi.table.table import Table
from farkle_pi.view.screens import Aiming, Pairing, WifiCode
from farkle_pi.view.view import View
from farkle_pi.web.address import page_address
from farkle_pi.web.camera_context import CameraContext
from farkle_pi.web.context import SimulatedTray, WebContext
from farkle_pi.web.dialogs import OpenDialogs
from farkle_pi.web.feed import Feed
from farkle_pi.web.phones import Phones

WHOLE_GAME_PICTURES = 60_000_000  # bytes
THINKING_EVERY = 0.1  # seconds
CAMERA_WAITS_FOR_PANEL = 2.0
DEVICES_CLOSE_WITHIN = 3.0


@dataclass(frozen=True)
class Hardware:
    """The parts that the demo and the tests replace with simulated ones."""

    camera: Callable[[bool], AbstractContextManager[Capture]]  # It is told whether to lock focus.
    pins: Any = None  # A gpiozero pin factory, or None for the Pi's own.
    bus: Any = None  # The panel's I2C or SPI bus, or None for the Pi's own.
    clock: Callable[[], float] = time.monotonic
    tray: SimulatedTray | None = None
    switch: CameraSwitch | None = None  # What `camera` opens, if the owner can change that.
    panel_pins: Any = None  # What stands in for RPi.GPIO under an SPI panel, if anything.
    has_gpio: bool = True
    has_panel: bool = True
    can_shut_down: bool = True

    @classmethod
    def of_this_machine(cls, source: Source, settings: Settings, folder: Path) -> "Hardware":
        """The real devices. A laptop is not at fault for lacking a box's parts."""
        switch = CameraSwitch(source, bool(machine.pi_model()), CalibrationFile(folder))
        return cls(
            switch.open,
            switch=switch,
            has_gpio=machine.expects_gpio(),
            has_panel=machine.expects_a_panel(settings),
            can_shut_down=machine.is_a_box(),
        )


class Box(Host):
    """One table and its devices, each on a thread of its own.

    Args:
        folder: The data folder.
        record: Whether to write each whole game as a bundle.
        recordings: Where bundles and fixed pictures go, if not to the data folder.
    """

    def __init__(
        self,
        hardware: Hardware,
        game: Game,
        journal: Journal,
        settings_store: SettingsStore,
        folder: Path,
        record: bool = False,
        recordings: Path | None = None,
    ) -> None:
        self.hardware = hardware
        self.settings_store = settings_store
        self._journal = journal
        self._folder = folder
        self._recordings = recordings or folder
        self.events: SimpleQueue[Event | loop.Request] = SimpleQueue()
        self.stop = threading.Event()

        self._picture_cache = PictureCache(WHOLE_GAME_PICTURES) if record else PictureCache()
        self.recorder = Recorder(
            self._recordings, self._picture_cache, record, settings_store.current.pictures_mb
        )
        self._hotspot = HotspotWorker(self.command)
        self._solver = SolverWorker(
            folder, write_rules, lambda text: self.command(actions.Say(text))
        )
        self.table = Table(
            game,
            journal,
            self.recorder,
            settings_store,
            host=self,
            rng=SystemRandom(),
            now=hardware.clock(),
            tray_known=False,
        )

        self._chosen_keep = ChosenKeep(folder)
        if self._chosen_keep.of(game):
            self.events.put(Command(hardware.clock(), actions.Keep(self._chosen_keep.of(game))))

        self._switch = hardware.switch or CameraSwitch()
        self._camera = CameraWorker(
            settings_store, self._picture_cache, hardware.clock, self.events.put, self._switch
        )
        self._backup = BackupWorker(
            folder,
            journal,
            self._camera,
            faults=lambda: self.table.faults.reasons,
            tell_of_damage=lambda text: self.command(actions.Say(text, FaultCode.DAMAGED)),
            stop=self.stop,
        )
        painter = painter_for(settings_store.current)
        self._panel = DisplayWorker(self.table.view(hardware.clock()), self._camera, painter)
        self._displays = [self._panel]
        self._audio = AudioWorker(settings_store, self.stop)
        self._narrator = Narrator()
        self._advice = AdviceWorker(folder)
        self._supervisors: list[Supervisor[Any]] = []

        self._phones = Phones(folder)
        self._feed = Feed(game, self._phones.follow_renames)
        self._dialogs = OpenDialogs()
        self._socket: socket | None = None

    def press(self, button: Button, held: bool = False) -> None:
        """Queue a press. Any thread may call this."""
        self.events.put(Press(self.hardware.clock(), button, held))

    def command(self, action: actions.BoxAction) -> None:
        """Queue a command. Any thread may call this."""
        self.events.put(Command(self.hardware.clock(), action))

    def attach(
        self,
        device: Device,
        open_device: Callable[[], AbstractContextManager[Any]],
        use: Callable[[Any], object],
    ) -> Supervisor[Any]:
        """Start a device's thread. `Supervisor` explains the arguments."""
        supervisor = supervise(device, open_device, use, self._report, self.stop)
        self._supervisors.append(supervisor)
        return supervisor

    def mirror(self, show: Show) -> None:
        """Show each of the panel's pictures in a terminal too."""
        display = DisplayWorker(self.table.view(self.hardware.clock()), self._camera, Painter())
        self._displays.append(display)
        self.attach(Device.TERMINAL, partial(nullcontext, show), display.update)

    def serve(self, listening: socket, host: str) -> None:
        """Serve the page on this socket, from its first visitor on."""
        self._socket = listening
        context = WebContext(
            feed=self._feed,
            phones=self._phones,
            dialogs=self._dialogs,
            send=self.events.put,
            clock=self.hardware.clock,
            settings_store=self.settings_store,
            folder=self._folder,
            recordings=self._recordings,
            picture_cache=self._picture_cache,
            live_picture=self._camera.jpeg,
            tray=self.hardware.tray,
            cameras=CameraContext(
                switch=self._switch,
                is_simulated=not self.hardware.switch,
                sight=lambda: self._camera.sight,
                fault=lambda: self.table.faults.reasons.get(Device.CAMERA, ""),
                read_photo=PhotoReader(self._camera.read, self._picture_cache).read,
                page_address=partial(page_address, listening),
                phone_link=self.phone_link,
            ),
        )
        self._backup.page_address = page_address(listening, from_here=True)

        def open_server() -> AbstractContextManager[None]:
            # The web stack is slow to load and large, and many evenings have no phone in them.
            while not self._switch.is_phone and not select([listening], [], [], IDLE)[0]:
                if self.stop.is_set():
                    return nullcontext()
            from farkle_pi.web.server import serving

            return serving(context, listening, host)

        self.attach(Device.PAGE, open_server, lambda _: self.stop.wait())

    def phone_link(self) -> str | None:
        """The address that pairs a phone and opens the camera page, while a phone is needed."""
        if not self._socket or not self._switch.needs_a_phone:
            return None
        return f"{page_address(self._socket)}camera#{self._phones.invite_a_camera()}"

    @property
    def has_had_a_phone(self) -> bool:
        """Whether a phone has sent pictures since the program started."""
        return self._switch.phone.has_ever_sent

    def run(
        self,
        tell: Callable[[Announcement], None],
        tell_event: Callable[[GameEvent], None] | None = None,
    ) -> None:
        """Play until `stop` is set.

        Args:
            tell: Is given each announcement.
            tell_event: Is given each game event, in place of its announcement.
        """
        self._attach_devices()
        camera = self.attach(Device.CAMERA, self._open_camera, self._camera.watch)
        history_cache = HistoryCacheWorker(self._folder, self.stop)
        history_cache.start()
        watchdog = systemd.Watchdog()
        game_events = GameEvents()
        smart_home = SmartHome(self.settings_store.current, self.table.game, self.attach, self.stop)

        def show(view: View, announcements: list[Announcement]) -> None:
            self._show(view, announcements)
            told = game_events.among(announcements, self.table.game)
            smart_home.post(self.table.game, [item for item in told if isinstance(item, GameEvent)])
            for item in told:
                if isinstance(item, Announcement):
                    tell(item)
                elif tell_event:
                    tell_event(item)
                elif item.announcement:
                    tell(item.announcement)

        def feed_watchdog() -> None:
            watchdog.feed(time.monotonic(), camera.busy_since)

        self._journal.during_a_restore = feed_watchdog
        with ExitStack() as at_exit:
            at_exit.callback(self.recorder.finish)
            at_exit.callback(self._backup.finish)
            at_exit.callback(self.table.scorekeeper.save_again)
            at_exit.callback(self._save_chosen_keep)
            at_exit.callback(self._solver.stop)
            at_exit.callback(history_cache.finish)
            at_exit.callback(self._wait_for_devices)
            loop.run(self.table, self.events, self.hardware.clock, show, feed_watchdog, self.stop)

    def _attach_devices(self) -> None:
        settings, pins = self.settings_store.current, self.hardware.pins
        buttons = ButtonsWorker(self._report, self.stop)
        if settings.has_panel and self.hardware.has_panel:
            panel = partial(open_panel, settings, self.hardware.bus, self.hardware.panel_pins)
            self.attach(Device.PANEL, panel, self._panel.update)
        else:
            self._panel.first_try_done.set()
        if self.hardware.has_gpio:
            open_buttons = partial(gpio.buttons, settings, self.press, pins)
            self.attach(Device.BUTTONS, open_buttons, buttons.check)
            self.attach(Device.BUZZER, partial(gpio.buzzer, settings, pins), self._audio.play_tune)
        self.attach(Device.VOICE, voice, self._audio.speak)
        self.attach(Device.ADVICE, nullcontext, lambda _: self._think())
        self.attach(Device.STORAGE, nullcontext, lambda _: self._backup.work())

    def _show(self, view: View, announcements: list[Announcement]) -> None:
        for display in self._displays:
            display.post(view)
        self._camera.aiming = isinstance(view.steady, Aiming)
        words = self._narrator.words(view, announcements)
        self._audio.post(announcements, words)
        self._feed.post(view, self.table.snapshot, announcements, words)

    def _save_chosen_keep(self) -> None:
        """The game's thread does not do this, since a slow card would hold up each NEXT."""
        story = self.table.snapshot.referee.story
        self._chosen_keep.save(story.game, story.evidence.pick)

    def _think(self) -> None:
        self.stop.wait(THINKING_EVERY)
        self._save_chosen_keep()
        snapshot = self.table.snapshot
        if self._dialogs.any_open:
            snapshot = replace(snapshot, busy=True)
        command = self._advice.think(
            snapshot,
            self.hardware.clock(),
            hints=self.settings_store.current.hints,
            speaking=self._audio.speaking,
        )
        if command:
            self.events.put(command)

    def _report(self, device: Device, reason: str | None) -> None:
        if device is Device.PANEL:
            self._panel.first_try_done.set()
        self.events.put(Fault(self.hardware.clock(), device, reason))

    def _wait_for_devices(self) -> None:
        self.stop.set()
        deadline = time.monotonic() + DEVICES_CLOSE_WITHIN
        for supervisor in self._supervisors:
            supervisor.join(max(0, deadline - time.monotonic()))

    def _open_camera(self) -> AbstractContextManager[NextFrame]:
        # The first screen comes before OpenCV, which is slow to load.
        self._panel.first_try_done.wait(CAMERA_WAITS_FOR_PANEL)
        return self._camera.using(self.hardware.camera)

    # What the table asks of its host. `Host` describes each method.

    def solving(self) -> float | None:
        return self._solver.progress

    def read_tray(self) -> None:
        self._camera.look_again()

    def has_camera(self) -> bool:
        return not self._camera.is_off

    def choose_camera(self, name: str) -> None:
        switch = self.hardware.switch
        if not switch:
            raise IllegalMoveError("A simulated camera cannot be changed")
        switch.choose(switch.source_called(name))
        if kind_of(switch.source) is not SourceKind.STREAM:  # Its URL may hold a password.
            self.settings_store.change(camera=switch.source)

    def solve(self, rules: Rules) -> None:
        self._solver.start(rules)

    def invite(self, watch_only: bool) -> Pairing:
        if not self._socket or self._socket.getsockname()[0] in ("127.0.0.1", "::1"):
            raise IllegalMoveError("For phones, start play with --host 0.0.0.0")
        address = page_address(self._socket)
        if "//127." in address:
            raise IllegalMoveError("No network. Try Extras > Hotspot")
        return Pairing(address, self._phones.invite(watch_only))

    def forget_phones(self) -> None:
        self._phones.forget_all()

    def can_shut_down(self) -> bool:
        return self.hardware.can_shut_down

    def switch_hotspot(self, on: bool) -> None:
        self._hotspot.switch(on)

    def wifi_code(self) -> WifiCode:
        hotspot = installed_hotspot()
        return WifiCode(hotspot.network, hotspot.password)

    def shut_down(self) -> None:
        if systemd.is_the_service():
            systemd.power_off()
        else:
            self.stop.set()
