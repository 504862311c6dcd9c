"""Boards that bring their own panel and buttons, and which pins a box's settings use."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from farkle_pi.settings.settings import BoardName, Settings
from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.schema import checked

_CHIP_SELECTS = {0: 8, 1: 7}  # the pins of SPI bus 0, by `spi_device`


@dataclass(frozen=True)
class Board:
    """A board that plugs on to the Pi's header.

    Args:
        settings: The values that it gives to keys that the settings file leaves out.
        other_pins: Pins that it uses for parts that the box has no use for.
        markings: What is printed beside each button, by the name that the box has for it.
    """

    settings: Mapping[str, object] = field(default_factory=dict)
    other_pins: Mapping[int, str] = field(default_factory=dict)
    markings: Mapping[str, str] = field(default_factory=dict)


_PIMORONI = {
    "panel": "st7789",
    "spi_device": 1,
    "dc_pin": 9,
    "reset_pin": "none",
    "backlight_pin": 13,
    "roll_pin": 5,
    "bank_pin": 6,
    "next_pin": 16,
    "undo_pin": 24,
}
_PIMORONI_MARKINGS = {"ROLL": "A", "BANK": "B", "NEXT": "X", "UNDO": "Y"}
BOARDS: dict[BoardName, Board] = {
    "none": Board(),
    "display-hat-mini": Board(
        {**_PIMORONI, "panel_width": 320, "panel_rotation": 180},
        dict.fromkeys((17, 22, 27), "the Display HAT Mini's LED"),
        _PIMORONI_MARKINGS,
    ),
    "pirate-audio": Board(
        {**_PIMORONI, "panel_rotation": 270},
        dict.fromkeys((18, 19, 21, 25), "the Pirate Audio's sound"),
        _PIMORONI_MARKINGS,
    ),
    "waveshare-1.3": Board(
        {
            "panel": "st7789",
            "dc_pin": 25,
            "reset_pin": 27,
            "backlight_pin": 24,
            "roll_pin": 21,
            "bank_pin": 20,
            "next_pin": 19,
            "undo_pin": 16,
        },
        markings={"ROLL": "KEY1", "BANK": "KEY2", "NEXT": "the stick, down", "UNDO": "KEY3"},
    ),
}


def settings_from(values: Mapping[str, object]) -> Settings:
    """The settings that a file's keys give, with its `board` filling in those that it leaves out.

    Raises:
        InvalidInputError: A key or a value is wrong, or a pin is used twice.
    """
    given = checked(Settings, values)
    settings = Settings(**{**BOARDS[given.get("board", "none")].settings, **given})
    uses: dict[int, str] = {}
    for pin, use in pin_uses(settings):
        if pin in uses:
            hint = "" if settings.board == "none" else f', with board = "{settings.board}"'
            raise InvalidInputError(f"{uses[pin]} and {use} are both pin {pin}{hint}")
        uses[pin] = use
    width, height = settings.panel_size
    if settings.has_panel and settings.panel_rotation in (90, 270) and width != height:
        raise InvalidInputError("panel_rotation must be 0 or 180, since the panel is not square")
    return settings


def pin_uses(settings: Settings) -> Iterator[tuple[int, str]]:
    """Each BCM pin that the box uses, with the key or the part that uses it."""
    keys = ["roll_pin", "bank_pin", "next_pin", "undo_pin", "buzzer_pin"]
    if settings.bus == "spi":
        keys += ["dc_pin", "reset_pin"]
    if settings.has_colour_panel:
        keys.append("backlight_pin")
    for key in keys:
        pin = getattr(settings, key)
        if pin != "none":
            yield pin, key
    if settings.bus == "i2c" and settings.i2c_port == 1:
        yield 2, "the panel's I2C data"
        yield 3, "the panel's I2C clock"
    if settings.bus == "spi" and settings.spi_port == 0:
        yield 10, "the panel's SPI data"
        yield 11, "the panel's SPI clock"
        if settings.spi_device in _CHIP_SELECTS:
            yield _CHIP_SELECTS[settings.spi_device], "the panel's chip select"
    yield from BOARDS[settings.board].other_pins.items()
