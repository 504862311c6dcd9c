"""The panel's pixels as text, for a terminal."""

from PIL import Image

_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def as_blocks(image: Image.Image) -> list[str]:
    """Two pixels to a character."""
    return [
        "".join(
            " ▀▄█"[bool(image.getpixel((x, y))) + 2 * bool(image.getpixel((x, y + 1)))]
            for x in range(image.width)
        )
        for y in range(0, image.height, 2)
    ]


def as_braille(image: Image.Image) -> list[str]:
    """Eight pixels to a character, for a small window."""

    def cell(x: int, y: int) -> str:
        lit = (bool(image.getpixel((x + dx, y + dy))) for dx, dy in _BRAILLE_DOTS)
        return chr(0x2800 + sum(dot << bit for bit, dot in enumerate(lit)))

    return [
        "".join(cell(x, y) for x in range(0, image.width, 2)) for y in range(0, image.height, 4)
    ]
