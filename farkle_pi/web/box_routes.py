"""The routes that set the box up from a phone: its panel, its Wi-Fi, and the doctor's result."""

import asyncio
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from farkle_pi.box import hotspot, systemd
from farkle_pi.box.panels.choices import PANELS, choose_panel, panel_in_use
from farkle_pi.box.wifi import Network
from farkle_pi.events.orders import decoded
from farkle_pi.support.errors import DeviceError, IllegalMoveError
from farkle_pi.support.words import _
from farkle_pi.web.access import admitted
from farkle_pi.web.context import WebContext
from farkle_pi.web.replies import as_json

DOCTOR_ENDS_WITHIN = 180  # seconds


class _Panel(msgspec.Struct):
    name: str


class _Wifi(msgspec.Struct):
    network: str
    password: str = ""


def _examine(folder: Path) -> list[dict[str, str]]:
    """The doctor is a process of its own, so that a fault that it meets cannot end the game."""
    command = [sys.executable, "-m", "farkle_pi", "doctor", "--json", "--data-dir", str(folder)]
    with TemporaryDirectory() as for_its_photo:
        try:
            ran = subprocess.run(
                command,
                input=b"",
                capture_output=True,
                cwd=for_its_photo,
                timeout=DOCTOR_ENDS_WITHIN,
            )
        except subprocess.TimeoutExpired as error:
            raise DeviceError(_("The doctor did not finish")) from error
    results = msgspec.json.Decoder(dict[str, str]).decode_lines(ran.stdout)
    failed_a_check = any(result["verdict"] == "failed" for result in results)
    if ran.returncode != int(failed_a_check):
        last_words = ran.stderr.decode(errors="replace")
        raise DeviceError(_("The doctor did not finish")) from RuntimeError(last_words)
    return results


class BoxRoutes:
    """They are for a device that plays at the table, and not for a remote seat or a watcher."""

    def __init__(self, context: WebContext) -> None:
        self._context = context
        self._examination: asyncio.Task[list[dict[str, str]]] | None = None

    def routes(self) -> list[Route]:
        """The routes, for the server to mount."""
        return [
            Route("/api/panel", self._panel, methods=["GET"]),
            Route("/api/panel", self._choose_panel, methods=["POST"]),
            Route("/api/wifi", self._wifi, methods=["GET"]),
            Route("/api/wifi", self._join, methods=["POST"]),
            Route("/api/doctor", self._doctor, methods=["POST"]),
        ]

    def _check_is_at_the_table(self, request: Request) -> None:
        if admitted(request, self._context.phones, to_play=True).seat is not None:
            raise HTTPException(403, _("Only the table can do that"))

    async def _panel(self, request: Request) -> Response:
        self._check_is_at_the_table(request)
        choices = [{"name": name, "label": choice.label} for name, choice in PANELS.items()]
        in_use = panel_in_use(self._context.settings_store.current)
        return as_json({"name": in_use, "choices": choices if systemd.is_the_service() else []})

    async def _choose_panel(self, request: Request) -> Response:
        self._check_is_at_the_table(request)
        name = decoded(await request.body(), _Panel).name
        if not systemd.is_the_service():
            raise IllegalMoveError(_("Only an installed Pi can do that"))
        store = self._context.settings_store
        before = panel_in_use(store.current)
        await asyncio.to_thread(choose_panel, name, store, self._context.folder)
        restarts = panel_in_use(store.current) != before
        reply = as_json({"restarts": restarts})
        if restarts:  # The buttons' pins may have moved too. systemd starts the box again.
            reply.background = BackgroundTask(self._context.stop)
        return reply

    def _wifi(self, request: Request) -> Response:
        self._check_is_at_the_table(request)
        wifi, can_join = self._context.wifi, hotspot.is_installed()
        nearby = wifi.nearby() if can_join else []
        return as_json({"can_join": can_join, "nearby": nearby, **wifi.joining._asdict()})

    async def _join(self, request: Request) -> Response:
        self._check_is_at_the_table(request)
        wanted = decoded(await request.body(), _Wifi)
        network = Network(wanted.network, wanted.password)
        if not hotspot.is_installed():
            raise IllegalMoveError(_("Only an installed Pi can do that"))
        self._context.wifi.ask_to_join(network)
        return as_json({})

    async def _doctor(self, request: Request) -> Response:
        self._check_is_at_the_table(request)
        if not self._examination or self._examination.done():  # A Pi has memory for one at a time.
            work = asyncio.to_thread(_examine, self._context.folder)
            self._examination = asyncio.create_task(work)
        return as_json({"results": await asyncio.shield(self._examination)})
