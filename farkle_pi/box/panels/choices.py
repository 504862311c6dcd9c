"""The panels and boards that can be chosen by name, from the installer or from a phone."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from farkle_pi.settings.boards import BOARDS, settings_from
from farkle_pi.settings.settings import Settings
from farkle_pi.store.settings_store import SETTINGS_FILE, SettingsStore
from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.text import read_toml, unknown
from farkle_pi.support.words import _

_SET_BY_BOARDS = {key for board in BOARDS.values() for key in board.settings}


class PanelChoice(NamedTuple):
    """What a choice is called, and the settings that make it."""

    label: str
    keys: Mapping[str, object]


def _loose(label: str, panel: str, **keys: object) -> PanelChoice:
    return PanelChoice(label, {"board": "none", "panel": panel, **keys})


PANELS = {
    "ssd1309": _loose("SSD1309 OLED, I2C", "ssd1309", panel_bus="i2c"),
    "ssd1306": _loose("SSD1306 OLED, I2C", "ssd1306", panel_bus="i2c"),
    "sh1106": _loose("SH1106 OLED, I2C", "sh1106", panel_bus="i2c"),
    "ssd1309-spi": _loose("SSD1309 OLED, SPI", "ssd1309", panel_bus="spi"),
    "ssd1306-spi": _loose("SSD1306 OLED, SPI", "ssd1306", panel_bus="spi"),
    "sh1106-spi": _loose("SH1106 OLED, SPI", "sh1106", panel_bus="spi"),
    "st7789": _loose("ST7789, 240 x 240", "st7789", panel_width=240),
    "st7789-320": _loose("ST7789, 320 x 240", "st7789", panel_width=320),
    "ili9341": _loose("ILI9341, 320 x 240", "ili9341"),
    "display-hat-mini": PanelChoice("Pimoroni Display HAT Mini", {"board": "display-hat-mini"}),
    "pirate-audio": PanelChoice("Pimoroni Pirate Audio", {"board": "pirate-audio"}),
    "waveshare-1.3": PanelChoice('Waveshare 1.3" LCD HAT', {"board": "waveshare-1.3"}),
    "no-panel": _loose(_("No panel"), "none"),
}


def panel_in_use(settings: Settings) -> str:
    """The name of the choice that these settings amount to."""
    return next(
        name
        for name, choice in PANELS.items()
        if all(getattr(settings, key) == value for key, value in choice.keys.items())
    )


def choose_panel(name: str, store: SettingsStore, folder: Path) -> None:
    """Save the choice, for the next start. "none" stands for any panel that is not on a board.

    Raises:
        InvalidInputError: There is no such panel, or it needs a pin that the settings have used.
        StorageError: The choice could not be saved.
    """
    before = store.current
    if name == "none":
        name = panel_in_use(before if before.board == "none" else Settings())
    if name not in PANELS:
        raise InvalidInputError(unknown("panel", name, PANELS))
    if name == panel_in_use(before):
        return
    path = folder / SETTINGS_FILE
    written = read_toml(path) if path.exists() else {}
    keys = PANELS[name].keys
    usual = settings_from(keys)
    # A key in the file overrules the board's, so those that were for the old wiring are reset.
    outdated = _SET_BY_BOARDS if usual.board != before.board else {"panel_rotation"}
    values = {key: getattr(usual, key) for key in written if key in outdated} | dict(keys)
    settings_from(written | values)
    store.change(**values)
