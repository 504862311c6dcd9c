"""Opens pictures as frames, which are arrays of BGR bytes, and finds the pictures in a folder."""

import logging
import mimetypes
import warnings
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from io import SEEK_END, BytesIO
from math import inf
from os import PathLike
from pathlib import Path
from typing import BinaryIO, TypeAlias

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from farkle_pi.support.errors import PictureError
from farkle_pi.support.words import _
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.picture_memory import bytes_a_pixel
from farkle_pi.vision.picture_order import in_order
from farkle_pi.vision.suffixes import PICTURE_SUFFIXES, UNREAD_PICTURE_SUFFIXES

PictureSource: TypeAlias = str | PathLike[str] | bytes | bytearray | memoryview | Image.Image
Box: TypeAlias = tuple[int, int, int, int]  # left, top, right, bottom

MOST_PIXELS = 120_000_000
PIXELS_READ = 6_000_000  # A larger picture is halved until it fits, to spare the memory.
LONGEST_SIDE = 65_535
MOST_BYTES = 170_000_000  # for a file and its decoding. The program then stays under 300 MB.
MOST_BYTES_IN_PLAY = 115_000_000
PIXELS_OF_A_FRAME = 9_000_000  # It allows 4K.
PIXELS_AT_A_TIME = 250_000
HEAD = 65_536  # bytes of a file, in which its header is looked for
FORMATS = ("JPEG", "PNG", "BMP", "WEBP", "AVIF", "HEIF")
FORMAT_NAMES = "JPEG, PNG, BMP, WebP, AVIF or HEIC"
BACKDROP = (110, 110, 110)  # What shows through a transparent part.

_DAMAGED = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, cv2.error)
# For each EXIF orientation: whether rows and columns swap, and then the steps down and across.
_UPRIGHT = {
    2: (False, 1, -1),
    3: (False, -1, -1),
    4: (False, -1, 1),
    5: (True, 1, 1),
    6: (True, 1, -1),
    7: (True, -1, -1),
    8: (True, -1, 1),
}

log = logging.getLogger(__name__)


class NoPictureError(PictureError):
    """The file is not in any picture format that can be read."""


def files_in(folder: Path, suffixes: set[str] = PICTURE_SUFFIXES) -> list[Path]:
    """A folder's pictures, in the order of taking. One that cannot be read is logged.

    Raises:
        PictureError: The folder cannot be listed, or has no pictures.
    """
    try:
        visible = [path for path in folder.iterdir() if not path.name.startswith(".")]
    except OSError as error:
        raise PictureError(f"{folder}: {error.strerror}") from error
    found = []
    for path in sorted(visible):
        if path.suffix.lower() in suffixes:
            found.append(path)
        elif _is_another_kind_of_picture(path):
            log.warning("%r is skipped, since it is not a %s picture", str(path), FORMAT_NAMES)
    if not found:
        raise PictureError(f"{folder}: there are no pictures in this folder")
    return in_order(found, _taken_at)


def _taken_at(path: Path) -> datetime | None:
    if path.suffix.lower() not in PICTURE_SUFFIXES or not path.is_file():
        return None
    _register_formats()
    exif, tags = Image.Exif(), ExifTags.Base
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            exif.load(image.info.get("exif") or b"")  # `getexif` would decode a whole PNG.
            told = {**exif, **exif.get_ifd(ExifTags.IFD.Exif)}
        time = told.get(tags.DateTimeOriginal) or told.get(tags.DateTime)
        if not time:
            return None
        fraction = str(told.get(tags.SubsecTimeOriginal, "")).strip(" \0") or "0"
        zone = str(told.get(tags.OffsetTimeOriginal, "")).strip(" :\0")
        return datetime.fromisoformat(f"{str(time)[:19].replace(':', '-', 2)}.{fraction}{zone}")
    except (*_DAMAGED, Image.DecompressionBombError):
        log.debug("%s does not say when it was taken", path, exc_info=True)
        return None


