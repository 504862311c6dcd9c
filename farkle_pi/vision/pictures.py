"""Opens pictures as frames, which are arrays of BGR bytes, and finds the pictures in a folder."""

import logging
import mimetypes
import warnings
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import cv2
import numpy as np
from natsort import natsorted, ns
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from farkle_pi.support.errors import PictureError
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.suffixes import PICTURE_SUFFIXES, UNREAD_PICTURE_SUFFIXES

PictureSource: TypeAlias = str | PathLike[str] | bytes | bytearray | memoryview | Image.Image

MOST_PIXELS = 120_000_000
PIXELS_READ = 6_000_000  # A larger picture is halved until it fits, to spare the memory.
ROWS_AT_A_TIME = 128  # of the smaller picture
FORMATS = ("JPEG", "PNG", "BMP", "WEBP", "AVIF", "HEIF")
FORMAT_NAMES = "JPEG, PNG, BMP, WebP, AVIF or HEIC"
BACKDROP = (110, 110, 110)  # What shows through a transparent part.

log = logging.getLogger(__name__)


class NoPictureError(PictureError):
    """The file is not in any picture format that can be read."""


def files_in(folder: Path, suffixes: set[str] = PICTURE_SUFFIXES) -> list[Path]:
    """A folder's pictures in name order, 2 before 10. One that cannot be read is logged.

    Raises:
        PictureError: The folder cannot be listed, or has no pictures.
    """
    try:
        visible = [path for path in folder.iterdir() if not path.name.startswith(".")]
    except OSError as error:
        raise PictureError(f"{folder}: {error.strerror}") from error
    found = []
    for path in natsorted(visible, alg=ns.PATH | ns.IGNORECASE):
        if path.suffix.lower() in suffixes:
            found.append(path)
        elif _is_another_kind_of_picture(path):
            log.warning("%r is skipped, since it is not a %s picture", str(path), FORMAT_NAMES)
    if not found:
        raise PictureError(f"{folder}: there are no pictures in this folder")
    return found


def _is_another_kind_of_picture(path: Path) -> bool:
    media_type = mimetypes.guess_type(f"file{path.suffix.lower()}")[0] or ""
    return media_type.startswith("image/") or path.suffix.lower() in UNREAD_PICTURE_SUFFIXES


def name_of(source: object) -> str:
    """What to call a picture in an error message."""
    return str(source) if isinstance(source, str | PathLike) else "The picture"


def open_shrunk(
    source: PictureSource, name: str = "", most_pixels: int = PIXELS_READ
) -> tuple[Array, int]:
    """The picture as an upright frame, and how many times smaller it has been made.

    Args:
        source: A file's path, a file's bytes or a Pillow image, which is left as it was.
        name: What to call it in an error message.

    Raises:
        PictureError: It is missing, too large, damaged or cut short, or is no picture.
    """
    name = name or name_of(source)
    _register_formats()
    try:
        with warnings.catch_warnings(action="ignore"):
            if isinstance(source, Image.Image):
                shrink = _shrink_for(source, most_pixels)
                return _as_frame(source, shrink), shrink
            with Image.open(_as_file(source), formats=FORMATS) as image:
                return _decoded(image, most_pixels)
    except Image.DecompressionBombError as error:
        raise PictureError(f"{name}: more than {MOST_PIXELS // 10**6} megapixels") from error
    except UnidentifiedImageError as error:
        raise NoPictureError(f"{name}: not a {FORMAT_NAMES} picture") from error
    except PictureError:
        raise
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or f"damaged or cut short ({str(error).strip()})"
        raise PictureError(f"{name}: {cause}") from error


def open_picture(source: PictureSource, name: str = "") -> Array:
    """The picture as an upright frame, at its full size. It raises as `open_shrunk` does."""
    return open_shrunk(source, name, MOST_PIXELS)[0]


def to_jpeg(picture: Array, quality: int = 88) -> bytes:
    """A frame as the bytes of a JPEG file."""
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _register_formats() -> None:
    # These are slow to import, and play with a live camera never needs them.
    import pillow_heif

    Image.init()
    if "AVIF" not in Image.OPEN:  # Only a Pillow before 11.2, as on a Pi, needs the plugin.
        import pillow_avif  # noqa: F401
    pillow_heif.register_heif_opener()
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS or 0, MOST_PIXELS)


def _as_file(source: object) -> Path | BytesIO:
    if isinstance(source, bytes | bytearray | memoryview):
        return BytesIO(source)
    if isinstance(source, str | PathLike):
        return Path(source)
    kinds = "a path, a file's bytes, a Pillow image or an OpenCV frame"
    raise PictureError(f"A picture is {kinds}, and not {type(source).__name__}")


def _shrink_for(image: Image.Image, most_pixels: int) -> int:
    pixels = image.width * image.height
    if pixels > MOST_PIXELS:
        raise Image.DecompressionBombError
    if not pixels:
        raise PictureError("The picture is empty")
    shrink = 1
    while pixels > most_pixels * shrink**2:
        shrink *= 2
    return shrink


def _decoded(image: Image.Image, most_pixels: int) -> tuple[Array, int]:
    shrink, width = _shrink_for(image, most_pixels), image.width
    # A JPEG can shrink as it is decoded, and then never takes its full size in memory.
    image.draft(None, (max(1, width // shrink), max(1, image.height // shrink)))
    shrink_left = max(1, round(shrink * image.width / width))
    return _as_frame(image, shrink_left), shrink


def _as_frame(image: Image.Image, shrink: int) -> Array:
    """Convert and shrink it in strips, since a second copy of a large picture would not fit."""
    small = Image.new("RGB", (-(-image.width // shrink), -(-image.height // shrink)))
    rows = ROWS_AT_A_TIME * shrink
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        small.paste(_as_rgb(strip).reduce(shrink), (0, top // shrink))
    orientation = ExifTags.Base.Orientation
    small.getexif()[orientation] = image.getexif().get(orientation, 1)
    upright = ImageOps.exif_transpose(small) or small
    return cv2.cvtColor(np.asarray(upright), cv2.COLOR_RGB2BGR)


def _as_rgb(image: Image.Image) -> Image.Image:
    """The picture in 8-bit colour, as it looks: what is transparent is not there."""
    if image.mode.startswith("I"):  # This is 16-bit grey, which `convert` would clip to white.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    elif "A" in image.mode or "transparency" in image.info:
        foreground = image.convert("RGBA")
        image = Image.new("RGB", image.size, BACKDROP)
        image.paste(foreground, mask=foreground)
    return image.convert("RGB")
