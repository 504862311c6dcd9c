"""The computer that the doctor checks, and its devices."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from farkle_pi.devices.cameras import Capture, open_camera

MODEL_FILE = Path("/proc/device-tree/model")
NOT_A_PI = "This is not a Raspberry Pi"


def pi_model() -> str | None:
    """The board's name, such as "Raspberry Pi 5 Model B Rev 1.0", or None if it is no Pi."""
    try:
        model = MODEL_FILE.read_text(errors="replace").strip("\0\n")
    except OSError:  # Most computers have no such file.
        return None
    return model if "Raspberry Pi" in model else None


@dataclass(frozen=True)
class Machine:
    """What the doctor reaches the devices through. Tests fill it with simulated ones."""

    pi_model: str | None = field(default_factory=pi_model)
    ask: Callable[[str], None] | None = None  # Shows a request. None if nobody is there.
    camera: Callable[[str | int], AbstractContextManager[Capture]] = open_camera
    pins: Any = None  # A gpiozero pin factory, or None for the Pi's own.
    bus: Any = None  # The panel's bus, or None for the Pi's own.
