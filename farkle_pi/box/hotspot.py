"""The box's own Wi-Fi network. The installer saves its profile, and NetworkManager runs it."""

from dataclasses import dataclass, field
from pathlib import Path

from farkle_pi.box.nmcli import nmcli
from farkle_pi.support.errors import DeviceError
from farkle_pi.support.words import _

PROFILE = "farkle-hotspot"
HOTSPOT_FILE = Path("/etc/farkle-pi-hotspot")  # The network's name and its password, a line each.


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
        network, password = HOTSPOT_FILE.read_text("utf-8").splitlines()[:2]
    except FileNotFoundError as error:
        raise DeviceError(_("Only an installed Pi has a hotspot")) from error
    except (OSError, ValueError) as error:
        raise DeviceError(_("{file} cannot be read", file=HOTSPOT_FILE)) from error
    return Hotspot(network.strip(), password.strip())


def is_installed() -> bool:
    """Whether the installer has made one. A laptop's Wi-Fi is not ours to change."""
    return HOTSPOT_FILE.exists()


def is_on() -> bool:
    """Whether the hotspot is running.

    Raises:
        DeviceError: NetworkManager cannot be asked.
    """
    active = nmcli("--get-values", "NAME", "connection", "show", "--active")
    return PROFILE in active.splitlines()


def switch(on: bool) -> None:
    """Start or stop the hotspot, which takes some seconds.

    It takes the radio from the home network, and NetworkManager joins that again once it stops.

    Raises:
        DeviceError: NetworkManager refused, or Wi-Fi is off.
    """
    if is_on() == on:
        return  # To start it again would drop every phone that has joined.
    if on and nmcli("radio", "wifi").strip() == "disabled":
        raise DeviceError(_("Wi-Fi is off. Install again with --country"))
    nmcli("connection", "up" if on else "down", PROFILE)
