"""Asks a camera over HTTP, with its password and its certificate, and splits its MJPEG."""

import ssl
from collections.abc import Iterator
from functools import partial
from hashlib import sha256
from http.client import HTTPConnection, HTTPResponse, HTTPSConnection, parse_headers
from urllib import request

from farkle_pi.camera.stream_url import StreamUrl

OPENS_WITHIN = 5.0  # seconds
STALLS_AFTER = 2.0
LARGEST_FRAME = 20_000_000  # bytes
FINGERPRINT_DIGITS = 32


class OtherCertificateError(Exception):
    """The camera's certificate is not the one that its owner trusts."""


def _fingerprint(certificate: bytes | None) -> str:
    return sha256(certificate or b"").hexdigest()[:FINGERPRINT_DIGITS]


def _unchecked() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def fingerprint_of(url: StreamUrl) -> str:
    """That of the certificate which the camera shows. Nothing is sent to it."""
    connection = HTTPSConnection(url.host, timeout=OPENS_WITHIN, context=_unchecked())
    try:
        connection.connect()
        return _fingerprint(connection.sock.getpeercert(True))
    finally:
        connection.close()


class _Connection(HTTPConnection):
    def getresponse(self) -> HTTPResponse:
        socket = self.sock
        response = super().getresponse()
        socket.settimeout(STALLS_AFTER)
        return response


class _SecureConnection(_Connection, HTTPSConnection):
    def __init__(self, host: str, timeout: float, context: ssl.SSLContext, trusted: str) -> None:
        HTTPSConnection.__init__(self, host, timeout=timeout, context=context)
        self._trusted = trusted

    def connect(self) -> None:
        super().connect()  # The password is sent only after this.
        if self._trusted and _fingerprint(self.sock.getpeercert(True)) != self._trusted:
            raise OtherCertificateError


class _Handler(request.HTTPHandler):
    def __init__(self, url: StreamUrl) -> None:
        super().__init__()
        self._trusted = url.trusted
        self._context: ssl.SSLContext | None = None

    def http_open(self, req: request.Request) -> HTTPResponse:
        return self.do_open(_Connection, req)

    def https_open(self, req: request.Request) -> HTTPResponse:
        if not self._context:  # The system's certificates are slow to load.
            self._context = _unchecked() if self._trusted else ssl.create_default_context()
        connection = partial(_SecureConnection, context=self._context, trusted=self._trusted)
        return self.do_open(connection, req)

    https_request = request.HTTPHandler.do_request_


class HttpCamera:
    """A camera at an http or https URL. It uses no proxy, and follows no link to a file."""

    def __init__(self, url: StreamUrl) -> None:
        self._address = url.without_login
        passwords = request.HTTPPasswordMgrWithPriorAuth()
        if url.user or url.password:
            passwords.add_password(None, f"{url.scheme}://{url.host}/", url.user, url.password)
        self._opener = request.OpenerDirector()
        for handler in (
            _Handler(url),
            request.HTTPDigestAuthHandler(passwords),
            request.HTTPBasicAuthHandler(passwords),
            request.HTTPRedirectHandler(),
            request.HTTPErrorProcessor(),
            request.HTTPDefaultErrorHandler(),
            request.UnknownHandler(),
        ):
            self._opener.add_handler(handler)

    def ask(self) -> HTTPResponse:
        """Ask once, and return the reply when its headers have come."""
        response: HTTPResponse = self._opener.open(self._address, timeout=OPENS_WITHIN)
        return response


def parts_of(response: HTTPResponse) -> Iterator[bytes]:
    """The body of each part of a multipart reply, until it ends."""
    # Cameras differ in how many dashes they declare, and in whether they state a part's length.
    boundary = (response.headers.get_boundary() or "").strip("-").encode()

    def up_to_the_boundary() -> bytes | None:
        body = bytearray()
        while len(body) < LARGEST_FRAME and (line := response.readline(LARGEST_FRAME)):
            if line.startswith(b"--") and line.strip().strip(b"-") == boundary:
                return bytes(body)
            body += line
        return None

    body = up_to_the_boundary()
    while body is not None:
        length = parse_headers(response).get("content-length", "").strip()
        if length.isdecimal() and 0 < int(length) <= LARGEST_FRAME:
            part = response.read(int(length))
            if len(part) == int(length):
                yield part
            body = up_to_the_boundary()
        elif (body := up_to_the_boundary()) is not None:
            yield body
