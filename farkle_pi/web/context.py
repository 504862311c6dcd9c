"""All that the page may reach of the box."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from farkle_pi.box.hardware import SimulatedTray
from farkle_pi.box.hotspot_worker import HotspotWorker
from farkle_pi.camera.teacher import Teacher
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.table.loop import Request
from farkle_pi.web.camera_context import CameraContext
from farkle_pi.web.dialogs import OpenDialogs
from farkle_pi.web.feed import Feed
from farkle_pi.web.phones import Phones


@dataclass(frozen=True)
class WebContext:
    """The parts of the box that the routes use. Each is safe to use from the server's thread."""

    feed: Feed
    phones: Phones
    dialogs: OpenDialogs
    send: Callable[[Request], None]
    has_done: Callable[[str], bool]  # Whether the order with this id has been saved.
    clock: Callable[[], float]
    settings_store: SettingsStore
    folder: Path
    recordings: Path
    picture_cache: PictureCache
    live_picture: Callable[[], bytes | None]
    teacher: Teacher
    tray: SimulatedTray | None
    wifi: HotspotWorker
    stop: Callable[[], None]  # It ends the program, which a service then starts again.
    cameras: CameraContext
