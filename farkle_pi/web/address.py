"""Where the page listens, and the address to give people. Nothing is contacted to find it."""

import socket
from contextlib import suppress
from ipaddress import ip_address

import ifaddr

from farkle_pi.errors import DeviceError

USUAL_PORT = 8080
_NOT_THE_HOME_NETWORK = ("docker", "br-", "veth", "virbr", "tun", "tailscale", "wg")


def listen(host: str, port: int | None) -> socket.socket:
    """With no `port`, the usual one if it is free, or else any."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        if port is None:
            with suppress(OSError):
                return socket.create_server((host, USUAL_PORT), family=family)
        return socket.create_server((host, port or 0), family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise DeviceError(f"The page cannot listen on {host}, port {port or 0}: {cause}") from error


def home_address() -> str:
    found = [
        (adapter.name.startswith(_NOT_THE_HOME_NETWORK), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        if not (address.is_loopback or address.is_link_local)
    ]
    return min(found)[-1] if found else "127.0.0.1"


def page_address(listening: socket.socket) -> str:
    host, port = listening.getsockname()[:2]
    host = home_address() if ip_address(host).is_unspecified else host
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"
