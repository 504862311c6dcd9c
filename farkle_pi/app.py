"""Wires the devices, the workers, the table and the store together for live play."""

import logging
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from datetime import date
from functools import partial
from pathlib import Path
from queue import Queue
from random import SystemRandom
from socket import socket

from farkle_pi.box import systemd
from farkle_pi.box.hardware import Hardware
from farkle_pi.box.hotspot import installed_hotspot
from farkle_pi.box.hotspot_worker import HotspotWorker
from farkle_pi.box.parts import BoxParts
from farkle_pi.camera.photo import PhotoReader
from farkle_pi.camera.sources import SourceKind, kind_of
from farkle_pi.camera.switch import CameraSwitch
from farkle_pi.camera.teacher import Teacher
from farkle_pi.camera.worker import CameraWorker, NextFrame
from farkle_pi.events import actions
from farkle_pi.events.announcement import Announcement, AnnouncementKind
from farkle_pi.events.button import Button
from farkle_pi.events.events import Command, Event, Fault, Press
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.history.digests import count_after_an_upgrade
from farkle_pi.history.evenings import evening_of, winners_tonight
from farkle_pi.menus.first_start import has_no_players_yet
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.recording.recorder import Recorder
from farkle_pi.referee.referee import Referee
from farkle_pi.smart_home.game_event import GameEvent
from farkle_pi.smart_home.game_events import GameEvents
from farkle_pi.smart_home.smart_home import SmartHome
from farkle_pi.store.archive import Archive
from farkle_pi.store.backup_worker import BackupWorker
from farkle_pi.store.chosen_keep import ChosenKeep
from farkle_pi.store.dice_secret import dice_secret
from farkle_pi.store.journal import Journal
from farkle_pi.store.lesson_book import LessonBook
from farkle_pi.store.saved_rules import write_rules
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.support.errors import IllegalMoveError, StorageError
from farkle_pi.support.faults import Device, FaultCode
from farkle_pi.support.language import system_language
from farkle_pi.support.supervisor import Threads
from farkle_pi.support.words import _
from farkle_pi.table import loop
from farkle_pi.table.advice_worker import AdviceWorker
from farkle_pi.table.ports import Host
from farkle_pi.table.solver_worker import SolverWorker
from farkle_pi.table.table import Table
from farkle_pi.view.screens import Pairing, WifiCode
from farkle_pi.view.view import View
from farkle_pi.web.address import page_address
from farkle_pi.web.camera_context import CameraContext
from farkle_pi.web.context import WebContext
from farkle_pi.web.page import Page

WHOLE_GAME_PICTURES = 60_000_000  # bytes
PAST_GAMES_LISTED = 24
PLAYED = (AnnouncementKind.THROW, AnnouncementKind.BANKED, AnnouncementKind.FARKLE)
THINKING_EVERY = 0.1  # seconds

