"""Backs the games up after each one, and leaves word for the doctor."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from farkle_pi.errors import StorageError
from farkle_pi.store.backups import back_up
from farkle_pi.store.status import leave_status, runtime_folder
from farkle_pi.workers.camera import CameraWorker

STATUS_EVERY = 3.0  # seconds


class BackupWorker:
    def __init__(
        self,
        folder: Path,
        lookout: CameraWorker,
        faults: Callable[[], Mapping[str, str]],
        stop: threading.Event,
    ) -> None:
        self._folder, self._lookout, self._faults, self._stop = folder, lookout, faults, stop
        self.backup_due = threading.Event()

    def do_rounds(self, _: None) -> None:
        with suppress(StorageError):  # the players have been told that nothing can be saved
            leave_status(runtime_folder(self._folder), self._faults(), self._lookout.jpeg())
        if "storage" not in self._faults():
            self._stop.wait(STATUS_EVERY)
        if self.backup_due.is_set():
            self.backup_due.clear()
            try:
                back_up(self._folder)
            except StorageError:
                self.backup_due.set()
                raise
