"""The Wi-Fi's thread: switches the hotspot and joins networks, which is too slow for the game's."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Literal, NamedTuple

from farkle_pi.box import hotspot, wifi
from farkle_pi.events import actions
from farkle_pi.support.errors import DeviceError, IllegalMoveError
from farkle_pi.support.words import _

PRESS_WITHIN = 120.0  # seconds

log = logging.getLogger(__name__)


class Joining(NamedTuple):
    """How the last request to join a network stands."""

    state: Literal["idle", "asking", "joining", "joined", "failed"] = "idle"
    network: str = ""
    failure: str = ""


class _Request(NamedTuple):
    network: wifi.Network
    ends: float


class HotspotWorker:
    """Changes the Wi-Fi in the background, one change at a time, and sends an action at its end.

    A password stays in here, so no event, log or recording can hold it.
    """

    def __init__(
        self, send: Callable[[actions.BoxAction], None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._send = send
        self._clock = clock
        self._changing = threading.Event()
        self._request: _Request | None = None
        self._outcome = Joining()
        self._nearby: dict[str, str] = {}

    def switch(self, on: bool) -> None:
        """Begin to start or stop the hotspot, and return at once. `HotspotSwitched` follows.

        Raises:
            DeviceError: This computer has no hotspot.
            IllegalMoveError: The last change has not ended.
        """
        hotspot.installed_hotspot()
        self._check_is_free()
        self._begin(lambda: self._switch(on))

    def nearby(self) -> list[str]:
        """The networks' names. A hotspot cannot scan, so it gives those from before it started."""
        try:
            if not hotspot.is_on():
                self._nearby = wifi.networks_nearby()
        except DeviceError:
            log.warning("The networks nearby cannot be listed", exc_info=True)
        return list(self._nearby)

    @property
    def joining(self) -> Joining:
        """How the last request to join a network stands."""
        request = self._request
        if request and self._clock() < request.ends:
            return Joining("asking", request.network.name)
        return self._outcome

    def ask_to_join(self, network: wifi.Network) -> None:
        """Have the panel ask for a press, which `answer` then takes.

        Raises:
            DeviceError: This is no installed box.
            IllegalMoveError: The Wi-Fi is changing, or the panel asks about another network.
        """
        hotspot.installed_hotspot()
        self._check_is_free()
        waiting = self.joining
        if waiting.state == "asking" and waiting.network != network.name:
            raise IllegalMoveError(_("Answer on the box first"))
        self._request, self._outcome = _Request(network, self._clock() + PRESS_WITHIN), Joining()
        self._send(actions.AskToJoinWifi(network.name))

    def answer(self, yes: bool) -> None:
        """Begin to join the network that was asked for, or drop it. `WifiJoined` follows a yes.

        Raises:
            IllegalMoveError: The yes comes too late, or the last change has not ended.
        """
        request, self._request = self._request, None
        if not yes:
            return
        if not request or self._clock() >= request.ends:
            raise IllegalMoveError(_("Too late. Ask again from the phone"))
        self._check_is_free()
        self._outcome = Joining("joining", request.network.name)
        self._begin(lambda: self._join(request.network))

    def _check_is_free(self) -> None:
        if self._changing.is_set():
            raise IllegalMoveError(_("Wait: the Wi-Fi is still changing"))

    def _begin(self, change: Callable[[], actions.BoxAction]) -> None:
        def run() -> None:
            try:
                result = change()
            finally:
                self._changing.clear()
            self._send(result)

        self._changing.set()
        threading.Thread(target=run, name="wifi", daemon=True).start()

    def _switch(self, on: bool) -> actions.HotspotSwitched:
        if on:
            self.nearby()
        try:
            hotspot.switch(on)
        except DeviceError as error:
            log.warning("The hotspot did not %s", "start" if on else "stop", exc_info=True)
            return actions.HotspotSwitched(on, str(error))
        return actions.HotspotSwitched(on)

    def _join(self, network: wifi.Network) -> actions.WifiJoined:
        had_a_hotspot, failure = False, ""
        try:
            had_a_hotspot = hotspot.is_on()
            wifi.join(network, self._nearby.get(network.name))
        except DeviceError:
            log.warning("%s could not be joined", network.name, exc_info=True)
            failure = _("Check the Wi-Fi's name and password")
            if had_a_hotspot:
                self._switch(on=True)
        self._outcome = Joining("failed" if failure else "joined", network.name, failure)
        return actions.WifiJoined(network.name, failure)
