"""One way to run every device: open it, use it, report its fault, back off, and open it again."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from threading import Thread
from typing import Generic, TypeVar

Device = TypeVar("Device")

FIRST_PAUSE, LONGEST_PAUSE = 0.5, 8.0  # seconds
IDLE = 0.2  # that a device's thread may wait before it looks at the stop flag


class Supervisor(Thread, Generic[Device]):
    """`use` does one short piece of work, and is called over and over on a thread of its own."""

    def __init__(
        self,
        name: str,
        opened: Callable[[], AbstractContextManager[Device]],
        use: Callable[[Device], object],
        report: Callable[[str, str | None], None],
        stop: threading.Event,
    ) -> None:
        super().__init__(name=name, daemon=True)
        self._opened, self._use, self._report, self._stopping = opened, use, report, stop
        self.busy_since: float | None = None  # when the call that it is in began

    def run(self) -> None:
        pause, fault = FIRST_PAUSE, None
        while not self._stopping.is_set():
            try:
                self.busy_since = time.monotonic()
                with self._opened() as device:
                    while not self._stopping.is_set():
                        self.busy_since = time.monotonic()
                        self._use(device)
                        if fault:
                            self._report(self.name, fault := None)
                        pause = FIRST_PAUSE
            except Exception as error:  # drivers raise all sorts, and play must outlive them
                self.busy_since = None
                if not fault:
                    self._report(self.name, fault := str(error) or type(error).__name__)
                self._stopping.wait(pause)
                pause = min(2 * pause, LONGEST_PAUSE)


def supervise(
    name: str,
    opened: Callable[[], AbstractContextManager[Device]],
    use: Callable[[Device], object],
    report: Callable[[str, str | None], None],
    stop: threading.Event,
) -> Supervisor[Device]:
    supervisor = Supervisor(name, opened, use, report, stop)
    supervisor.start()
    return supervisor
