"""Talks to systemd: says that the service is ready and alive, and powers the box off."""

import logging
import os
import socket
import subprocess

from farkle_pi.support.errors import DeviceError

CAMERA_HANG = 20.0  # A camera that spends this many seconds in one call has hung.
PINGS_A_PERIOD = 6

log = logging.getLogger(__name__)


def _notify(message: str) -> None:
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    if address.startswith("@"):  # systemd writes an abstract socket's leading zero byte so.
        address = "\0" + address[1:]
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as to_systemd:
            to_systemd.setblocking(False)
            to_systemd.sendto(message.encode(), address)
    except OSError:
        log.warning("systemd was not told %s", message, exc_info=True)


class Watchdog:
    """Pings systemd, which starts the program again if the pings stop.

    Outside the service it does nothing.
    """

    def __init__(self) -> None:
        period = os.environ.get("WATCHDOG_USEC", "")
        self._ping_every = int(period) / 1e6 / PINGS_A_PERIOD if period.isdecimal() else None
        self._ping_due: float | None = None

    def feed(self, now: float, camera_busy_since: float | None) -> None:
        """Ping if it is time to, unless the camera has hung. The first call says "ready"."""
        if self._ping_due is None:
            _notify("READY=1")
            self._ping_due = now
        has_hung = camera_busy_since is not None and now - camera_busy_since >= CAMERA_HANG
        if self._ping_every and now >= self._ping_due and not has_hung:
            _notify("WATCHDOG=1")
            self._ping_due = now + self._ping_every


def is_the_service() -> bool:
    """Whether this process is the installed service."""
    # A desktop also runs under systemd, and its terminals inherit the variables.
    return (
        os.environ.get("SYSTEMD_EXEC_PID") == str(os.getpid()) and "STATE_DIRECTORY" in os.environ
    )


def power_off() -> None:
    """Shut the Pi down. The polkit rule lets the service's user do this.

    Raises:
        DeviceError: systemd refused, or did not answer.
    """
    try:
        ran = subprocess.run(["systemctl", "poweroff"], capture_output=True, text=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise DeviceError(f"Cannot shut down: {error}") from error
    if ran.returncode:
        raise DeviceError(f"Cannot shut down: {ran.stderr.strip()}")
