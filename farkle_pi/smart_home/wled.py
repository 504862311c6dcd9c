"""Starts a preset on a WLED light, through its JSON interface."""

import json
import time
from contextlib import closing
from urllib.parse import urlsplit

from farkle_pi.support.errors import DeviceError

ANSWERS_WITHIN = 2.0  # seconds


def start_preset(address: str, preset: int, not_after: float) -> None:
    """Start a preset, unless the light is only reached after `not_after` on the monotonic clock.

    Args:
        address: A host, with or without `http://` and a port.

    Raises:
        DeviceError: The light cannot be reached, or gives an error.
    """
    from http.client import HTTPConnection, HTTPException

    server = urlsplit(address if "//" in address else f"//{address}").netloc
    try:
        with closing(HTTPConnection(server, timeout=ANSWERS_WITHIN)) as light:
            light.connect()
            if time.monotonic() > not_after:
                return
            body = json.dumps({"ps": preset})
            light.request("POST", "/json/state", body, {"Content-Type": "application/json"})
            reply = light.getresponse()
    except (OSError, HTTPException) as error:
        cause = getattr(error, "strerror", None) or error
        raise DeviceError(f"The light at {server}: {cause}") from error
    if reply.status != 200:
        raise DeviceError(f"The light at {server} answers {reply.status} {reply.reason}")
