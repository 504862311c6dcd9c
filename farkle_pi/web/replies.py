"""How the routes answer."""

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
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def as_jpeg(picture: bytes | None) -> Response:
    if picture is None:
        raise HTTPException(404, "There is no such picture")
    return Response(picture, media_type="image/jpeg")


def as_download(content: bytes, name: str, kind: str) -> Response:
    return Response(
        content, headers={"Content-Disposition": f'attachment; filename="{name}"'}, media_type=kind
    )


def refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return as_json({"error": error.detail}, error.status_code)
    status = next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 404)
    return as_json({"error": str(error)}, status)
