"""Joins a house's Wi-Fi. Its password goes to NetworkManager through a pipe, and nowhere else."""

import logging
import re
from dataclasses import dataclass, field

from farkle_pi.box.nmcli import nmcli
from farkle_pi.support.errors import DeviceError, InvalidInputError
from farkle_pi.support.words import _

TRIAL = "farkle-trial"  # The profile's name until it has worked. It never connects by itself.
LONGEST_NAME = 32  # bytes

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Network:
    """A Wi-Fi to join. An open one has no password.

    Raises:
        InvalidInputError: No Wi-Fi can have that name or that password.
    """

    name: str
    password: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        if not 0 < len(self.name.encode()) <= LONGEST_NAME or re.search(r"[\0-\x1f]", self.name):
            raise InvalidInputError(_("A Wi-Fi's name has 1 to 32 characters"))
        if not re.fullmatch(rb"|[^\0-\x1f]{8,63}|[0-9A-Fa-f]{64}", self.password.encode()):
            raise InvalidInputError(_("A Wi-Fi's password has 8 to 63 characters"))


def networks_nearby() -> dict[str, str]:
    """The security of each network that was last seen, such as "WPA2", from the strongest.

    Raises:
        DeviceError: NetworkManager cannot be asked.
    """
    fields = ("--escape", "no", "--get-values", "SECURITY,SSID")
    nearby: dict[str, str] = {}
    for line in nmcli(*fields, "device", "wifi", "list", "--rescan", "no").splitlines():
        security, name = line.partition(":")[::2]
        if name:
            nearby.setdefault(name, security)
    return nearby


def join(network: Network, security: str | None) -> None:
    """Join it, now and whenever it is near. If that fails, nothing of it is kept.

    Args:
        security: As `networks_nearby` gave it, or None for a network that was not seen.

    Raises:
        DeviceError: It could not be joined.
    """
    _forget(TRIAL)  # A power cut may have left it.
    profile = ["type", "wifi", "con-name", TRIAL, "ssid", network.name, "autoconnect", "no"]
    if security is None:
        profile += ["wifi.hidden", "yes"]
    if network.password:
        profile += ["wifi-sec.key-mgmt", "sae" if security == "WPA3" else "wpa-psk"]
    nmcli("connection", "add", *profile)
    # In octal, spaces and backslashes come through as they are.
    escaped = "".join(f"\\{byte:03o}" for byte in network.password.encode())
    try:
        up = ("connection", "up", "id", TRIAL, "passwd-file", "/dev/stdin")
        nmcli(*up, secrets=f"802-11-wireless-security.psk:{escaped}\n")
    except DeviceError:
        _forget(TRIAL)
        raise
    name = f"farkle-wifi {network.name}"
    _forget(name)  # It has the network's former password.
    nmcli("connection", "modify", "id", TRIAL, "connection.id", name, "autoconnect", "yes")


def _forget(profile: str) -> None:
    try:
        nmcli("connection", "delete", "id", profile)
    except DeviceError as error:
        log.debug("%s was not deleted: %s", profile, error)
