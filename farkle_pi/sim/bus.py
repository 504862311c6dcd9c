"""Buses with no panel on them, which work out what a panel would show."""

import struct
from collections.abc import Callable, Sequence

from PIL import Image

PIXELS = 0x40  # the control byte before pixel data
WIDTH, HEIGHT = 128, 64
SET_COLUMNS, SET_ROWS, WRITE_PIXELS = 0x2A, 0x2B, 0x2C  # the commands of a colour panel


def picture_of(memory: bytes) -> Image.Image:
    """The picture in an OLED's memory: each byte is a column of 8 pixels, lowest bit on top."""
    picture = Image.new("1", (WIDTH, HEIGHT))
    for page in range(HEIGHT // 8):
        columns = Image.frombytes("1", (8, WIDTH), memory[page * WIDTH :][:WIDTH], "raw", "1;R")
        picture.paste(columns.transpose(Image.Transpose.TRANSPOSE), (0, 8 * page))
    return picture


class PanelBus:
    """Stands in for the I2C bus under luma's OLED drivers. `shown` is given each whole picture."""

    def __init__(self, shown: Callable[[Image.Image], None]) -> None:
        self._shown = shown
        self._memory = bytearray()

    def write_i2c_block_data(self, address: int, mode: int, data: Sequence[int]) -> None:
        """Take one write, as smbus2 does."""
        if mode == PIXELS:
            self._memory += bytes(data)
        if len(self._memory) >= WIDTH * HEIGHT // 8:
            memory = bytes(self._memory)
            self._memory = bytearray()
            self._shown(picture_of(memory))

    def close(self) -> None:
        """Forget a picture that was only partly sent."""
        self._memory = bytearray()


class ColourPanelBus:
    """Stands in for the SPI bus and for RPi.GPIO under luma's colour drivers.

    Args:
        size: The panel's width and height.
        dc_pin: The pin that is low for a command, and high for its data.
    """

    LOW, HIGH, OUT = 0, 1, 0

    def __init__(self, size: tuple[int, int], dc_pin: int) -> None:
        self.picture = Image.new("RGB", size)  # what the panel shows now
        self.commands: list[int] = []
        self.levels: dict[int, int] = {}  # by pin
        self.opened: tuple[int, int] | None = None  # the bus and its chip select
        self._dc_pin = dc_pin
        self._data: dict[int, bytearray] = {}  # what followed each command, when last it was sent

    def open(self, port: int, device: int) -> None:
        """Open the bus, as spidev does."""
        self.opened = (port, device)

    def close(self) -> None:
        """Close the bus."""
        self.opened = None

    def setup(self, pin: int, mode: int) -> None:
        """Make a pin an output, as RPi.GPIO does."""
        self.levels[pin] = self.LOW

    def output(self, pin: int, level: int) -> None:
        """Drive a pin.

        Raises:
            RuntimeError: The pin was not set up, which RPi.GPIO refuses too.
        """
        if pin not in self.levels:
            raise RuntimeError("The GPIO channel has not been set up as an OUTPUT")
        self.levels[pin] = level

    def writebytes(self, data: Sequence[int]) -> None:
        """Take one write, and paint each window of pixels once it is whole."""
        if self.levels[self._dc_pin] == self.LOW:
            self.commands += data
            self._data[data[-1]] = bytearray()
            return
        self._data[self.commands[-1]] += bytes(data)
        if self.commands[-1] != WRITE_PIXELS:
            return
        left, right = struct.unpack(">HH", self._data[SET_COLUMNS])
        top, bottom = struct.unpack(">HH", self._data[SET_ROWS])
        width, height = right - left + 1, bottom - top + 1
        pixels = self._data[WRITE_PIXELS]
        if len(pixels) == 3 * width * height:
            self.picture.paste(Image.frombytes("RGB", (width, height), bytes(pixels)), (left, top))
