"""An I2C bus with no panel on it, which works out what a panel would show."""

from collections.abc import Callable, Sequence

from PIL import Image

PIXELS = 0x40  # the control byte before pixel data
WIDTH, HEIGHT = 128, 64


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
