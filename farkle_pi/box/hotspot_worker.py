"""The hotspot's thread: starts and stops it, which is too slow for the game's thread."""

import logging
import threading
from collections.abc import Callable

from farkle_pi.box import hotspot
from farkle_pi.events import actions
from farkle_pi.support.errors import DeviceError, IllegalMoveError

log = logging.getLogger(__name__)


class HotspotWorker:
    """Switches the hotspot in the background, and sends `HotspotSwitched` when that has ended."""

    def __init__(self, send: Callable[[actions.HotspotSwitched], None]) -> None:
        self._send = send
        self._switching = threading.Event()

    def switch(self, on: bool) -> None:
        """Begin to start or stop the hotspot, and return at once.

        Raises:
            DeviceError: This computer has no hotspot.
            IllegalMoveError: The last switch has not ended.
        """
        hotspot.installed_hotspot()
        if self._switching.is_set():
            raise IllegalMoveError("Wait: the Wi-Fi is still changing")
        self._switching.set()
        threading.Thread(target=self._run, args=[on], name="hotspot", daemon=True).start()

    def _run(self, on: bool) -> None:
        failure = ""
        try:
            hotspot.switch(on)
        except DeviceError as error:
            log.warning("The hotspot did not %s", "start" if on else "stop", exc_info=True)
            failure = str(error)
        finally:
            self._switching.clear()
        self._send(actions.HotspotSwitched(on, failure))
