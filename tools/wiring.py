"""`python -m tools.wiring` writes the pin table and the wiring picture from the settings."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from farkle_pi.settings.settings import Settings

HARDWARE = Path(__file__).parents[1] / "hardware"
PAGE = HARDWARE / "wiring.md"
PICTURE = HARDWARE / "pictures/wiring.svg"

# fmt: off
HEADER_PIN = {  # by BCM number
    0: 27, 1: 28, 2: 3, 3: 5, 4: 7, 5: 29, 6: 31, 7: 26, 8: 24, 9: 21, 10: 19, 11: 23, 12: 32,
    13: 33, 14: 8, 15: 10, 16: 36, 17: 11, 18: 12, 19: 35, 20: 38, 21: 40, 22: 15, 23: 16, 24: 18,
    25: 22, 26: 37, 27: 13,
}
# fmt: on
I2C_PINS = {1: (2, 3)}  # data and clock, by bus
SPI_PINS = {0: (10, 11, (8, 7))}  # data, clock and chip selects, by bus

# The parts that are wired
I2C = "I2C panel"
SPI = "SPI panel"
BUZZER = "Buzzer"
BUTTONS = "All four buttons"

RED = "#d33c32"
INK = "#1c2733"
GREY = "#66727f"

# In pixels: the header's two columns, where the leads end on each side, and the pitch of its rows
ODD_X = 424
EVEN_X = 456
LEFT_X = 290
RIGHT_X = 590
ROW = 34
SHAPES = {
    "ROLL": '<circle r="11"/>',
    "BANK": '<rect x="-10" y="-10" width="20" height="20" rx="3"/>',
    "NEXT": '<path d="M-9-11L12 0L-9 11Z"/>',
    "UNDO": '<rect x="-12" y="-6" width="24" height="12" rx="6"/>',
}


class Wire(NamedTuple):
    """One lead, from an `end` on a part to a numbered `pin` of the Pi's header."""

    part: str
    end: str
    signal: str
    pin: int
    colour: str


def _gpio(part: str, end: str, bcm: int, colour: str) -> Wire:
    return Wire(part, end, f"BCM {bcm}", HEADER_PIN[bcm], colour)


def wires(settings: Settings) -> list[Wire]:
    """Every lead of a box that is wired by hand, for both kinds of panel."""
    assert settings.reset_pin != "none" and settings.backlight_pin != "none"
    sda, scl = I2C_PINS[settings.i2c_port]
    data, clock, selects = SPI_PINS[settings.spi_port]
    return [
        Wire(I2C, "VCC", "3.3 V", 1, RED),
        _gpio(I2C, "SDA", sda, "#2f74d0"),
        _gpio(I2C, "SCL", scl, "#d99a00"),
        Wire(I2C, "GND", "ground", 9, INK),
        _gpio(SPI, "BL, if colour", settings.backlight_pin, GREY),
        Wire(SPI, "VCC", "3.3 V", 17, RED),
        _gpio(SPI, "DC", settings.dc_pin, "#8a4fc7"),
        _gpio(SPI, "DIN or SDA", data, "#2f74d0"),
        _gpio(SPI, "RES", settings.reset_pin, "#e2731f"),
        _gpio(SPI, "CLK or SCL", clock, "#d99a00"),
        _gpio(SPI, "CS", selects[settings.spi_device], "#2e9a5a"),
        Wire(SPI, "GND", "ground", 25, INK),
        _gpio("ROLL", "one leg", settings.roll_pin, "#2e9a5a"),
        _gpio("BANK", "one leg", settings.bank_pin, "#d99a00"),
        _gpio("NEXT", "one leg", settings.next_pin, "#2f74d0"),
        _gpio("UNDO", "one leg", settings.undo_pin, "#e2574b"),
        Wire(BUTTONS, "the other leg", "ground", 39, INK),
        _gpio(BUZZER, "+", settings.buzzer_pin, "#8a4fc7"),
        Wire(BUZZER, "-", "ground", 34, INK),
    ]


def table(settings: Settings) -> str:
    """The pin table, in Markdown."""
    rows = [f"| {w.part} | {w.end} | {w.signal} | {w.pin} |" for w in wires(settings)]
    head = ["| Part | Its pin | The Pi's signal | Header pin |", "|---|---|---|---|"]
    return "\n".join([*head, *rows, "| Lamp | USB plug | 5 V from a USB socket | none |"])


def _place(pin: int) -> tuple[int, int]:
    return ODD_X if pin % 2 else EVEN_X, 84 + (pin - 1) // 2 * ROW


def _on_left(wire: Wire) -> bool:
    return wire.part not in (SPI, BUZZER)


def _level(wire: Wire) -> int:
    """The height at which a wire runs. One from the far column passes between two rows."""
    _, y = _place(wire.pin)
    is_in_left_column = wire.pin % 2 == 1
    return y if _on_left(wire) == is_in_left_column else y - ROW // 2


