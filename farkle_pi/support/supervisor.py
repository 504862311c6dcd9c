"""Runs each device on a thread: opens it, uses it, reports its fault, waits and opens it again."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Generic, TypeVar

from farkle_pi.support.errors import NotReadyError, ReaderError
from farkle_pi.support.faults import Device

Handle = TypeVar("Handle")

FIRST_PAUSE = 0.5  # seconds before a failed device is opened again
LONGEST_PAUSE = 8.0
LONGEST_PAUSE_FOR_CAMERA = 2.0  # Play stands still without it.
DEVICES_CLOSE_WITHIN = 3.0
IDLE = 0.2  # The longest that a device's thread may wait before it checks whether to stop.

log = logging.getLogger(__name__)


class Supervisor(threading.Thread, Generic[Handle]):
    """The thread of one device.

    Args:
        open_device: Opens the device, and gives a handle to it.
        use: Does one short piece of work with the handle. It is called over and over.
        report: Is told the reason when the device fails, and None when it works again.
        stop: Ends the thread once it is set.
    """

    def __init__(
        self,
        device: Device,
        open_device: Callable[[], AbstractContextManager[Handle]],
        use: Callable[[Handle], object],
        report: Callable[[Device, str | None], None],
        stop: threading.Event,
    ) -> None:
        super().__init__(name=device, daemon=True)
        self._device = device
        self._open_device = open_device
        self._use = use
        self._report = report
        self._stop_requested = stop
        self._at_fault: Device | None = None
        self._logged_reason = ""
        self.busy_since: float | None = None  # When its present call to the device began.

    def run(self) -> None:
        """Keep the device working until the thread is asked to stop."""
        pause = FIRST_PAUSE
        longest_pause = LONGEST_PAUSE_FOR_CAMERA if self._device is Device.CAMERA else LONGEST_PAUSE
        while not self._stop_requested.is_set():
            try:
                self.busy_since = time.monotonic()
                if not self._at_fault:
                    log.debug("Opening the %s", self._device)
                with self._open_device() as handle:
                    while not self._stop_requested.is_set():
                        self.busy_since = time.monotonic()
                        self._use(handle)
                        self._report_recovered()
                        pause = FIRST_PAUSE
            except NotReadyError as error:
                self._report_not_ready(str(error))
            except Exception as error:  # Drivers raise all kinds, and play must outlive them.
                self.busy_since = None
                self._report_failed(error)
                self._stop_requested.wait(pause)
                pause = min(2 * pause, longest_pause)

    def _report_not_ready(self, reason: str) -> None:
        if self._at_fault != self._device:
            self._report_recovered()
        if reason != self._logged_reason:
            self._logged_reason = reason
            self._at_fault = self._device
            log.info("The %s is not ready: %s", self._device, reason)
            self._report(self._device, reason)

    def _report_failed(self, error: Exception) -> None:
        # The reader runs on the camera's thread, and its failure is not the camera's.
        at_fault = Device.READER if isinstance(error, ReaderError) else self._device
        reason = str(error) or type(error).__name__
        is_new_fault = at_fault != self._at_fault
        if is_new_fault:
            self._report_recovered()
        is_new_reason = reason != self._logged_reason
        if is_new_reason:  # Tries go on for days, so a repeat is not logged.
            self._logged_reason = reason
            log.warning("The %s failed, and will be tried again", at_fault, exc_info=error)
        if is_new_fault or (is_new_reason and at_fault is Device.CAMERA):  # It may be another one.
            self._at_fault = at_fault
            self._report(at_fault, reason)

    def _report_recovered(self) -> None:
        if self._at_fault:
            log.info("The %s works again", self._at_fault)
            self._report(self._at_fault, None)
        self._at_fault = None
        self._logged_reason = ""


def supervise(
    device: Device,
    open_device: Callable[[], AbstractContextManager[Handle]],
    use: Callable[[Handle], object],
    report: Callable[[Device, str | None], None],
    stop: threading.Event,
) -> Supervisor[Handle]:
    """Start a `Supervisor`, which has the same arguments."""
    supervisor = Supervisor(device, open_device, use, report, stop)
    supervisor.start()
    return supervisor


class Threads:
    """The supervised threads of one box.

    Args:
        report: Is told each fault and recovery, as by a `Supervisor`.
    """

    def __init__(self, report: Callable[[Device, str | None], None]) -> None:
        self.report = report
        self.stop = threading.Event()
        self._started: list[threading.Thread] = []

    def attach(
        self,
        device: Device,
        open_device: Callable[[], AbstractContextManager[Handle]],
        use: Callable[[Handle], object],
    ) -> Supervisor[Handle]:
        """Start a device's thread. `Supervisor` explains the arguments."""
        supervisor = supervise(device, open_device, use, self.report, self.stop)
        self._started.append(supervisor)
        return supervisor

    def finish(self) -> None:
        """Stop them all, and give their devices a moment to close."""
        self.stop.set()
        deadline = time.monotonic() + DEVICES_CLOSE_WITHIN
        for thread in self._started:
            thread.join(max(0, deadline - time.monotonic()))
