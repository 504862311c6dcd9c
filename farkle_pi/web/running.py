"""Runs a web application on a thread of its own."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from socket import socket
from threading import Thread

import uvicorn
from starlette.types import ASGIApp

from farkle_pi.support.errors import DeviceError, FarkleError
from farkle_pi.web.connections import server_config
from farkle_pi.web.tls import TlsServer

log = logging.getLogger(__name__)


@contextmanager
def running(
    app: ASGIApp, listening: socket, tls: TlsServer, start_tls: bool
) -> Iterator[asyncio.AbstractEventLoop]:
    """Serve `app` on this socket until the block ends, and give the server's event loop.

    Args:
        start_tls: Whether to start `tls` at once, for a phone whose camera page is still open.

    Raises:
        DeviceError: The server did not start.
    """
    # Windows' default loop closes the listening socket at any error in accept, as when Wi-Fi drops.
    loop = asyncio.SelectorEventLoop()
    server = uvicorn.Server(server_config(app))

    async def serve() -> None:
        try:
            if start_tls:
                tls.start(app)
        except FarkleError:
            log.warning("The camera page cannot be served yet", exc_info=True)
        await server.serve([listening.dup()])
        await tls.stop()

    def run() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(serve())

    thread = Thread(target=run, name="server", daemon=True)
    thread.start()
    try:
        while not server.started:
            thread.join(0.01)
            if not thread.is_alive():
                raise DeviceError("The page's server did not start")
        yield loop
    finally:
        server.should_exit = True
        thread.join()
