"""All that the page may reach of the box."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.table.loop import Request
from farkle_pi.web.camera_context import CameraContext
from farkle_pi.web.dialogs import OpenDialogs
from farkle_pi.web.feed import Feed
from farkle_pi.web.phones import Phones


class SimulatedTray(Protocol):
    """The demo's tray, in which the page can throw dice."""

    def dice(self) -> list[tuple[int, float, float]]:
        """Each die's face, and its place as shares of the frame's width and height."""

    def pick_up(self, x: float, y: float) -> None:
        """Take out the die that lies nearest to this place."""

    def throw(self) -> None:
        """Take out the chosen keep, and throw the other dice."""


@dataclass(frozen=True)
class WebContext:
    """The parts of the box that the routes use. Each is safe to use from the server's thread."""

    feed: Feed
    phones: Phones
    dialogs: OpenDialogs
    send: Callable[[Request], None]
    clock: Callable[[], float]
    settings_store: SettingsStore
    folder: Path
    recordings: Path
    picture_cache: PictureCache
    live_picture: Callable[[], bytes | None]
    tray: SimulatedTray | None
    cameras: CameraContext
