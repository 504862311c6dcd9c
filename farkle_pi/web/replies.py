"""The kinds of reply that the routes give, and the status code for each error."""

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from farkle_pi.errors import DamageError, IllegalMoveError, InvalidInputError
from farkle_pi.web.phones import TooManyPinsError, WrongPinError

_STATUS = {
    InvalidInputError: 400,
    WrongPinError: 403,
    IllegalMoveError: 409,
    TooManyPinsError: 429,
    DamageError: 500,
}


def as_json(value: object, status: int = 200) -> Response:
    """A reply with anything that msgspec can encode."""
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def as_jpeg(picture: bytes | None) -> Response:
    """A reply with a picture. With no picture, it raises a 404."""
    if picture is None:
        raise HTTPException(404, "There is no such picture")
    return Response(picture, media_type="image/jpeg")


def as_download(content: bytes, name: str, media_type: str) -> Response:
    """A reply that the browser saves as a file called `name`."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=media_type)


def refusal(request: Request, error: Exception) -> Response:
    """The reply to a request that raised `error`."""
    if isinstance(error, HTTPException):
        return as_json({"error": error.detail}, error.status_code)
    status = next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 404)
    return as_json({"error": str(error)}, status)
