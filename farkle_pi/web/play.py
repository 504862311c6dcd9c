"""The routes for pairing, and for watching the game."""

import asyncio
from collections.abc import AsyncIterator

from msgspec import Struct
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from farkle_pi.events import actions
from farkle_pi.events.orders import decoded
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.language import first_known
from farkle_pi.support.words import _
from farkle_pi.web.access import COOKIE, admitted, visitor
from farkle_pi.web.context import WebContext
from farkle_pi.web.phones import Phone, Phones
from farkle_pi.web.replies import as_jpeg, as_json
from farkle_pi.web.sending import tell_table

PANEL_FIRST = 0.012  # seconds that the pages wait, so that they never slow the panel
PING_EVERY = 1  # seconds. A page says "No connection" after four seconds of silence.
DEAF_AFTER = 10  # seconds, after which a page that reads nothing is dropped
PAIRED_FOR = 400 * 24 * 3600  # seconds: the longest that browsers keep a cookie


class _Pin(Struct):
    pin: str


class _Claim(Struct):
    name: str | None = None
    seat: int | None = None


def with_token(token: str) -> Response:
    """An empty reply that gives a phone its cookie."""
    response = as_json({})
    response.set_cookie(COOKIE, token, PAIRED_FOR, httponly=True, samesite="strict")
    return response


async def paired(request: Request, phones: Phones) -> Response:
    """Pair the phone that has posted a PIN, and return the reply that gives it its cookie."""
    return with_token(phones.pair(decoded(await request.body(), _Pin).pin))


def _ping() -> ServerSentEvent:
    """An event, and not a comment, so that a page can tell a quiet table from a lost one."""
    return ServerSentEvent("here", event="ping")


class PlayRoutes:
    """The routes that pair a device, and that send it the table's state and pictures."""

    def __init__(self, context: WebContext) -> None:
        self._context = context
        self._changed = asyncio.Event()
        self.closing = False

    def routes(self) -> list[Route]:
        """The routes, for the server to mount."""
        return [
            Route("/api/pair", self._pair, methods=["POST"]),
            Route("/api/me", self._me),
            Route("/api/seat", self._take_seat, methods=["POST"]),
            Route("/api/state", self._state),
            Route("/api/events", self._events),
            Route("/api/pictures/{name}", self._picture),
            Route("/api/live.jpg", self._live_picture),
        ]

    def wake(self) -> None:
        """Send every page the latest state. Call it on the server's event loop."""

        def wake_all() -> None:
            self._changed.set()
            self._changed = asyncio.Event()

        asyncio.get_running_loop().call_later(PANEL_FIRST, wake_all)

    async def _pair(self, request: Request) -> Response:
        response = await paired(request, self._context.phones)
        wanted = request.headers.get("accept-language", "").split(",")
        await tell_table(self._context, actions.Paired(first_known(wanted)))
        return response

    async def _me(self, request: Request) -> Response:
        phone = admitted(request, self._context.phones)
        seat = self._context.feed.seat_of(phone)
        return as_json(
            {
                "watch_only": phone.watch_only,
                "seat": phone.seat,
                "seat_id": seat.id if seat else None,
                "demo": bool(self._context.tray),
            }
        )

    async def _take_seat(self, request: Request) -> Response:
        admitted(request, self._context.phones, to_play=True)
        claim, feed = decoded(await request.body(), _Claim), self._context.feed
        name = claim.name if claim.seat is None else feed.game.position.seat(claim.seat).name
        if name is not None and not feed.seat_of(Phone(seat=name)):
            raise IllegalMoveError(_("{name} has no remote seat", name=name[:40]))
        token = self._context.phones.remember(request.cookies.get(COOKIE), Phone(seat=name))
        return with_token(token)

    async def _state(self, request: Request) -> Response:
        admitted(request, self._context.phones)
        while not self._context.feed.latest:
            await self._changed.wait()
        return Response(self._context.feed.latest.json, media_type="application/json")

    async def _events(self, request: Request) -> Response:
        async def states() -> AsyncIterator[dict[str, str]]:
            sent = None
            while not self.closing and visitor(request, self._context.phones):
                latest = self._context.feed.latest
                if latest and latest is not sent:
                    sent = latest
                    yield {"data": latest.json}
                else:
                    await self._changed.wait()

        admitted(request, self._context.phones)
        return EventSourceResponse(
            states(), ping=PING_EVERY, ping_message_factory=_ping, send_timeout=DEAF_AFTER
        )

    async def _picture(self, request: Request) -> Response:
        admitted(request, self._context.phones)
        picture = self._context.picture_cache.get(request.path_params["name"])
        return as_jpeg(picture.jpeg if picture else None)

    def _live_picture(self, request: Request) -> Response:
        admitted(request, self._context.phones, to_play=True)  # It shows more than the tray.
        return as_jpeg(self._context.live_picture())
