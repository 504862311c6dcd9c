"""Puts the routes together, and serves them on a thread of their own."""

import asyncio
import mimetypes
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from socket import socket
from threading import Thread

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from farkle_pi.errors import DeviceError, FarkleError
from farkle_pi.web.access import AccessGuard
from farkle_pi.web.connections import MOST_CONNECTIONS, ImpatientProtocol
from farkle_pi.web.context import WebContext
from farkle_pi.web.history import HistoryRoutes
from farkle_pi.web.orders import OrderRoutes
from farkle_pi.web.play import PlayRoutes
from farkle_pi.web.replies import refusal
from farkle_pi.web.setup import SetupRoutes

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


def application(context: WebContext, play: PlayRoutes, host: str) -> Starlette:
    """Every route, and the page's files, behind the access guard."""
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    routes = [
        *play.routes(),
        *OrderRoutes(context).routes(),
        *SetupRoutes(context).routes(),
        *HistoryRoutes(context).routes(),
        Route("/tv", _television),
        Route("/tv/", _television),
        Mount("/", StaticFiles(directory=STATIC, html=True)),
    ]
    # A handler for Exception also answers for what nobody foresaw, and logs it.
    errors = (HTTPException, FarkleError, ClientDisconnect, Exception)
    return Starlette(
        routes=routes,
        middleware=[Middleware(AccessGuard, host)],
        exception_handlers=dict.fromkeys(errors, refusal),
        max_body_size=LARGEST_REQUEST,
    )


@contextmanager
def serving(context: WebContext, listening: socket, host: str) -> Iterator[None]:
    """Serve the page on this socket until the block ends.

    Raises:
        DeviceError: The server did not start.
    """
    play = PlayRoutes(context)
    loop = asyncio.new_event_loop()
    config = uvicorn.Config(
        application(context, play, host),
        lifespan="off",
        http=ImpatientProtocol,
        ws="none",
        log_config=None,
        log_level="critical",
        proxy_headers=False,
        server_header=False,
        limit_concurrency=MOST_CONNECTIONS,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)

    def serve() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(server.serve([listening.dup()]))

    def wake() -> None:
        with suppress(RuntimeError):  # the loop has just closed
            loop.call_soon_threadsafe(play.wake)

    context.feed.changed = wake
    thread = Thread(target=serve, name="server", daemon=True)
    thread.start()
    try:
        while not server.started:
            thread.join(0.01)
            if not thread.is_alive():
                raise DeviceError("The page's server did not start")
        yield
    finally:
        play.closing = True
        server.should_exit = True
        wake()
        thread.join()
