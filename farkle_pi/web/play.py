"""The routes for pairing, watching and playing."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import Future

from msgspec import Struct, structs
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from farkle_pi import intents
from farkle_pi.errors import FarkleError, IllegalMoveError
from farkle_pi.events import Command, Intent
from farkle_pi.game.moves import Seat
from farkle_pi.game.rules import Rules
from farkle_pi.schema import about
from farkle_pi.table import loop
from farkle_pi.web.access import COOKIE, admitted, visitor
from farkle_pi.web.commands import decoded, read_order
from farkle_pi.web.context import WebContext
from farkle_pi.web.phones import Phone
from farkle_pi.web.replies import as_jpeg, as_json

PANEL_FIRST = 0.012  # seconds that the pages wait, so that they never slow the panel
PING_EVERY, DEAF_AFTER = 5, 10  # seconds
TABLE_ANSWERS_IN = 10
PAIRED_FOR = 400 * 24 * 3600  # the longest that browsers keep a cookie


class _Pin(Struct):
    pin: str


class _Claim(Struct):
    name: str | None


class _Reach(Struct):
    """A place in the simulated tray to pick a die from, or none, to throw."""

    at: tuple[float, float] | None = None


def _with_token(token: str) -> Response:
    response = as_json({})
    response.set_cookie(COOKIE, token, PAIRED_FOR, httponly=True, samesite="strict")
    return response


class PlayRoutes:
    """The routes that follow the table, and that send it orders."""

    def __init__(self, context: WebContext) -> None:
        self._context, self._changed = context, asyncio.Event()
        self.closing = False

    def routes(self) -> list[Route]:
        return [
            Route("/api/pair", self._pair, methods=["POST"]),
            Route("/api/me", self._me),
            Route("/api/seat", self._take_seat, methods=["POST"]),
            Route("/api/state", self._state),
            Route("/api/events", self._events),
            Route("/api/order", self._order, methods=["POST"]),
            Route("/api/setup", self._setup),
            Route("/api/pictures/{name}", self._picture),
            Route("/api/live.jpg", self._live_picture),
            Route("/api/tray", self._tray, methods=["GET", "POST"]),
        ]

    def wake(self) -> None:
        def wake_all() -> None:
            self._changed.set()
            self._changed = asyncio.Event()

        asyncio.get_running_loop().call_later(PANEL_FIRST, wake_all)

    def _remote_seat(self, name: str | None) -> Seat | None:
        seats = self._context.feed.latest.view.board.seats if self._context.feed.latest else ()
        return next((s for s in seats if s.name == name and s.box_throws and not s.bot), None)

    async def _tell_table(
        self, intent: Intent, step: int | None = None, seat: int | None = None
    ) -> None:
        answer = Future[FarkleError | None]()
        answer.set_running_or_notify_cancel()  # so that the table can answer, however late
        command = Command(self._context.clock(), intent, "page", step, seat)
        self._context.send(loop.Request(command, answer.set_result))
        try:
            refused = await asyncio.wait_for(asyncio.wrap_future(answer), TABLE_ANSWERS_IN)
        except TimeoutError:
            raise HTTPException(503, "The table does not answer") from None
        if refused:
            raise refused

    async def _pair(self, request: Request) -> Response:
        token = self._context.phones.pair(decoded(await request.body(), _Pin).pin)
        await self._tell_table(intents.Paired())
        return _with_token(token)

    async def _me(self, request: Request) -> Response:
        phone = admitted(request, self._context.phones)
        return as_json({**structs.asdict(phone), "demo": bool(self._context.tray)})

    async def _take_seat(self, request: Request) -> Response:
        admitted(request, self._context.phones, to_play=True)
        name = decoded(await request.body(), _Claim).name
        if name is not None and not self._remote_seat(name):
            raise IllegalMoveError(f"{name[:40]} has no remote seat")
        return _with_token(
            self._context.phones.remember(request.cookies.get(COOKIE), Phone(seat=name))
        )

    async def _state(self, request: Request) -> Response:
        admitted(request, self._context.phones)
        while not (latest := self._context.feed.latest):
            await self._changed.wait()
        return Response(latest.json, media_type="application/json")

    async def _events(self, request: Request) -> Response:
        async def states() -> AsyncIterator[dict[str, str]]:
            sent = None
            while not self.closing and visitor(request, self._context.phones):
                if (latest := self._context.feed.latest) and latest is not sent:
                    yield {"data": (sent := latest).json}
                else:
                    await self._changed.wait()

        admitted(request, self._context.phones)
        return EventSourceResponse(
            states(), ping=PING_EVERY, ping_message_factory=_ping, send_timeout=DEAF_AFTER
        )

    async def _order(self, request: Request) -> Response:
        phone = admitted(request, self._context.phones, to_play=True)
        intent, step = read_order(await request.body())
        seat = self._remote_seat(phone.seat)
        if phone.seat is not None and not seat:
            raise IllegalMoveError(f"{phone.seat} has no remote seat now")
        await self._tell_table(intent, step, seat.id if seat else None)
        return as_json({})

    def _setup(self, request: Request) -> Response:
        admitted(request, self._context.phones, to_play=True)
        now, shown = (
            self._context.settings_store.current,
            ("volume", "voice", "hints", "confirm", "outline", "names"),
        )
        keys = {
            key: {"meaning": meta.title, "offered": meta.examples}
            for key, meta in about(Rules).items()
        }
        settings = {key: getattr(now, key) for key in shown}
        return as_json(
            {
                "settings": settings,
                "rule_sets": self._context.settings_store.rule_sets(),
                "keys": keys,
            }
        )

    async def _picture(self, request: Request) -> Response:
        admitted(request, self._context.phones)
        snapshot = self._context.picture_cache.get(request.path_params["name"])
        return as_jpeg(snapshot.jpeg if snapshot else None)

    def _live_picture(self, request: Request) -> Response:
        admitted(request, self._context.phones, to_play=True)  # it shows more than the tray
        return as_jpeg(self._context.live_picture())

    async def _tray(self, request: Request) -> Response:
        admitted(request, self._context.phones, to_play=True)
        if not (tray := self._context.tray):
            raise HTTPException(404, "This box has a real tray")
        if request.method == "POST":
            if place := decoded(await request.body(), _Reach).at:
                tray.pick_up(*place)
            else:
                tray.throw()
        return as_json(tray.dice())


def _ping() -> ServerSentEvent:
    """An event, and not a comment, so that a page can tell a quiet table from a lost one."""
    return ServerSentEvent("here", event="ping")
