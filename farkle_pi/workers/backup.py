"""The storage thread: backs up the games after each one, and writes the status for `doctor`."""

import logging
import threading
from collections.abc import Callable, Mapping
from pathlib import Path

from farkle_pi.errors import StorageError
from farkle_pi.faults import Device
from farkle_pi.store.backups import back_up
from farkle_pi.store.status import leave_status, runtime_folder
from farkle_pi.workers.camera import CameraWorker

STATUS_EVERY = 3.0  # seconds

log = logging.getLogger(__name__)


class BackupWorker:
    """Does the writing that must not hold up play. Set `backup_due` to ask for a backup."""

    def __init__(
        self,
        folder: Path,
        camera: CameraWorker,
        faults: Callable[[], Mapping[Device, str]],
        stop: threading.Event,
    ) -> None:
        self._folder = folder
        self._camera = camera
        self._faults = faults
        self._stop = stop
        self._status_failed = False
        self.backup_due = threading.Event()

    def work(self) -> None:
        """Write the status, wait a few seconds, and make a backup if one is due.

        Raises:
            StorageError: The backup failed. It stays due.
        """
        self._write_status()
        if Device.STORAGE not in self._faults():  # After a fault, the supervisor has waited.
            self._stop.wait(STATUS_EVERY)
        if self.backup_due.is_set():
            self.backup_due.clear()
            try:
                back_up(self._folder)
            except StorageError:
                self.backup_due.set()
                raise

    def _write_status(self) -> None:
        try:
            leave_status(runtime_folder(self._folder), self._faults(), self._camera.jpeg())
        except StorageError:
            if not self._status_failed:
                log.warning("The status for doctor could not be written", exc_info=True)
            self._status_failed = True
        else:
            self._status_failed = False
