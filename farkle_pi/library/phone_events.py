"""Serves the camera page with no game behind it, so that a program can use a phone's camera."""

import sys
import time
from collections import deque
from collections.abc import Generator

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from farkle_pi.box.qr_text import qr_lines
from farkle_pi.camera.sources import PHONE
from farkle_pi.camera.switch import CameraSwitch
from farkle_pi.camera.worker import CameraWorker
from farkle_pi.events import actions
from farkle_pi.events.events import Command, Event, Tick
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.store.folders import data_folder
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.support.errors import NotReadyError
from farkle_pi.vision.reader import Reader
from farkle_pi.web.address import EVERY_NETWORK, listen, page_address
from farkle_pi.web.camera_page import CameraPageRoutes
from farkle_pi.web.phones import Phones
from farkle_pi.web.play import paired
from farkle_pi.web.running import running
from farkle_pi.web.server import guarded
from farkle_pi.web.tls import TlsServer


def phone_events(reader: Reader) -> Generator[Event, None, None]:
    """Print a QR code to standard error, and give what the phone that scans it sees."""
    folder = data_folder(None)
    phones, switch = Phones(folder), CameraSwitch(PHONE)
    seen: deque[Event] = deque()
    camera = CameraWorker(
        SettingsStore(), PictureCache(0), time.monotonic, seen.append, switch, reader
    )

    async def pair(request: Request) -> Response:
        return await paired(request, phones)

    with listen(EVERY_NETWORK, None) as listening:
        tls = TlsServer(listening, folder)
        page = CameraPageRoutes(phones, switch, lambda: camera.sight, tls, has_a_game=False)
        app = guarded([*page.routes(), Route("/api/pair", pair, methods=["POST"])], EVERY_NETWORK)
        with running(app, listening, tls, start_tls=True):
            link = f"{page_address(listening)}camera#{phones.invite_a_camera()}"
            code = qr_lines(link, coloured=sys.stderr.isatty())
            print(*code, "Scan this with the phone:", link, sep="\n", file=sys.stderr)
            while True:
                try:
                    with camera.using(switch.open) as next_frame:
                        while True:
                            camera.watch(next_frame)
                            while seen:
                                yield seen.popleft()
                            yield Tick(time.monotonic())
                except NotReadyError:
                    if not switch.phone.has_ever_sent:
                        phones.invite_a_camera()  # This keeps the code valid.
                    yield Command(time.monotonic(), actions.NewView())
