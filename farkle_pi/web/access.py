"""Who gets in: only requests meant for this box, from its own page, and from paired phones."""

import socket
from ipaddress import ip_address

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from farkle_pi.web.phones import Phone, Phones

COOKIE = "farkle-pi"
HEADERS = [
    (b"content-security-policy", b"default-src 'self'; frame-ancestors 'none'; base-uri 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


class AccessGuard:
    """Starlette's host guard takes a fixed list, and a box's address changes with its network."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        name = socket.gethostname().lower()
        self._app = app
        self._names = {"localhost", "127.0.0.1", "[::1]", name, f"{name}.local", host.lower()}

    def _objection(self, request: HTTPConnection) -> str | None:
        host, reached = request.headers.get("host", "").lower(), _reached(request)
        name = host.rpartition(":")[0] if host.rpartition(":")[2].isdecimal() else host
        if name not in self._names | {reached, f"[{reached}]"}:
            return "That is not this box's address"
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "Only the box's own page may ask that"
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", []), *HEADERS]
            await send(message)

        objection = self._objection(HTTPConnection(scope))
        await (PlainTextResponse(objection, 403) if objection else self._app)(
            scope, receive, guarded
        )


def _reached(request: HTTPConnection) -> str:
    """The address of ours that the connection came to."""
    return str((request.scope.get("server") or [""])[0])


def same_machine(request: HTTPConnection) -> bool:
    client = request.client.host if request.client else "0.0.0.0"
    return client == _reached(request) or ip_address(client).is_loopback


def visitor(request: HTTPConnection, phones: Phones) -> Phone | None:
    return phones.find(request.cookies.get(COOKIE)) or (Phone() if same_machine(request) else None)


def admitted(request: HTTPConnection, phones: Phones, to_play: bool = False) -> Phone:
    if not (phone := visitor(request, phones)):
        raise HTTPException(401, "Pair this phone first")
    if to_play and phone.watch_only:
        raise HTTPException(403, "This phone may only watch")
    return phone
