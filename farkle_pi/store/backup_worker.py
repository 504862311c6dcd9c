"""The storage thread: backs up the games, and writes the status for `doctor`."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol

from farkle_pi.store.backups import back_up
from farkle_pi.store.journal import Journal
from farkle_pi.store.status import leave_status, runtime_folder, take_frame_request
from farkle_pi.support.errors import StorageError
from farkle_pi.support.faults import Device
from farkle_pi.support.supervisor import IDLE

STATUS_EVERY = 3.0  # seconds
BACKUP_EVERY = 60.0  # seconds, so that the game in play is backed up too

log = logging.getLogger(__name__)


class Camera(Protocol):
    """What the status tells of the camera."""

    @property
    def is_off(self) -> bool:
        """Whether the owner has chosen to play without one."""

    def jpeg_to_save(self) -> bytes | None:
        """The latest frame, if there is one."""


class BackupWorker:
    """Does the writing that must not hold up play.

    A backup is made when a game ends, and every minute. The first one checks every old game too.

    Args:
        tell_of_damage: Is given a message for each repair, and once for each kind of damage.
    """

    def __init__(
        self,
        folder: Path,
        journal: Journal,
        camera: Camera,
        faults: Callable[[], Mapping[Device, str]],
        tell_of_damage: Callable[[str], None],
        stop: threading.Event,
    ) -> None:
        self._folder = folder
        self._camera = camera
        self._faults = faults
        self._stop = stop
        self._status_failed = False
        self._hold_lock = journal.hold_lock
        self._repairs = journal.repairs
        self._tell_of_damage = tell_of_damage
        self._told: set[str] = set()
        self._backed_up_at: float | None = None
        self._backup_due = threading.Event()
        journal.after_a_game = self._backup_due.set
        self.page_address = ""  # It goes into the status.

    def work(self) -> None:
        """Write the status, wait a few seconds, and make a backup if one is due.

        Raises:
            StorageError: The backup failed. It stays due.
        """
        self._write_status()
        if Device.STORAGE not in self._faults():  # After a fault, the supervisor has waited.
            self._wait_unless_a_game_ends()
        if self._stop.is_set():
            self._write_status()  # This removes any frame that was left for the doctor.
        while self._repairs:
            self._tell_of_damage(self._repairs.popleft())
        self._hold_lock()
        if self._backed_up_at is None or time.monotonic() - self._backed_up_at > BACKUP_EVERY:
            self._backup_due.set()
        if self._backup_due.is_set() and not self._stop.is_set():
            self._backup_due.clear()
            try:
                self._back_up(check_everything=self._backed_up_at is None)
            except StorageError:
                self._backup_due.set()
                raise

    def finish(self) -> None:
        """Back up the last moves, as the program ends."""
        try:
            self._hold_lock()
            self._back_up(check_everything=False)
        except StorageError:
            log.warning("The last backup could not be made", exc_info=True)

    def _wait_unless_a_game_ends(self) -> None:
        until = time.monotonic() + STATUS_EVERY
        while time.monotonic() < until and not self._stop.is_set():
            if self._backup_due.wait(min(IDLE, STATUS_EVERY)):
                return

    def _back_up(self, check_everything: bool) -> None:
        for message in back_up(self._folder, check_everything):
            if message not in self._told:
                self._told.add(message)
                self._tell_of_damage(message)
        self._backed_up_at = time.monotonic()

    def _write_status(self) -> None:
        runtime = runtime_folder(self._folder)
        try:
            frame_is_wanted = take_frame_request(runtime) and not self._stop.is_set()
            jpeg = self._camera.jpeg_to_save() if frame_is_wanted else None
            leave_status(
                runtime, self._faults(), jpeg, self.page_address, has_camera=not self._camera.is_off
            )
        except StorageError:
            if not self._status_failed:
                log.warning("The status for doctor could not be written", exc_info=True)
            self._status_failed = True
        else:
            self._status_failed = False
