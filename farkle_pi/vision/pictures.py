"""The one place where pictures and videos are opened. Frames are BGR bytes, as OpenCV likes."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
from natsort import natsorted, ns
from PIL import Image, ImageOps, UnidentifiedImageError

from farkle_pi.errors import PictureError
from farkle_pi.suffixes import PICTURE_SUFFIXES
from farkle_pi.vision.views import Array

MOST_PIXELS = 120_000_000


def files_in(folder: Path, suffixes: set[str] = PICTURE_SUFFIXES) -> list[Path]:
    """A folder's pictures in name order, 2 before 10."""
    try:
        found = [p for p in folder.iterdir() if p.suffix.lower() in suffixes and p.name[0] != "."]
    except OSError as error:
        raise PictureError(f"{folder}: {error.strerror}") from error
    if not found:
        raise PictureError(f"{folder}: there are no pictures in this folder")
    return natsorted(found, alg=ns.PATH | ns.IGNORECASE)


def open_picture(source: Path | bytes, name: str = "") -> Array:
    """The picture, upright. Pillow, unlike OpenCV, refuses a file that was cut short."""
    import pillow_heif  # slow to import, and live play never needs it

    pillow_heif.register_heif_opener()
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS or 0, MOST_PIXELS)
    name = name or str(source)
    try:
        with Image.open(BytesIO(source) if isinstance(source, bytes) else source) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(image) or image
            if upright.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
                upright = Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
            return cv2.cvtColor(np.asarray(upright.convert("RGB")), cv2.COLOR_RGB2BGR)
    except Image.DecompressionBombError as error:
        raise PictureError(f"{name}: more than {MOST_PIXELS // 10**6} megapixels") from error
    except UnidentifiedImageError as error:
        raise PictureError(f"{name}: not a JPEG, PNG, BMP, WebP or HEIC picture") from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        cause = getattr(error, "strerror", None) or f"damaged or cut short ({error})"
        raise PictureError(f"{name}: {cause}") from error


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
        while (grabbed := video.read())[0]:
            at = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
            yield at, grabbed[1]
    finally:
        video.release()
    if at is None:
        raise PictureError(f"{path}: not a video that can be played, or cut short")
    if rate > 0 and at < 0.9 * count / rate - 0.5:
        raise PictureError(f"{path}: cut short after {at:.1f} s of {count / rate:.1f} s")