log = logging.getLogger(__name__)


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
        self._dice_secret = ""
        self._recordings = recordings or folder
        # A SimpleQueue waits for ever if a signal comes just as its wait runs out.
        self.events: Queue[Event | loop.Request] = Queue()
        self.threads = Threads(self._report)
        self.stop = self.threads.stop

        self._picture_cache = PictureCache(WHOLE_GAME_PICTURES) if record else PictureCache()
        self.recorder = Recorder(
            self._recordings,
            self._picture_cache,
            record,
            settings_store.current.pictures_mb,
            lambda: journal.game_id,
            keeps_throws=recordings is None,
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
        lessons = LessonBook(folder)
        self._camera = CameraWorker(
            settings_store,
            self._picture_cache,
            hardware.clock,
            self.events.put,
            self._switch,
            lessons=lessons,
        )
        self.teacher = Teacher(
            lessons,
            self._camera,
            self._picture_cache,
            learnt=self._answer_from_the_lessons,
            failed=lambda text: self.command(actions.Say(text, FaultCode.NOT_SAVED)),
        )
        self._backup = BackupWorker(
            folder,
            journal,
            self._camera,
            faults=lambda: self.table.faults.reasons,
            tell_of_damage=lambda text: self.command(actions.Say(text, FaultCode.DAMAGED)),
            stop=self.stop,
        )
        self.page = Page(game, folder, self._switch, self.threads)
        view = self.table.view(hardware.clock())
        self.parts = BoxParts(
            hardware,
            settings_store,
            self._camera,
            self._picture_cache,
            self.press,
            self.threads,
            view,
        )
        self._smart_home = SmartHome(settings_store.current, game, self.threads)
        count_after_an_upgrade(folder)
        self._advice = AdviceWorker(folder)

    @property
    def unsaved(self) -> str | None:
        """A sentence that says what could not be saved, if anything."""
        return self._journal.unsaved

    def press(self, button: Button, held: bool = False) -> None:
        """Queue a press. Any thread may call this."""
        self.events.put(Press(self.hardware.clock(), button, held))

    def command(self, action: actions.BoxAction) -> None:
        """Queue a command. Any thread may call this."""
        self.events.put(Command(self.hardware.clock(), action))

    def serve(self, listening: socket, host: str) -> None:
        """Serve the page on this socket, from its first visitor on."""
        context = WebContext(
            feed=self.page.feed,
            phones=self.page.phones,
            dialogs=self.page.dialogs,
            send=self.events.put,
            has_done=self._journal.has_done,
            clock=self.hardware.clock,
            settings_store=self.settings_store,
            folder=self._folder,
            recordings=self._recordings,
            picture_cache=self._picture_cache,
            live_picture=self._camera.jpeg,
            teacher=self.teacher,
            tray=self.hardware.tray,
            wifi=self._hotspot,
            stop=self.stop.set,
            cameras=CameraContext(
                switch=self._switch,
                is_simulated=not self.hardware.switch,
                sight=lambda: self._camera.sight,
                fault=lambda: self.table.faults.reasons.get(Device.CAMERA, ""),
                read_photo=PhotoReader(self._camera.read, self._picture_cache).read,
                page_address=partial(page_address, listening),
                phone_link=self.page.phone_link,
            ),
        )
        self._backup.page_address = page_address(listening, from_here=True)
        self.page.serve(context, listening, host)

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
        for part in (self.parts, self._smart_home):
            part.start()
        self.threads.attach(Device.ADVICE, nullcontext, lambda _: self._think())
        self.threads.attach(Device.STORAGE, nullcontext, lambda _: self._backup.work())
        camera = self.threads.attach(Device.CAMERA, self._open_camera, self._camera.watch)
        if has_no_players_yet(self.table.game):
            self.parts.offer_the_voice()
        watchdog = systemd.Watchdog()
        game_events = GameEvents()

        def show(view: View, announcements: list[Announcement]) -> None:
            game = self.table.game
            if any(each.kind in PLAYED for each in announcements):
                self._switch.play_has_begun()
            said = self.parts.post(view, announcements)
            self.page.feed.post(view, self.table.snapshot, announcements, said)
            told = game_events.among(announcements, game)
            self._smart_home.post(game, [item for item in told if isinstance(item, GameEvent)])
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
            at_exit.callback(self.recorder.wait)
            at_exit.callback(self.recorder.finish)
            at_exit.callback(self._backup.finish)
            at_exit.callback(self.table.scorekeeper.save_again)
            at_exit.callback(self._save_chosen_keep)
            at_exit.callback(self._solver.stop)
            at_exit.callback(self.teacher.finish)
            at_exit.callback(self.threads.finish)
            loop.run(self.table, self.events, self.hardware.clock, show, feed_watchdog, self.stop)

    def _save_chosen_keep(self) -> None:
        """The game's thread does not do this, since a slow card would hold up each NEXT."""
        story = self.table.snapshot.referee.story
        self._chosen_keep.save(story.game, story.evidence.pick)

    def _think(self) -> None:
        self.stop.wait(THINKING_EVERY)
        self._save_chosen_keep()
        command = self._advice.think(
            self.table.snapshot,
            self.hardware.clock(),
            hints=self.settings_store.current.hints,
            speaking=self.parts.audio.speaking,
        )
        if command:
            self.events.put(command)

    def _answer_from_the_lessons(self) -> None:
        """A face is asked about once, even if several dice of one throw show it."""
        snapshot = self.table.snapshot
        question = snapshot.referee.question
        face = (
            self.teacher.face_of(question.die, question.picture)
            if question and question.die
            else None
        )
        if face:
            self.events.put(
                Command(self.hardware.clock(), actions.Answer(face - 1), step=snapshot.step)
            )

    def _report(self, device: Device, reason: str | None) -> None:
        self.events.put(Fault(self.hardware.clock(), device, reason))

    def _open_camera(self) -> AbstractContextManager[NextFrame]:
        # The first screen comes before OpenCV, which is slow to load.
        self.parts.wait_for_the_first_screen()
        return self._camera.using(self.hardware.camera)

    # What the table asks of its host. `Host` describes each method.

    def solving(self) -> float | None:
        return self._solver.progress

    def read_tray(self) -> None:
        self._camera.look_again()

    def has_camera(self) -> bool:
        return not self._camera.is_off

    def system_language(self) -> str | None:
        return system_language()

    def winners_tonight(self, first: int = 0) -> Sequence[Sequence[str]]:
        try:
            return winners_tonight(self._folder, first)
        except StorageError:
            log.warning("This evening's games cannot be counted", exc_info=True)
            return ()

    def past_games(self) -> Sequence[tuple[date, Mapping[str, int]]]:
        games = Archive(self._folder).games(PAST_GAMES_LISTED)
        return [
            (date.fromisoformat(evening_of(game)), game.scores) for game in games if game.finished
        ]

    def dice_secret(self) -> str:
        self._dice_secret = self._dice_secret or dice_secret(self._folder)
        return self._dice_secret

    def note_play(self, before: Referee, after: Referee) -> None:
        self.teacher.note(before, after)

    def has_open_dialog(self) -> bool:
        return self.page.dialogs.any_open

    def is_throwing(self) -> bool:
        return bool(self.hardware.tray and self.hardware.tray.is_throwing)

    def throw_in_the_demo(self) -> None:
        if self.hardware.tray:
            self.hardware.tray.throw()

    def follow_players(self, names: Mapping[str, str]) -> None:
        self.page.phones.follow_renames(names)

    def choose_camera(self, name: str) -> None:
        switch = self.hardware.switch
        if not switch:
            raise IllegalMoveError(_("A simulated camera cannot be changed"))
        switch.choose(switch.source_called(name))
        if kind_of(switch.source) is not SourceKind.STREAM:  # Its URL may hold a password.
            self.settings_store.change(camera=switch.source)

    def solve(self, rules: Rules) -> None:
        self._solver.start(rules)

    def invite(self, watch_only: bool) -> Pairing:
        return self.page.invite(watch_only)

    def forget_phones(self) -> None:
        self.page.phones.forget_all()

    def can_shut_down(self) -> bool:
        return self.hardware.can_shut_down

    def switch_hotspot(self, on: bool) -> None:
        self._hotspot.switch(on)

    def join_wifi(self, yes: bool) -> None:
        self._hotspot.answer(yes)

    def wifi_code(self) -> WifiCode:
        hotspot = installed_hotspot()
        return WifiCode(hotspot.network, hotspot.password)

    def shut_down(self) -> None:
        if systemd.is_the_service():
            systemd.power_off()
        else:
            self.stop.set()
