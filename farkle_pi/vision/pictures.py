"""The one place where pictures and videos are opened. Frames are BGR bytes, as OpenCV likes."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
from natsort import natsorted, ns
from PIL import Image, ImageOps, UnidentifiedImageError

from farkle_pi.errors import PictureError
from farkle_pi.suffixes import PICTURE_SUFFIXES
from farkle_pi.vision.net_io import Array

MOST_PIXELS, MOST_VIDEO_PIXELS = 120_000_000, 36_000_000
PIXELS_READ = 20_000_000  # a larger picture is halved until it fits, to spare the memory
FORMATS = ("JPEG", "PNG", "BMP", "WEBP", "HEIF")
BACKDROP = (110, 110, 110)


class NoPictureError(PictureError):
    """The file is something else."""


def files_in(folder: Path, suffixes: set[str] = PICTURE_SUFFIXES) -> list[Path]:
    """A folder's pictures in name order, 2 before 10."""
    try:
        found = [p for p in folder.iterdir() if p.suffix.lower() in suffixes and p.name[0] != "."]
    except OSError as error:
        raise PictureError(f"{folder}: {error.strerror}") from error
    if not found:
        raise PictureError(f"{folder}: there are no pictures in this folder")
    return natsorted(found, alg=ns.PATH | ns.IGNORECASE)


def _as_bytes(image: Image.Image) -> Image.Image:
    """In colour or grey, with 8 bits, and as it looks: what is transparent is not there."""
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if "A" in image.mode or "transparency" in image.info:
        backdrop, image = Image.new("RGB", image.size, BACKDROP), image.convert("RGBA")
        backdrop.paste(image, mask=image)
        return backdrop
    return image if image.mode in ("RGB", "L") else image.convert("RGB")


def _decoded(image: Image.Image, most_pixels: int) -> tuple[Array, int]:
    width, height, shrink = *image.size, 1
    if width * height > MOST_PIXELS:
        raise Image.DecompressionBombError
    while width * height > most_pixels * shrink**2:
        shrink *= 2
    image.draft(None, (width // shrink or 1, height // shrink or 1))  # a JPEG shrinks as it decodes
    still_to_go = max(1, round(shrink * image.width / width))
    reducible = image.mode in ("RGB", "RGBA", "CMYK") and "transparency" not in image.info
    small = _as_bytes((image if reducible else _as_bytes(image)).reduce(still_to_go))
    small.info = image.info  # which says which way is up
    upright = ImageOps.exif_transpose(small) or small
    return cv2.cvtColor(np.asarray(upright.convert("RGB")), cv2.COLOR_RGB2BGR), shrink


def open_shrunk(
    source: Path | bytes, name: str = "", most_pixels: int = PIXELS_READ
) -> tuple[Array, int]:
    """The picture, upright, and how many times smaller it has been made.

    Pillow, unlike OpenCV, refuses a file that was cut short.
    """
    import pillow_heif  # slow to import, and live play never needs it

    pillow_heif.register_heif_opener()
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS or 0, MOST_PIXELS)
    name, file = name or str(source), BytesIO(source) if isinstance(source, bytes) else source
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=FORMATS) as image:
            return _decoded(image, most_pixels)
    except Image.DecompressionBombError as error:
        raise PictureError(f"{name}: more than {MOST_PIXELS // 10**6} megapixels") from error
    except UnidentifiedImageError as error:
        raise NoPictureError(f"{name}: not a JPEG, PNG, BMP, WebP or HEIC picture") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or f"damaged or cut short ({str(error).strip()})"
        raise PictureError(f"{name}: {cause}") from error


def open_picture(source: Path | bytes, name: str = "") -> Array:
    return open_shrunk(source, name, MOST_PIXELS)[0]


def to_jpeg(picture: Array, quality: int = 88) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def video_frames(path: Path) -> Iterator[tuple[float, Array]]:
    """Each frame with its own timestamp, since frame rates vary within a video."""
    if not path.is_file():
        raise PictureError(f"{path}: No such file or directory")
    video = cv2.VideoCapture(str(path.resolve()))
    video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    at = None
    try:
        count, rate = video.get(cv2.CAP_PROP_FRAME_COUNT), video.get(cv2.CAP_PROP_FPS)
        if (
            video.get(cv2.CAP_PROP_FRAME_WIDTH) * video.get(cv2.CAP_PROP_FRAME_HEIGHT)
            > MOST_VIDEO_PIXELS
        ):
            raise PictureError(
                f"{path}: a video's frames have {MOST_VIDEO_PIXELS // 10**6} megapixels at most"
            )
        while (grabbed := video.read())[0]:
            at = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
            yield at, grabbed[1]
    finally:
        video.release()
    if at is None:
        raise PictureError(f"{path}: not a video that can be played, or cut short")
    if rate > 0 and at < 0.95 * count / rate - 0.25:
        raise PictureError(f"{path}: cut short after {at:.1f} s of {count / rate:.1f} s")
