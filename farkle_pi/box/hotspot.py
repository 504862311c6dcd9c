"""The box's own Wi-Fi network. The installer saves its profile, and NetworkManager runs it."""

import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from farkle_pi.support.errors import DeviceError

PROFILE = "farkle-hotspot"
HOTSPOT_FILE = Path("/etc/farkle-pi-hotspot")  # The network's name and its password, a line each.
SWITCH_WITHIN = 30  # seconds


@dataclass(frozen=True)
class Hotspot:
    """What a phone needs to join the box's network."""

    network: str
    password: str = field(repr=False)


def installed_hotspot() -> Hotspot:
    """The hotspot that the installer made.

    Raises:
        DeviceError: There is none, as on a laptop, or its file cannot be read.
    """
    try:
        network, password, *_ = HOTSPOT_FILE.read_text("utf-8").splitlines()
    except FileNotFoundError as error:
        raise DeviceError("Only an installed Pi has a hotspot") from error
    except (OSError, ValueError) as error:
        raise DeviceError(f"{HOTSPOT_FILE} cannot be read") from error
    return Hotspot(network.strip(), password.strip())


def _nmcli(*arguments: str) -> str:
    command = ["nmcli", "--wait", str(SWITCH_WITHIN), *arguments]
    in_english = {**os.environ, "LC_ALL": "C.UTF-8"}
    try:
        ran = subprocess.run(
            command, capture_output=True, text=True, env=in_english, timeout=SWITCH_WITHIN + 5
        )
    except FileNotFoundError as error:
        raise DeviceError("NetworkManager is not installed") from error
    except (OSError, subprocess.TimeoutExpired) as error:
        raise DeviceError("NetworkManager does not answer") from error
    if ran.returncode:
        first_line = ran.stderr.strip().partition("\n")[0]
        reason = first_line.removeprefix("Error: ").removeprefix("Connection activation failed: ")
        raise DeviceError(reason or f"nmcli ended with status {ran.returncode}")
    return ran.stdout


def is_on() -> bool:
    """Whether the hotspot is running.

    Raises:
        DeviceError: NetworkManager cannot be asked.
    """
    active = _nmcli("--get-values", "NAME", "connection", "show", "--active")
    return PROFILE in active.splitlines()


def switch(on: bool) -> None:
    """Start or stop the hotspot, which takes some seconds.

    It takes the radio from the home network, and NetworkManager joins that again once it stops.

    Raises:
        DeviceError: NetworkManager refused, or Wi-Fi is off.
    """
    if is_on() == on:
        return  # To start it again would drop every phone that has joined.
    if on and _nmcli("radio", "wifi").strip() == "disabled":
        raise DeviceError("Wi-Fi is off. Install again with --country")
    _nmcli("connection", "up" if on else "down", PROFILE)
