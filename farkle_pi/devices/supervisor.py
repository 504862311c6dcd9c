"""One way to run every device: open it, use it, report its fault, back off, and open it again."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from threading import Event as Flag
from threading import Thread
from typing import TypeVar

Device = TypeVar("Device")

FIRST_PAUSE, LONGEST_PAUSE = 0.5, 8.0  # seconds


def supervise(
    name: str,
    opened: Callable[[], AbstractContextManager[Device]],
    use: Callable[[Device], object],
    report: Callable[[str, str | None], None],
    stop: Flag,
) -> Thread:
    """`use` does one short piece of work, and is called over and over on a thread of its own."""

    def run() -> None:
        pause, fault = FIRST_PAUSE, None
        while not stop.is_set():
            try:
                with opened() as device:
                    while not stop.is_set():
                        use(device)
                        if fault:
                            report(name, fault := None)
                        pause = FIRST_PAUSE
            except Exception as error:  # drivers raise all sorts, and play must outlive them
                if not fault:
                    report(name, fault := str(error) or type(error).__name__)
                stop.wait(pause)
                pause = min(2 * pause, LONGEST_PAUSE)

    thread = Thread(target=run, name=name, daemon=True)
    thread.start()
    return thread
