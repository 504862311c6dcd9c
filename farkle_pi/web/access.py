"""Who gets in: only requests meant for this box, from its own page, and from paired phones."""

import re
import socket
from ipaddress import ip_address

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from farkle_pi.web.phones import Phone, Phones

COOKIE = "farkle-pi"
_FORWARDING = re.compile(r"forward|^via$|-ip$|^x-original-|^tailscale-")  # in a header's name
SECURITY_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; frame-ancestors 'none'; base-uri 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


class AccessGuard:
    """Middleware that refuses requests for another host, or from another site's page.

    Starlette's own host guard takes a fixed list, and a box's address changes with its network.

    Args:
        host: The name or address that `play --host` was given.
    """

    def __init__(self, app: ASGIApp, host: str) -> None:
        name = socket.gethostname().lower()
        self._app = app
        self._names = {"localhost", "127.0.0.1", "[::1]", name, f"{name}.local", host.lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", []), *SECURITY_HEADERS]
            await send(message)

        reason = self._reason_to_refuse(HTTPConnection(scope))
        app = PlainTextResponse(reason, 403) if reason else self._app
        await app(scope, receive, send_with_headers)

    def _reason_to_refuse(self, request: HTTPConnection) -> str | None:
        host = request.headers.get("host", "").lower()
        address = _local_address(request)
        if _without_port(host) not in self._names | {address, f"[{address}]"}:
            return "That is not this box's address"
        own_origin = f"{request.scope['scheme']}://{host}"
        if request.headers.get("origin", own_origin).lower() != own_origin:
            return "Only the box's own page may ask that"
        return None


def _without_port(host: str) -> str:
    name, _, port = host.rpartition(":")
    return name if port.isdecimal() else host


def _local_address(request: HTTPConnection) -> str:
    """The address of ours that the connection came to."""
    server = request.scope.get("server")
    return str(server[0]) if server else ""


def same_machine(request: HTTPConnection) -> bool:
    """Whether the browser runs on the box itself. Such a browser needs no pairing.

    A proxy on the box connects from there too, but on behalf of anybody.
    """
    if not request.client or any(map(_FORWARDING.search, request.headers)):
        return False
    client = request.client.host
    return client == _local_address(request) or ip_address(client).is_loopback


def visitor(request: HTTPConnection, phones: Phones) -> Phone | None:
    """The device that made this request, or None if it has yet to pair."""
    phone = phones.find(request.cookies.get(COOKIE))
    if not phone and same_machine(request):
        return Phone()
    return phone


def admitted(request: HTTPConnection, phones: Phones, to_play: bool = False) -> Phone:
    """The device that made this request.

    Args:
        to_play: Whether the route is closed to a device that may only watch.

    Raises:
        HTTPException: 401 if the device is not paired, and 403 if it may not use the route.
    """
    phone = visitor(request, phones)
    if not phone:
        raise HTTPException(401, "Pair this phone first")
    if to_play and phone.watch_only:
        raise HTTPException(403, "This phone may only watch")
    return phone
