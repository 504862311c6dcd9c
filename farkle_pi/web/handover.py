"""Carries a phone's pairing from the plain page to the encrypted one.

A browser may keep the two addresses' cookies apart, so the link between them holds a ticket.
"""

import secrets
import time
from collections.abc import Callable

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from farkle_pi.events.orders import decoded
from farkle_pi.support.words import _
from farkle_pi.web.access import COOKIE, admitted
from farkle_pi.web.phones import Phones
from farkle_pi.web.play import with_token
from farkle_pi.web.replies import as_json

TICKET_LASTS = 600.0  # Seconds in which to get past the browser's warning.


class _Ticket(Struct):
    ticket: str


class HandoverRoutes:
    """A ticket is worth the cookie of the phone that asked for it, once."""

    def __init__(self, phones: Phones, clock: Callable[[], float] = time.monotonic) -> None:
        self._phones = phones
        self._clock = clock
        self._tickets: dict[str, tuple[str, float]] = {}  # Each has a phone's token, and an end.

    def routes(self) -> list[Route]:
        """The routes, for the server to mount."""
        return [
            Route("/api/ticket", self._issue, methods=["POST"]),
            Route("/api/ticket/redeem", self._redeem, methods=["POST"]),
        ]

    async def _issue(self, request: Request) -> Response:
        admitted(request, self._phones)
        token = request.cookies.get(COOKIE)
        if not token or not self._phones.find(token):  # The box's own browser needs none.
            return as_json({"ticket": None})
        ticket = secrets.token_urlsafe(24)
        self._tickets = {old: held for old, held in self._tickets.items() if held[0] != token}
        self._tickets[ticket] = (token, self._clock() + TICKET_LASTS)
        return as_json({"ticket": ticket})

    async def _redeem(self, request: Request) -> Response:
        ticket = decoded(await request.body(), _Ticket).ticket
        token, ends = self._tickets.pop(ticket, ("", 0.0))
        if not self._phones.find(token) or self._clock() >= ends:
            raise HTTPException(403, _("That link is used or too old. Scan the code again"))
        return with_token(token)
