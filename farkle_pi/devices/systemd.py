"""Readiness, the watchdog and the power switch. Outside the service they do nothing."""

import os
import socket
import subprocess
from contextlib import suppress

from farkle_pi.errors import DeviceError

CAMERA_HANG = 20.0  # seconds in one call
PINGS_A_PERIOD = 6


def _notify(message: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line, suppress(OSError):
            line.setblocking(False)
            line.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)


class Watchdog:
    """The game loop feeds it. If the pings stop, systemd starts the program again."""

    def __init__(self) -> None:
        period = os.environ.get("WATCHDOG_USEC", "")
        self._every = int(period) / 1e6 / PINGS_A_PERIOD if period.isdecimal() else None
        self._due: float | None = None

    def feed(self, now: float, camera_busy_since: float | None) -> None:
        if self._due is None:
            _notify("READY=1")
            self._due = now
        hung = camera_busy_since is not None and now - camera_busy_since >= CAMERA_HANG
        if self._every and now >= self._due and not hung:
            _notify("WATCHDOG=1")
            self._due = now + self._every


def is_the_service() -> bool:
    """A desktop session also runs under systemd, and its terminals inherit the variables."""
    return (
        os.environ.get("SYSTEMD_EXEC_PID") == str(os.getpid()) and "STATE_DIRECTORY" in os.environ
    )


def power_off() -> None:
    """The polkit rule lets the service's user do this."""
    try:
        ran = subprocess.run(["systemctl", "poweroff"], capture_output=True, text=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise DeviceError(f"Cannot shut down: {error}") from error
    if ran.returncode:
        raise DeviceError(f"Cannot shut down: {ran.stderr.strip()}")
