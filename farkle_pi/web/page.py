"""The page as a part of the box: its socket, its thread, and the codes that let phones in."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from select import select
from socket import socket

from farkle_pi.camera.switch import CameraSwitch
from farkle_pi.game.game import Game
from farkle_pi.support.errors import IllegalMoveError
from farkle_pi.support.faults import Device
from farkle_pi.support.supervisor import IDLE, Threads
from farkle_pi.support.words import _
from farkle_pi.view.screens import Pairing
from farkle_pi.web.address import page_address
from farkle_pi.web.context import WebContext
from farkle_pi.web.dialogs import OpenDialogs
from farkle_pi.web.feed import Feed
from farkle_pi.web.phones import Phones


class Page:
    """Keeps the state for the pages from the start, and serves them once it has a socket."""

    def __init__(self, game: Game, folder: Path, switch: CameraSwitch, threads: Threads) -> None:
        self._switch = switch
        self._threads = threads
        self._socket: socket | None = None
        self.phones = Phones(folder)
        self.feed = Feed(game, self.phones.follow_renames)
        self.dialogs = OpenDialogs()

    def serve(self, context: WebContext, listening: socket, host: str) -> None:
        """Serve the page on this socket, from its first visitor on."""
        self._socket = listening
        stop = self._threads.stop

        def open_server() -> AbstractContextManager[None]:
            # The web stack is slow to load and large, and many evenings have no phone in them.
            while not self._switch.is_phone and not select([listening], [], [], IDLE)[0]:
                if stop.is_set():
                    return nullcontext()
            from farkle_pi.web.server import serving

            return serving(context, listening, host)

        self._threads.attach(Device.PAGE, open_server, lambda _: stop.wait())

    def phone_link(self) -> str | None:
        """The address that pairs a phone and opens the camera page, while a phone is needed."""
        if not self._socket or not self._switch.needs_a_phone:
            return None
        return f"{page_address(self._socket)}camera#{self.phones.invite_a_camera()}"

    @property
    def has_had_a_phone(self) -> bool:
        """Whether a phone has sent pictures since the program started."""
        return self._switch.phone.has_ever_sent

    def invite(self, watch_only: bool) -> Pairing:
        """Make a PIN that pairs one phone, and return the screen that shows it.

        Raises:
            IllegalMoveError: No phone could reach the page.
        """
        if not self._socket or self._socket.getsockname()[0] in ("127.0.0.1", "::1"):
            raise IllegalMoveError(_("For phones, start play with --host 0.0.0.0"))
        address = page_address(self._socket)
        if "//127." in address:
            raise IllegalMoveError(_("No network. Try Extras > Hotspot"))
        return Pairing(address, self.phones.invite(watch_only))
