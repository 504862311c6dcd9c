"""All that the page may reach of the box."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.table.loop import Request
from farkle_pi.web.feed import Feed
from farkle_pi.web.phones import Phones


class SimulatedTray(Protocol):
    def dice(self) -> list[tuple[int, float, float]]:
        """Each die's face, and its place as shares of the frame's width and height."""

    def pick_up(self, x: float, y: float) -> None: ...

    def throw(self) -> None: ...


@dataclass(frozen=True)
class WebContext:
    feed: Feed
    phones: Phones
    send: Callable[[Request], None]
    clock: Callable[[], float]
    settings_store: SettingsStore
    folder: Path
    recordings: Path
    picture_cache: PictureCache
    live_picture: Callable[[], bytes | None]
    tray: SimulatedTray | None
