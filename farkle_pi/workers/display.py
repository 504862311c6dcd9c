"""Draws the latest view on a panel, or on a terminal."""

import threading
import time
from collections.abc import Callable

from PIL import Image

from farkle_pi.devices.supervisor import IDLE
from farkle_pi.output.panel import draw
from farkle_pi.output.viewfinder import viewfinder
from farkle_pi.view.screens import Aiming
from farkle_pi.view.view import View
from farkle_pi.workers.camera import CameraWorker

REDRAW_EVERY = 5.0  # or a panel that drops off the bus would not be missed until the next move
Show = Callable[[Image.Image, bool], None]


class DisplayWorker:
    def __init__(self, view: View, lookout: CameraWorker) -> None:
        self._view, self._lookout = view, lookout
        self._changed, self._drawn_at = threading.Event(), 0.0
        self._changed.set()
        self.tried = threading.Event()

    def post(self, view: View) -> None:
        before, self._view = self._view, view
        if (before.screen, before.dim) != (view.screen, view.dim):
            self._changed.set()

    def paint(self, show: Show) -> None:
        changed = self._changed.wait(IDLE)
        self._changed.clear()
        view, frame = self._view, self._lookout.frame
        if isinstance(view.screen, Aiming) and frame is not None:
            show(viewfinder(frame), False)
        elif changed or time.monotonic() - self._drawn_at > REDRAW_EVERY:
            self._drawn_at = 0  # so that after a failure it is drawn at once
            show(draw(view.screen), view.dim)
            self._drawn_at = time.monotonic()
        self.tried.set()
