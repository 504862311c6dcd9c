"""The panel's pixels as text, for a terminal."""

from PIL import Image

_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}
_EMPTY_BRAILLE = 0x2800
_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))  # by bit


def as_blocks(image: Image.Image) -> list[str]:
    """The picture as lines of block characters, two pixels to a character."""

    def cell(x: int, y: int) -> str:
        return _BLOCKS[bool(image.getpixel((x, y))), bool(image.getpixel((x, y + 1)))]

    return ["".join(cell(x, y) for x in range(image.width)) for y in range(0, image.height, 2)]


def as_braille(image: Image.Image) -> list[str]:
    """The picture as lines of Braille, eight pixels to a character, for a small window."""

    def cell(x: int, y: int) -> str:
        dots = enumerate(_BRAILLE_DOTS)
        bits = sum(1 << bit for bit, (dx, dy) in dots if image.getpixel((x + dx, y + dy)))
        return chr(_EMPTY_BRAILLE + bits)

    return [
        "".join(cell(x, y) for x in range(0, image.width, 2)) for y in range(0, image.height, 4)
    ]
