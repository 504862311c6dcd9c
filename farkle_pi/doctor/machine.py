"""The computer that the doctor checks, and its devices."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any

from farkle_pi.box.machine import pi_model
from farkle_pi.camera.cameras import Capture, open_camera
from farkle_pi.doctor.builder import Builder

NOT_A_PI = "This is not a Raspberry Pi"


@dataclass(frozen=True)
class Machine:
    """What the doctor reaches the devices through. Tests fill it with simulated ones."""

    pi_model: str | None = field(default_factory=pi_model)
    ask: Callable[[str], None] | None = None  # Shows a request. None if nobody is there.
    camera: Callable[[str | int], AbstractContextManager[Capture]] = open_camera
    pins: Any = None  # A gpiozero pin factory, or None for the Pi's own.
    bus: Any = None  # The panel's bus, or None for the Pi's own.
    gpio: Any = None  # What drives an SPI panel's other pins, or None for RPi.GPIO.
    builder: Builder | None = None  # Answers questions, in the bench test only.
