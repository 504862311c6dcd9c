"""What a box is made of."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from farkle_pi.box import machine
from farkle_pi.camera.calibration import CalibrationFile
from farkle_pi.camera.cameras import Capture
from farkle_pi.camera.sources import Source
from farkle_pi.camera.switch import CameraSwitch
from farkle_pi.settings.settings import Settings


class SimulatedTray(Protocol):
    """The demo's tray, in which the page can throw dice."""

    def dice(self) -> list[tuple[int, float, float]]:
        """Each die's face, and its place as shares of the frame's width and height."""

    def pick_up(self, x: float, y: float) -> None:
        """Take out the die that lies nearest to this place."""

    @property
    def is_throwing(self) -> bool:
        """Whether a throw has been asked for, and has yet to be read."""

    def throw(self) -> None:
        """Take out the chosen keep, and throw the other dice."""


@dataclass(frozen=True)
class Hardware:
    """The parts that the demo and the tests replace with simulated ones."""

    camera: Callable[[bool], AbstractContextManager[Capture]]  # It is told whether to lock focus.
    pins: Any = None  # A gpiozero pin factory, or None for the Pi's own.
    bus: Any = None  # The panel's I2C or SPI bus, or None for the Pi's own.
    clock: Callable[[], float] = time.monotonic
    tray: SimulatedTray | None = None
    switch: CameraSwitch | None = None  # What `camera` opens, if the owner can change that.
    panel_pins: Any = None  # What stands in for RPi.GPIO under an SPI panel, if anything.
    has_gpio: bool = True
    has_panel: bool = True
    can_shut_down: bool = True
    offers_the_voice: bool = False  # A new box speaks once unasked. A laptop does not.

    @classmethod
    def of_this_machine(cls, source: Source, settings: Settings, folder: Path) -> "Hardware":
        """The real devices. A laptop is not at fault for lacking a box's parts."""
        switch = CameraSwitch(source, bool(machine.pi_model()), CalibrationFile(folder))
        return cls(
            switch.open,
            switch=switch,
            has_gpio=machine.expects_gpio(),
            has_panel=machine.expects_a_panel(settings),
            can_shut_down=machine.is_a_box(),
            offers_the_voice=machine.is_a_box(),
        )
