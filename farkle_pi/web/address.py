"""Where the page listens, and the address to give people. Nothing is contacted to find it."""

import logging
import socket
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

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
_VIRTUAL_WORDS = ("virtual", "vpn", "tunnel", "tap-", "wireguard", "zerotier", "anyconnect")
_WIRELESS_ADAPTERS = ("wl", "en0")  # Linux's, and a Mac laptop's
_WIRELESS_WORDS = ("wi-fi", "wifi", "wireless", "wlan", "802.11")
_MOST_HOMES = ip_network("192.168.0.0/16")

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


def _is_live(address: str) -> bool:
    """Windows lists the last address of an unplugged adapter, but lets nothing bind to it."""
    try:
        with socket.socket() as trial:
            trial.bind((address, 0))
    except OSError:
        return False
    return True


def _unlikeliness(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> tuple[bool, ...]:
    def is_one_of(names: tuple[str, ...], words: tuple[str, ...]) -> bool:
        description = adapter.nice_name.lower()
        return adapter.name.startswith(names) or any(word in description for word in words)

    address = ip_address(str(ip.ip))
    has_no_neighbours = ip.network_prefix == 32
    return (
        not _is_live(str(address)),
        is_one_of(_VIRTUAL_ADAPTERS, _VIRTUAL_WORDS) or has_no_neighbours,
        not is_one_of(_WIRELESS_ADAPTERS, _WIRELESS_WORDS),
        not address.is_private,
        address not in _MOST_HOMES,
    )


def home_addresses() -> list[str]:
    """This machine's IPv4 addresses, from the one that a phone at home is likeliest to reach."""
    ranked = sorted(
        (_unlikeliness(adapter, ip), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    )
    return list(dict.fromkeys(address for _, address in ranked))


def other_links(link: str, from_here: str) -> list[str]:
    """A phone's link at each of this machine's other addresses, in case the first is out of reach.

    Args:
        from_here: The page's URL for this machine's own browser. If that has the link's address,
            the page listens on no other.
    """
    host = urlsplit(link).hostname or ""
    if host == urlsplit(from_here).hostname:
        return []
    return [link.replace(host, other, 1) for other in home_addresses() if other != host]


def page_address(listening: socket.socket, from_here: bool = False) -> str:
    """The URL of the page that is served on this socket, for a phone or for this machine."""
    host, port = listening.getsockname()[:2]
    if ip_address(host).is_unspecified:
        loopback = "::1" if ":" in host else "127.0.0.1"
        host = loopback if from_here else [*home_addresses(), THIS_MACHINE][0]
    if ":" in host:
        host = f"[{host}]"
    return f"http://{host}:{port}/"
