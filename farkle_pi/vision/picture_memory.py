"""Tells from a picture's header how much memory its decoding takes.

`python -m benchmarks.photograph_memory` checks the figures.
"""

from PIL import Image, JpegImagePlugin

_AV1_CONFIG = b"av1C"  # The box of an AVIF that says how its samples are stored.
_AV1_DEEP, _AV1_HALVED_COLOUR = 0x40, 0x04


def bytes_a_pixel(image: Image.Image, head: bytes, shrink: int) -> float:
    """What an opened picture will take, for each of its pixels.

    Args:
        head: The start of its file.
        shrink: How many times smaller it is to be made.
    """
    has_alpha = "A" in image.mode
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        decoded = 4 / min(shrink, 8) ** 2
        if not image.info.get("progressive"):
            return decoded
        # Each scan adds to every block, so all their coefficients are held.
        samples = [across * down for _, across, down, _ in image.layer]
        return decoded + 2.1 * sum(samples) / max([1, *samples])
    if image.format == "HEIF":
        is_deep = image.info.get("bit_depth", 8) > 8
        if image.info.get("chroma") == 420 and not has_alpha:
            return 9 if is_deep else 6
        return 24 if is_deep else 16
    if image.format == "AVIF":
        flags = head.partition(_AV1_CONFIG)[2][2:3]
        if not flags or has_alpha:
            return 17
        return 9 + (0 if flags[0] & _AV1_HALVED_COLOUR else 5) + (3 if flags[0] & _AV1_DEEP else 0)
    copies = 3 if getattr(image, "is_animated", False) else 1
    if image.format == "WEBP":
        return (9 if has_alpha else 7.5) * copies
    return (1.2 if image.mode in ("1", "L", "P") else 4.5) * copies
