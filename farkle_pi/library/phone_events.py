"""Serves the camera page with no game behind it, so that a program can use a phone's camera."""

import sys
import time
from collections.abc import Generator

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from farkle_pi.box.qr_text import qr_lines
from farkle_pi.camera.sources import PHONE
from farkle_pi.camera.switch import CameraSwitch
from farkle_pi.events.camera_events import Blind, Blindness
from farkle_pi.events.events import Event
from farkle_pi.library.live_events import live_events, worker_for
from farkle_pi.store.folders import data_folder
from farkle_pi.support.errors import NotReadyError
from farkle_pi.vision.reader import Reader
from farkle_pi.web.address import EVERY_NETWORK, listen, page_address
from farkle_pi.web.camera_page import CameraPageRoutes
from farkle_pi.web.phones import Phones
from farkle_pi.web.play import paired
from farkle_pi.web.running import running
from farkle_pi.web.server import guarded
from farkle_pi.web.tls import TlsServer
from farkle_pi.web.words import words_route


def phone_events(reader: Reader) -> Generator[Event, None, None]:
    """Print a QR code to standard error, and give what the phone that scans it sees."""
    folder = data_folder(None)
    phones, switch = Phones(folder), CameraSwitch(PHONE)
    watching = worker_for(switch, reader)

    async def pair(request: Request) -> Response:
        return await paired(request, phones)

    with listen(EVERY_NETWORK, None) as listening:
        tls = TlsServer(listening, folder)
        page = CameraPageRoutes(
            phones, switch, lambda: watching.worker.sight, tls, has_a_game=False
        )
        routes = [*page.routes(), Route("/api/pair", pair, methods=["POST"]), words_route()]
        app = guarded(routes, EVERY_NETWORK)
        with running(app, listening, tls, start_tls=True):
            link = f"{page_address(listening)}camera#{phones.invite_a_camera()}"
            code = qr_lines(link, coloured=sys.stderr.isatty())
            print(*code, "Scan this with the phone:", link, sep="\n", file=sys.stderr)
            while True:
                try:
                    yield from live_events(watching, switch)
                except NotReadyError:
                    if not switch.phone.has_ever_sent:
                        phones.invite_a_camera()  # This keeps the code valid.
                    yield Blind(time.monotonic(), Blindness.NO_PICTURES)
