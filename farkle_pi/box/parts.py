"""Starts the threads of the panel, the buttons, the buzzer and the voice, and keeps them posted."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial

from farkle_pi.box import gpio
from farkle_pi.box.buttons_worker import ButtonsWorker
from farkle_pi.box.hardware import Hardware
from farkle_pi.box.panels.drivers import Show, open_panel
from farkle_pi.box.panels.painters import Painter, painter_for
from farkle_pi.box.panels.worker import DisplayWorker
from farkle_pi.box.sound.narrator import Narrator, Said
from farkle_pi.box.sound.pronouncing import as_spoken
from farkle_pi.box.sound.voice import Voice, voice
from farkle_pi.box.sound.worker import AudioWorker
from farkle_pi.camera.worker import CameraWorker
from farkle_pi.events.announcement import Announcement
from farkle_pi.events.button import Button
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.support.errors import DeviceError
from farkle_pi.support.faults import Device
from farkle_pi.support.language import language
from farkle_pi.support.supervisor import Threads
from farkle_pi.support.words import _
from farkle_pi.view.screens import Aiming
from farkle_pi.view.view import View

PANEL_OPENS_WITHIN = 2.0  # seconds
OFFER_VOLUME = 2

log = logging.getLogger(__name__)


class BoxParts:
    """What people press, see and hear at the box.

    Args:
        press: Is told each button that is pressed, and whether it was held.
    """

    def __init__(
        self,
        hardware: Hardware,
        settings_store: SettingsStore,
        camera: CameraWorker,
        pictures: PictureCache,
        press: Callable[[Button, bool], None],
        threads: Threads,
        view: View,
    ) -> None:
        self._hardware = hardware
        self._settings_store = settings_store
        self._camera = camera
        self._pictures = pictures
        self._press = press
        self._threads = threads
        self._view = view
        self._panel = DisplayWorker(view, camera, painter_for(settings_store.current), pictures)
        self._displays = [self._panel]
        self._offer = Voice()
        self._narrator = Narrator()
        self.audio = AudioWorker(settings_store, threads.stop)

    def start(self) -> None:
        """Start a thread for each part that this box has."""
        hardware, threads, settings = self._hardware, self._threads, self._settings_store.current
        if settings.has_panel and hardware.has_panel:
            threads.attach(Device.PANEL, self._open_panel, self._panel.update)
        else:
            self._panel.first_try_done.set()
        if hardware.has_gpio:
            buttons = partial(gpio.buttons, settings, self._press, hardware.pins)
            buzzer = partial(gpio.buzzer, settings, hardware.pins)
            threads.attach(
                Device.BUTTONS, buttons, ButtonsWorker(threads.report, threads.stop).check
            )
            threads.attach(Device.BUZZER, buzzer, self.audio.play_tune)
        threads.attach(Device.VOICE, voice, self.audio.speak)

    def offer_the_voice(self) -> None:
        """Say how to turn the voice on, in case the owner of a new box cannot see its panel."""
        settings, code = self._settings_store.current, self._view.language
        if settings.voice or not self._hardware.offers_the_voice:
            return
        words = as_spoken(language(code).say(_("To turn on the voice, hold ROLL")), code)
        try:
            self._offer.say(words, OFFER_VOLUME, settings.speaker, settings.voice_speed, code)
        except (DeviceError, OSError):
            log.info("The voice cannot be offered", exc_info=True)

    @contextmanager
    def _open_panel(self) -> Iterator[Show]:
        hardware = self._hardware
        try:
            with open_panel(
                self._settings_store.current, hardware.bus, hardware.panel_pins
            ) as show:
                yield show
        finally:
            self._panel.first_try_done.set()

    def wait_for_the_first_screen(self) -> None:
        """Return once the panel has drawn, or has failed to."""
        self._panel.first_try_done.wait(PANEL_OPENS_WITHIN)

    def mirror(self, show: Show) -> None:
        """Show each of the panel's pictures in a terminal too."""
        display = DisplayWorker(self._view, self._camera, Painter(), self._pictures)
        self._displays.append(display)
        self._threads.attach(Device.TERMINAL, lambda: nullcontext(show), display.update)

    def post(self, view: View, announcements: list[Announcement]) -> Said:
        """Show the view and sound the announcements. Returns what there is to say."""
        self._view = view
        for display in self._displays:
            display.post(view)
        self._camera.aiming = isinstance(view.steady, Aiming)
        said = self._narrator.said(view, announcements, self._settings_store.current.voice_form)
        self.audio.post(announcements, said, view.language)
        return said
