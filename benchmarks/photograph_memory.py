"""The peak memory of `play`, with a phone filming, as it is sent the largest photo of each kind.

Run it with `python -m benchmarks.photograph_memory`. It fails if the target is missed.
"""

import subprocess
import sys
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx2 as httpx
import numpy as np
import pillow_heif
from PIL import Image

from benchmarks.phone import peak_megabytes, said
from farkle_pi.vision.picture_memory import bytes_a_pixel
from farkle_pi.vision.pictures import HEAD, MOST_BYTES_IN_PLAY, MOST_PIXELS, open_picture

PICTURE = Path(__file__).parents[1] / "fixtures/images/game/01.jpg"
MOST_MEGABYTES = 300
QUICK_HEIC: dict[str, Any] = {"enc_params": {"preset": "ultrafast"}, "quality": 30}

Save = Callable[[Image.Image, BytesIO], None]


def saving(kind: str, mode: str = "RGB", **options: Any) -> Save:
    """Saves with Pillow. With alpha, one pixel is clear, or the encoder would drop the channel."""

    def save(picture: Image.Image, file: BytesIO) -> None:
        picture = picture.convert(mode)
        if mode == "RGBA":
            picture.putpixel((0, 0), (0, 0, 0, 0))
        picture.save(file, kind, **options)

    return save


def deep_heic(picture: Image.Image, file: BytesIO) -> None:
    samples = (np.asarray(picture).astype("<u2") * 257).tobytes()
    pillow_heif.from_bytes("RGB;16", picture.size, samples).save(file, **QUICK_HEIC)


KINDS: dict[str, Save] = {
    "JPEG": saving("JPEG"),
    "JPEG, progressive": saving("JPEG", progressive=True),
    "JPEG, progressive CMYK": saving("JPEG", "CMYK", progressive=True),
    "PNG, alpha": saving("PNG", "RGBA", compress_level=1),
    "PNG, grey": saving("PNG", "L", compress_level=1),
    "WebP": saving("WEBP", method=0),
    "WebP, lossless": saving("WEBP", lossless=True, method=0, quality=0),
    "WebP, lossless alpha": saving("WEBP", "RGBA", lossless=True, method=0, quality=0),
    "AVIF": saving("AVIF", speed=10),
    "AVIF, full colour": saving("AVIF", speed=10, subsampling="4:4:4"),
    "AVIF, alpha": saving("AVIF", "RGBA", speed=10, subsampling="4:4:4"),
    "HEIC": saving("HEIF", **QUICK_HEIC),
    "HEIC, 10 bits": deep_heic,
    "HEIC, alpha": saving("HEIF", "RGBA", chroma=444, **QUICK_HEIC),
}


def largest(save: Save) -> tuple[float, bytes]:
    """The megapixels and the file of a picture that is just within the limit."""

    def saved(picture: Image.Image) -> bytes:
        save(picture, file := BytesIO())
        return file.getvalue()

    with Image.open(PICTURE) as small:
        sample = saved(small)
        opened = Image.open(BytesIO(sample))
        is_plain_jpeg = opened.format == "JPEG" and "progressive" not in opened.info
        each = bytes_a_pixel(opened, sample[:HEAD], shrink=4 if is_plain_jpeg else 2)
        pixels = min(0.97 * MOST_BYTES_IN_PLAY / each, 0.99 * MOST_PIXELS)
        times = (pixels / small.width / small.height) ** 0.5
        size = (int(small.width * times / 2) * 2, int(small.height * times / 2) * 2)
        return pixels / 1e6, saved(small.resize(size, Image.Resampling.NEAREST))


def measure(play: "subprocess.Popen[bytes]", names: list[str]) -> float:
    """Print the peak after each photo, and return the highest."""
    address = said(play, "The page is at")["url"]
    api = httpx.Client(base_url=f"{address}api", trust_env=False, timeout=120)
    api.post("camera/start").raise_for_status()
    highest = 0.0
    for name in names:
        megapixels, photo = largest(KINDS[name])
        Path(f"/proc/{play.pid}/clear_refs").write_text("5")  # This resets the peak.
        api.post("camera/frame?sender=a", content=PICTURE.read_bytes()).raise_for_status()
        reply = api.post("photo", content=photo).json()
        assert reply.get("faces"), (name, reply)
        peak = peak_megabytes(play.pid)
        highest = max(highest, peak)
        print(f"{name:24}{megapixels:4.0f} megapixels {peak:4.0f} MB", flush=True)
    return highest


def main() -> None:
    open_picture(PICTURE)  # This has Pillow learn HEIC and AVIF.
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "farkle_pi", "play", "--camera", "phone", "--json"]
        command += ["--host", "127.0.0.1", "--port", "0", "--data-dir", folder]
        with subprocess.Popen([*command, "--players", "Ann,Bob"], stdout=subprocess.PIPE) as play:
            try:
                highest = measure(play, sys.argv[1:] or list(KINDS))
            finally:
                play.terminate()
    sys.exit(0 if highest < MOST_MEGABYTES else f"The target is {MOST_MEGABYTES} MB")


if __name__ == "__main__":
    main()
