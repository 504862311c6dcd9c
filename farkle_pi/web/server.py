"""Puts the routes together, and serves them on a thread of their own."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from socket import socket
from threading import Thread

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from farkle_pi.errors import DeviceError, FarkleError
from farkle_pi.web.access import AccessGuard
from farkle_pi.web.context import WebContext
from farkle_pi.web.history import HistoryRoutes
from farkle_pi.web.play import PlayRoutes
from farkle_pi.web.replies import refusal

STATIC = Path(__file__).with_name("static")
LARGEST_REQUEST = 16_384  # bytes
MOST_CONNECTIONS = 200


def application(context: WebContext, play: PlayRoutes, host: str) -> Starlette:
    """Every route, and the page's files, behind the access guard."""
    page = Mount("/", StaticFiles(directory=STATIC, html=True))
    return Starlette(
        routes=[*play.routes(), *HistoryRoutes(context).routes(), page],
        middleware=[Middleware(AccessGuard, host)],
        exception_handlers=dict.fromkeys((HTTPException, FarkleError, ClientDisconnect), refusal),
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
