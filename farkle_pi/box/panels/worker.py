"""A display's thread: draws the latest view on the panel, or in a terminal."""

import threading
import time
from io import BytesIO

from PIL import Image

from farkle_pi.box.panels.drivers import Show
from farkle_pi.box.panels.painters import Painter
from farkle_pi.camera.worker import CameraWorker
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.support.language import language
from farkle_pi.support.supervisor import IDLE
from farkle_pi.view.screens import Aiming, Listing, Screen
from farkle_pi.view.view import View

# Without a regular redraw, a panel that came loose would not be missed until the next move.
REDRAW_EVERY = 5.0  # seconds
REACH = 0.6  # die widths from the middle of a die to the edge of its picture


class DisplayWorker:
    """Keeps one display up to date. A slow display skips views, and never holds up play."""

    def __init__(
        self, view: View, camera: CameraWorker, painter: Painter, pictures: PictureCache
    ) -> None:
        self._pictures = pictures
        self._painter = painter
        self._view = view
        self._camera = camera
        self._drawn_at = 0.0
        self._changed = threading.Event()
        self._changed.set()
        self.first_try_done = threading.Event()

    def post(self, view: View) -> None:
        """Give it the view to draw next. The game's thread calls this."""
        before = self._view
        self._view = view
        if (before.screen, before.dim, before.language) != (view.screen, view.dim, view.language):
            self._changed.set()

    def update(self, show: Show) -> None:
        """Wait a moment for a change, and draw if there is need."""
        changed = self._changed.wait(IDLE)
        self._changed.clear()
        view, frame = self._view, self._camera.frame
        if isinstance(view.screen, Aiming) and frame is not None:
            show(self._painter.viewfinder(frame, language(view.language)), False)
        elif changed or time.monotonic() - self._drawn_at > REDRAW_EVERY:
            self._drawn_at = 0  # If showing fails, the next try then draws at once.
            players = [seat.name for seat in view.board.seats]
            show(
                self._painter.draw(
                    view.screen, players, language(view.language), self._top(view.screen)
                ),
                view.dim,
            )
            self._drawn_at = time.monotonic()
        self.first_try_done.set()

    def _top(self, screen: Screen) -> Image.Image | None:
        """The picture of the die that a question asks about, if any."""
        die = screen.about if isinstance(screen, Listing) else None
        cached = self._pictures.get(die.picture) if die else None
        if not die or not cached:
            return None
        reach = REACH * die.size
        with Image.open(BytesIO(cached.jpeg)) as picture:
            return picture.crop((die.x - reach, die.y - reach, die.x + reach, die.y + reach))
