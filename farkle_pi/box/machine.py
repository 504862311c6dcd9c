"""Tells a box from a laptop, which is not at fault for having no buttons and no panel."""

import os
from pathlib import Path

from farkle_pi.box import systemd
from farkle_pi.settings.settings import Settings

MODEL = Path("/proc/device-tree/model")
_PANEL_KEYS_START = ("board", "panel", "i2c_", "spi_")


def pi_model() -> str | None:
    """Which Raspberry Pi this is, or None on any other machine."""
    try:
        model = MODEL.read_text(errors="replace").strip("\0\n")
    except OSError:
        return None
    return model if "Raspberry Pi" in model else None


def is_a_box() -> bool:
    """Whether this is a Pi, or another machine that the installer has made into a box."""
    return bool(pi_model()) or systemd.is_the_service()


def expects_gpio() -> bool:
    """Whether buttons and a buzzer should be there. gpiozero can be told to use remote pins."""
    return is_a_box() or "GPIOZERO_PIN_FACTORY" in os.environ


def expects_a_panel(settings: Settings) -> bool:
    """Whether a panel should be there: on a box, or where the settings describe one."""
    usual = Settings()
    panel_keys = [key for key in usual.__struct_fields__ if key.startswith(_PANEL_KEYS_START)]
    return is_a_box() or any(getattr(settings, key) != getattr(usual, key) for key in panel_keys)