def _text(x: int, y: int, words: str, anchor: str = "middle", style: str = "") -> str:
    return f'<text x="{x}" y="{y + 4}" text-anchor="{anchor}" {style}>{words}</text>'


def _title(x: int, y: int, title: str, *notes: str, fill: str = INK) -> str:
    y -= 9 * len(notes)
    lines = [_text(x, y + 19 * n, note, style=f'fill="{fill}"') for n, note in enumerate(notes, 1)]
    bold = f'font-size="16" font-weight="bold" fill="{fill}"'
    return "\n".join([_text(x, y, title, style=bold), *lines])


def _box(x: int, y: int, width: int, height: int, fill: str = "#eef2f6") -> str:
    size = f'width="{width}" height="{height}"'
    return f'<rect x="{x}" y="{y}" {size} rx="8" fill="{fill}" stroke="{GREY}"/>'


def _line(path: str, colour: str, width: int = 3) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def _lead(wire: Wire) -> str:
    x, y = _place(wire.pin)
    level = _level(wire)
    end, step = (LEFT_X, -16) if _on_left(wire) else (RIGHT_X, 16)
    label = _text(end - step * 3 // 4, level - 9, wire.signal, "start" if step < 0 else "end")
    return _line(f"M{x} {y}L{x + step} {level}H{end}", wire.colour) + label


def _module(own: list[Wire], *notes: str) -> Iterator[str]:
    top = min(map(_level, own)) - 22
    bottom = max(map(_level, own)) + 22
    left = _on_left(own[0])
    yield _box(LEFT_X - 270 if left else RIGHT_X, top, 270, bottom - top)
    yield _title(LEFT_X - 160 if left else RIGHT_X + 180, (top + bottom) // 2, own[0].part, *notes)
    for wire in own:
        x, anchor = (LEFT_X - 8, "end") if left else (RIGHT_X + 8, "start")
        yield _text(x, _level(wire), wire.end, anchor, 'font-weight="bold"')


def _buttons(buttons: list[Wire], ground: Wire) -> Iterator[str]:
    yield _line(f"M{LEFT_X} {_level(ground)}H100V{min(map(_level, buttons))}", INK)
    for wire in buttons:
        y = _level(wire)
        yield _line(f"M99 {y}H160", INK) + _box(160, y - 14, LEFT_X - 160, 28)
        yield f'<g transform="translate(186 {y})" fill="{wire.colour}">{SHAPES[wire.part]}</g>'
        yield _title(240, y + 1, wire.part)


def _header(used: list[Wire]) -> Iterator[str]:
    colours = {wire.pin: wire.colour for wire in used}
    for pin in range(1, 41):
        x, y = _place(pin)
        yield f'<circle cx="{x}" cy="{y}" r="12" fill="{colours.get(pin, "#d5dbe1")}"/>'
        style = 'fill="white" font-weight="bold"' if pin in colours else f'fill="{GREY}"'
        yield _text(x, y, str(pin), style=style)


def _plugs() -> Iterator[str]:
    yield _line(f"M500 40H{RIGHT_X}", "#b9c2cc", 16) + _box(RIGHT_X, 12, 270, 56)
    yield _title(RIGHT_X + 135, 39, "Camera", "ribbon to the camera connector")
    yield _line(f"M{LEFT_X} 800H400", RED, 5) + _box(20, 772, 270, 56, "#fff3b8")
    yield _title(155, 799, "Lamp", "5 V from USB, always on")
    yield _line(f"M480 800H{RIGHT_X}", GREY, 5) + _box(RIGHT_X, 772, 270, 56)
    yield _title(RIGHT_X + 135, 799, "Speaker", "optional")
    for x in (388, 446):
        yield _box(x, 784, 46, 32, "white") + _text(x + 23, 800, "USB")


def picture(settings: Settings) -> str:
    """The wiring picture, as SVG."""
    used = wires(settings)

    def of(*parts: str) -> list[Wire]:
        return [wire for wire in used if wire.part in parts]

    drawn = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 880 840" width="880" height="840" '
        f'font-family="Helvetica, Arial, sans-serif" font-size="12" fill="{INK}">',
        '<rect width="880" height="840" fill="white"/>',
        *_module(of(I2C), "four pins", f"address 0x{settings.i2c_address:02X}"),
        *_module(of(SPI), "OLED or colour", "instead of the I2C panel"),
        *_module(of(BUZZER), "passive piezo"),
        *_buttons(of(*SHAPES), *of(BUTTONS)),
        _box(380, 12, 120, 816, "#dcefe2"),
        _title(440, 39, "The Pi", "card end"),
        *_plugs(),
        *map(_lead, used),
        *_header(used),
        "</svg>\n",
    ]
    return "\n".join(drawn)


def write() -> None:
    """Write the picture and the table for the default settings."""
    PICTURE.write_text(picture(Settings()), "utf-8")
    page = PAGE.read_text("utf-8")
    PAGE.write_text(
        re.sub(r"\| Part \|.*\n(\|.*\n)*", table(Settings()) + "\n", page, count=1), "utf-8"
    )


if __name__ == "__main__":
    write()
