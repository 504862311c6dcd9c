"""Serves the same pages over TLS, on a second port, once a phone is to be the camera."""

import asyncio
import logging
import socket
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn
from starlette.types import ASGIApp

from farkle_pi.support.errors import DeviceError
from farkle_pi.web.address import page_address
from farkle_pi.web.connections import server_config

USUAL_PORT = 8443

log = logging.getLogger(__name__)


class TlsServer:
    """A second server on the first one's event loop, so that the routes can share their state.

    Args:
        beside: The socket of the ordinary page. This server listens on the same address.
        folder: Where the certificate is kept.
    """

    def __init__(self, beside: socket.socket, folder: Path) -> None:
        self._beside = beside
        self._folder = folder
        self._running: tuple[uvicorn.Server, asyncio.Task[None]] | None = None
        self._port = 0

    def start(self, app: ASGIApp) -> int:
        """Start to serve, unless it has started already, and return the port. Call it on the loop.

        Raises:
            FarkleError: The certificate cannot be saved, or no port can be opened.
        """
        if not self._running:
            from farkle_pi.web.certificate import certificate_for  # cryptography is large.

            address = urlsplit(page_address(self._beside)).hostname or ""
            server = uvicorn.Server(server_config(app, certificate_for(address, self._folder)))
            listening = self._listen()
            self._port = listening.getsockname()[1]
            self._running = (server, asyncio.create_task(server.serve([listening])))
        return self._port

    async def stop(self) -> None:
        """Close its connections and its port."""
        if self._running:
            server, task = self._running
            server.should_exit = True
            await task

    def _listen(self) -> socket.socket:
        """The usual port comes first, so that a phone finds the box again after a restart."""
        host, family = self._beside.getsockname()[0], self._beside.family
        try:
            return socket.create_server((host, USUAL_PORT), family=family)
        except OSError:
            log.debug("Port %d cannot be used, so another is taken", USUAL_PORT, exc_info=True)
        try:
            return socket.create_server((host, 0), family=family)
        except OSError as error:
            raise DeviceError(f"The camera page cannot listen on {host}: {error}") from error
