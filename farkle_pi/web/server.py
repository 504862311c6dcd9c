"""Puts the routes together, and serves them on a thread of their own."""

import mimetypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from socket import socket

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from farkle_pi.support.errors import FarkleError
from farkle_pi.support.language import Language, language
from farkle_pi.web.access import AccessGuard
from farkle_pi.web.backup import BackupRoutes
from farkle_pi.web.box_routes import BoxRoutes
from farkle_pi.web.camera_page import CameraPageRoutes
from farkle_pi.web.context import WebContext
from farkle_pi.web.history import HistoryRoutes
from farkle_pi.web.lessons import LessonRoutes
from farkle_pi.web.order_routes import OrderRoutes
from farkle_pi.web.owner import OwnerRoutes
from farkle_pi.web.photo import PhotoRoutes
from farkle_pi.web.play import PlayRoutes
from farkle_pi.web.replies import refusal, spoken
from farkle_pi.web.rules import RulesRoutes
from farkle_pi.web.running import running
from farkle_pi.web.sending import RecentOrders
from farkle_pi.web.setup import SetupRoutes
from farkle_pi.web.tls import TlsServer
from farkle_pi.web.words import words_route

STATIC = Path(__file__).with_name("static")
LARGEST_REQUEST = 16_384  # bytes
# Windows may say that a .js file is plain text, and a browser then refuses to run it.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


async def _television(request: Request) -> Response:
    return FileResponse(STATIC / "tv.html")


def _speaking(app: ASGIApp, speaks: Callable[[], Language]) -> ASGIApp:
    async def in_the_tables_language(scope: Scope, receive: Receive, send: Send) -> None:
        spoken.set(speaks())
        await app(scope, receive, send)

    return in_the_tables_language


def guarded(routes: list[Route], host: str, speaks: Callable[[], Language] = language) -> Starlette:
    """These routes, and the pages' files, behind the access guard."""
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    # A handler for Exception also answers for what nobody foresaw, and logs it.
    errors = (HTTPException, FarkleError, ClientDisconnect, Exception)
    return Starlette(
        routes=[*routes, Mount("/", StaticFiles(directory=STATIC, html=True))],
        middleware=[Middleware(_speaking, speaks), Middleware(AccessGuard, host)],
        exception_handlers=dict.fromkeys(errors, refusal),
        max_body_size=LARGEST_REQUEST,
    )


@contextmanager
def serving(context: WebContext, listening: socket, host: str) -> Iterator[None]:
    """Serve the page on this socket until the block ends.

    Raises:
        DeviceError: The server did not start.
    """
    play, recent = PlayRoutes(context), RecentOrders()
    tls = TlsServer(listening, context.folder)
    switch = context.cameras.switch
    routes = [
        *play.routes(),
        *OrderRoutes(context, recent).routes(),
        *SetupRoutes(context).routes(),
        *RulesRoutes(context).routes(),
        *HistoryRoutes(context).routes(),
        *PhotoRoutes(context, recent).routes(),
        *LessonRoutes(context).routes(),
        *OwnerRoutes(context).routes(),
        *BackupRoutes(context).routes(),
        *BoxRoutes(context).routes(),
        *CameraPageRoutes(context.phones, switch, context.cameras.sight, tls).routes(),
        words_route(lambda: context.settings_store.current.language),
        Route("/tv", _television),
        Route("/tv/", _television),
    ]
    with running(
        guarded(routes, host, context.feed.language), listening, tls, start_tls=switch.is_phone
    ) as loop:

        def wake() -> None:
            with suppress(RuntimeError):  # the loop has just closed
                loop.call_soon_threadsafe(play.wake)

        context.feed.changed = wake
        wake()
        try:
            yield
        finally:
            play.closing = True
            wake()
