"""The machine that is examined."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from farkle_pi.devices.cameras import Capture, open_camera

MODEL = Path("/proc/device-tree/model")
NOT_A_PI = "This is not a Raspberry Pi"


def pi_model() -> str | None:
    try:
        model = MODEL.read_text(errors="replace").strip("\0\n")
    except OSError:
        return None
    return model if "Raspberry Pi" in model else None


@dataclass(frozen=True)
class Bench:
    pi: str | None = field(default_factory=pi_model)
    ask: Callable[[str], None] | None = None  # shows a request, if somebody is there to read it
    camera: Callable[[str | int], AbstractContextManager[Capture]] = open_camera
    pins: Any = None  # a gpiozero pin factory, or the Pi's own
    bus: Any = None  # an I2C bus, or the Pi's own
