"""The kinds of reply that the routes give, and the status code for each error."""

import logging
from contextvars import ContextVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from farkle_pi.support.errors import IllegalMoveError, InvalidInputError, NoSuchGameError
from farkle_pi.support.language import IN_ENGLISH, Language
from farkle_pi.support.words import _
from farkle_pi.web.phones import TooManyPinsError, WrongPinError

# Any other error is the box's own fault, such as a failing card, and is answered with 500.
_STATUS = {
    ClientDisconnect: 400,
    InvalidInputError: 400,
    WrongPinError: 403,
    NoSuchGameError: 404,
    IllegalMoveError: 409,
    TooManyPinsError: 429,
}

# The language of the replies to the request in hand.
spoken: ContextVar[Language] = ContextVar("spoken", default=IN_ENGLISH)

log = logging.getLogger(__name__)


def as_json(value: object, status: int = 200) -> Response:
    """A reply with anything that msgspec can encode, and its `Words` in the table's language."""
    return Response(
        msgspec.json.encode(value, enc_hook=spoken.get().say), status, media_type="application/json"
    )


def as_jpeg(picture: bytes | None) -> Response:
    """A reply with a picture. With no picture, it raises a 404."""
    if picture is None:
        raise HTTPException(404, _("There is no such picture"))
    return Response(picture, media_type="image/jpeg")


def as_download(content: bytes, name: str, media_type: str) -> Response:
    """A reply that the browser saves as a file called `name`."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=media_type)


def refusal(request: Request, error: Exception) -> Response:
    """The reply to a request that raised `error`."""
    if isinstance(error, HTTPException):
        return as_json({"error": error.detail}, error.status_code)
    status = next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 500)
    if status == 500:
        log.error("%s failed", request.url.path, exc_info=error)
    return as_json({"error": str(error)}, status)