def _is_another_kind_of_picture(path: Path) -> bool:
    media_type = mimetypes.guess_type(f"file{path.suffix.lower()}")[0] or ""
    return media_type.startswith("image/") or path.suffix.lower() in UNREAD_PICTURE_SUFFIXES


def name_of(source: object) -> str:
    """What to call a picture in an error message."""
    return str(source) if isinstance(source, str | PathLike) else "The picture"


def open_shrunk(
    source: PictureSource,
    name: str = "",
    most_pixels: int = PIXELS_READ,
    most_bytes: float = MOST_BYTES,
) -> tuple[Array, int]:
    """The picture as an upright frame, and how many times smaller it has been made.

    Args:
        source: A file's path, a file's bytes or a Pillow image, which is left as it was.
        name: What to call it in an error message.
        most_bytes: A file that would take more memory than this is refused, from its header.

    Raises:
        PictureError: It is missing, too large, damaged or cut short, or is no picture.
    """
    name = name or name_of(source)
    _register_formats()
    try:
        with warnings.catch_warnings(action="ignore"):
            if isinstance(source, Image.Image):
                shrink = _shrink_for(source, most_pixels)
                frame = _shrunk(source.size, source.crop, shrink)
                return _upright(frame, _orientation(source)), shrink
            with _as_file(source) as file:
                frame, orientation, shrink = _decoded(file, name, most_pixels, most_bytes)
            return _upright(frame, orientation), shrink
    except Image.DecompressionBombError as error:
        raise PictureError(
            _("{name}: more than {most} megapixels", name=name, most=MOST_PIXELS // 10**6)
        ) from error
    except UnidentifiedImageError as error:
        raise NoPictureError(
            _("{name}: not a JPEG, PNG, BMP, WebP, AVIF or HEIC picture", name=name)
        ) from error
    except PictureError:
        raise
    except _DAMAGED as error:
        if cause := getattr(error, "strerror", None):
            raise PictureError(f"{name}: {cause}") from error
        damaged = _("{name}: damaged or cut short ({cause})", name=name, cause=str(error).strip())
        raise PictureError(damaged) from error


def open_picture(source: PictureSource, name: str = "") -> Array:
    """The picture as an upright frame, at its full size. It raises as `open_shrunk` does."""
    return open_shrunk(source, name, MOST_PIXELS, inf)[0]


def open_frame(file: bytes, rough: bool = False) -> Array:
    """A picture that a camera has sent. It raises as `open_shrunk` does, but is quicker.

    Args:
        rough: Whether it may be made eight times smaller, which takes a third of the time.
    """
    how = cv2.IMREAD_REDUCED_COLOR_8 if rough else cv2.IMREAD_COLOR
    with suppress(*_DAMAGED, Image.DecompressionBombError):  # `open_shrunk` then says why.
        with Image.open(BytesIO(file), formats=["JPEG"]) as image:
            is_small = image.width * image.height <= PIXELS_OF_A_FRAME
        if is_small and b"\xff\xd9" in file[-HEAD:]:  # OpenCV would fill in one that is cut short.
            frame = cv2.imdecode(np.frombuffer(file, np.uint8), how)
            if frame is not None:
                return frame
    return open_shrunk(file, "The frame", PIXELS_OF_A_FRAME, MOST_BYTES_IN_PLAY)[0]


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


def _as_file(source: object) -> BinaryIO:
    if isinstance(source, bytes | bytearray | memoryview):
        return BytesIO(source)
    if isinstance(source, str | PathLike):
        return Path(source).open("rb")
    kinds = "a path, a file's bytes, a Pillow image or an OpenCV frame"
    raise PictureError(f"A picture is {kinds}, and not {type(source).__name__}")


def _shrink_for(image: Image.Image, most_pixels: int) -> int:
    pixels = image.width * image.height
    if pixels > MOST_PIXELS:
        raise Image.DecompressionBombError
    if max(image.size) > LONGEST_SIDE:
        raise PictureError(f"A picture's sides have {LONGEST_SIDE:,} pixels at most")
    if not pixels:
        raise PictureError("The picture is empty")
    shrink = 1
    while pixels > most_pixels * shrink**2:
        shrink *= 2
    return shrink


def _decoded(
    file: BinaryIO, name: str, most_pixels: int, most_bytes: float
) -> tuple[Array, int, int]:
    """A file's frame, its EXIF orientation, and how many times smaller it has been made."""
    head, file_size = file.read(HEAD), file.seek(0, SEEK_END)
    if file_size > most_bytes:
        raise PictureError(f"{name}: the file is over {most_bytes / 10**6:.0f} MB")
    with Image.open(file, formats=FORMATS) as image:
        shrink, (width, height) = _shrink_for(image, most_pixels), image.size
        fitting = (most_bytes - file_size) / bytes_a_pixel(image, head, shrink)
        if width * height > fitting:
            raise PictureError(
                _(
                    "{name}: its {count} megapixels would take too much memory in this kind of "
                    "{kind} file. Make it smaller, or save it as a plain JPEG",
                    name=name,
                    count=round(width * height / 10**6),
                    kind=image.format,
                )
            )
        if image.format in ("WEBP", "HEIF") and not getattr(image, "is_animated", False):
            file.seek(0)
            frame = _shrunk(image.size, _parts_of(file, image.format), shrink)
        else:
            # A JPEG can shrink as it is decoded, and then never takes its full size in memory.
            image.draft(None, (max(1, width // shrink), max(1, height // shrink)))
            frame = _shrunk(image.size, image.crop, max(1, round(shrink * image.width / width)))
        return frame, _orientation(image), shrink


def _parts_of(file: BinaryIO, picture_format: str) -> Callable[[Box], Image.Image]:
    """Decodes a WebP or a HEIC into one array. Pillow would hold up to four copies of it."""
    if picture_format == "HEIF":
        import pillow_heif

        pixels = np.asarray(pillow_heif.open_heif(file))
        return lambda box: Image.fromarray(pixels[box[1] : box[3]])
    decoded = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_UNCHANGED)
    if decoded is None:
        raise ValueError("it cannot be decoded")
    to_rgb = cv2.COLOR_BGRA2RGBA if decoded.shape[2] == 4 else cv2.COLOR_BGR2RGB
    return lambda box: Image.fromarray(cv2.cvtColor(decoded[box[1] : box[3]], to_rgb))


def _shrunk(size: tuple[int, int], part: Callable[[Box], Image.Image], shrink: int) -> Array:
    """Convert and shrink a picture in strips, since a second copy of a large one would not fit."""
    width, height = size
    frame = np.empty((-(-height // shrink), -(-width // shrink), 3), np.uint8)
    rows = shrink * max(1, PIXELS_AT_A_TIME // (width * shrink))
    for top in range(0, height, rows):
        strip = np.asarray(_as_rgb(part((0, top, width, min(top + rows, height)))).reduce(shrink))
        frame[top // shrink : top // shrink + len(strip)] = cv2.cvtColor(strip, cv2.COLOR_RGB2BGR)
    return frame


def _orientation(image: Image.Image) -> int:
    orientation = image.getexif().get(ExifTags.Base.Orientation)
    return orientation if isinstance(orientation, int) else 1


def _upright(frame: Array, orientation: int) -> Array:
    swapped, down, across = _UPRIGHT.get(orientation, (False, 1, 1))
    return np.ascontiguousarray((frame.swapaxes(0, 1) if swapped else frame)[::down, ::across])


def _as_rgb(image: Image.Image) -> Image.Image:
    """The picture in 8-bit colour, as it looks: what is transparent is not there."""
    if image.mode.startswith("I"):  # This is 16-bit grey, which `convert` would clip to white.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    elif "A" in image.mode or "transparency" in image.info:
        foreground = image.convert("RGBA")
        image = Image.new("RGB", image.size, BACKDROP)
        image.paste(foreground, mask=foreground)
    return image.convert("RGB")
