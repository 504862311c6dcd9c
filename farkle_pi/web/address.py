"""Where the page listens, and the address to give people. Nothing is contacted to find it."""

import logging
import socket
from ipaddress import ip_address

import ifaddr

from farkle_pi.support.errors import DeviceError

EVERY_NETWORK, THIS_MACHINE = "0.0.0.0", "127.0.0.1"
USUAL_PORT = 8080
_VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "tun",
    "tailscale",
    "wg",
    "utun",
    "bridge",
    "vmnet",
)
# Windows gives each adapter a code for a name, and says what it is only in its description.
_VIRTUAL_WORDS = ("virtual", "vpn", "tunnel")

log = logging.getLogger(__name__)


def listen(host: str, port: int | None) -> socket.socket:
    """Open the page's socket. With no `port`, take the usual one if it is free, or else any.

    Raises:
        DeviceError: The host is not this machine's, or the port that was asked for is taken.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        if port is None:
            return _listen_on_a_free_port(host, family)
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        message = getattr(error, "strerror", None) or str(error)
        cause = message.partition(" (while")[0]  # Python adds the address, which we name below.
        raise DeviceError(f"The page cannot listen on {host}, port {port or 0}: {cause}") from error


def _listen_on_a_free_port(host: str, family: socket.AddressFamily) -> socket.socket:
    try:
        return socket.create_server((host, USUAL_PORT), family=family)
    except OSError:
        log.debug("Port %d cannot be used, so the page takes another", USUAL_PORT, exc_info=True)
        return socket.create_server((host, 0), family=family)


def home_address() -> str:
    """The address that a phone at home is likeliest to reach, or 127.0.0.1 with no network."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.name.startswith(_VIRTUAL_ADAPTERS) or any(
            word in adapter.nice_name.lower() for word in _VIRTUAL_WORDS
        )
        ipv4_addresses = [ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)]
        for address in ipv4_addresses:
            if not (address.is_loopback or address.is_link_local):
                ranked.append((is_virtual, not address.is_private, str(address)))
    if not ranked:
        return "127.0.0.1"
    *_, best = min(ranked)
    return best


def page_address(listening: socket.socket, from_here: bool = False) -> str:
    """The URL of the page that is served on this socket, for a phone or for this machine."""
    host, port = listening.getsockname()[:2]
    if ip_address(host).is_unspecified:
        loopback = "::1" if ":" in host else "127.0.0.1"
        host = loopback if from_here else home_address()
    if ":" in host:
        host = f"[{host}]"
    return f"http://{host}:{port}/"
