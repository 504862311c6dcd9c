"""Closes connections that ask for nothing, so that they cannot lock the phones out."""

import asyncio
import socket
from pathlib import Path

import h11
import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_CONNECTIONS = 200
CROWDED = 150  # From this many connections on, each new one closes the longest idle.
REQUEST_WITHIN = 6.0  # seconds, for a whole header, and then for each further part of a body


class ImpatientProtocol(H11Protocol):
    """Uvicorn's HTTP with a deadline for each request. Its own waits for ever for the first.

    Uvicorn has no setting for this, so the class uses its internals, and pyproject.toml pins it.
    """

    _timer: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        """Start the timer, and make room if the server is crowded."""
        if len(self.connections) >= CROWDED:
            self._close_the_longest_idle()
        super().connection_made(transport)
        # Or else a reply's body waits 40 ms behind its header, which slows a phone's frames.
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._timer = self.loop.call_later(REQUEST_WITHIN, self._close_if_waiting)

    def connection_lost(self, exc: Exception | None) -> None:
        """Stop the timer."""
        self._timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        """Give a body more time while it keeps coming, as a photo does on poor Wi-Fi."""
        super().data_received(data)
        if self.conn.their_state is h11.SEND_BODY:
            self._restart_timer()

    def on_response_complete(self) -> None:
        """Start the timer for the next request."""
        self._restart_timer()
        super().on_response_complete()

    @property
    def _waits_for_client(self) -> bool:
        waiting = self.conn.their_state in (h11.IDLE, h11.SEND_BODY)
        return waiting and not self.transport.is_closing()

    def _restart_timer(self) -> None:
        self._timer.cancel()
        self._timer = self.loop.call_later(REQUEST_WITHIN, self._close_if_waiting)

    def _close_if_waiting(self) -> None:
        if self._waits_for_client:
            self.transport.close()

    def _close_the_longest_idle(self) -> None:
        ours = (each for each in self.connections if isinstance(each, ImpatientProtocol))
        idle = [each for each in ours if each._waits_for_client]
        if idle:
            min(idle, key=lambda each: each._timer.when()).transport.close()


def server_config(app: ASGIApp, certificate: Path | None = None) -> uvicorn.Config:
    """How uvicorn is to serve `app`: over TLS, if there is a file with a key and a certificate."""
    return uvicorn.Config(
        app,
        lifespan="off",
        http=ImpatientProtocol,
        ws="none",
        log_config=None,
        log_level="critical",
        proxy_headers=False,
        server_header=False,
        limit_concurrency=MOST_CONNECTIONS,
        timeout_graceful_shutdown=1,
        ssl_certfile=certificate,
    )
