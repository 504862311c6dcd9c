"""The peak memory of reading one large photograph: `python -m benchmarks.photograph_memory`."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pillow_heif
from PIL import Image

PICTURE = Path(__file__).parents[1] / "fixtures/images/game/01.jpg"
SIZES = {"12 MP": (4000, 3000), "19 MP": (5056, 3792)}
QUICK_SAVING: dict[str, dict[str, object]] = {
    "jpg": {},
    "png": {"compress_level": 1},
    "webp": {"method": 0},
    "heic": {"enc_params": {"preset": "ultrafast"}},
    "avif": {"speed": 10},
}
# The child reports its own peak. The peak in its resource usage would include this process's.
READ_AND_REPORT = """
import atexit, farkle_pi.cli
atexit.register(lambda: print(open("/proc/self/status").read()))
farkle_pi.cli.main()
"""


def peak_megabytes(path: Path) -> int:
    """The most memory that `farkle-pi read` holds while it reads this file."""
    command = [sys.executable, "-c", READ_AND_REPORT, "read", str(path)]
    printed = subprocess.check_output(command, text=True)
    assert "1 2 3 3 5 6" in printed, printed
    return int(printed.partition("VmHWM:")[2].split()[0]) * 1024 // 10**6


def main() -> None:
    pillow_heif.register_heif_opener()
    print("| Format |", " | ".join(SIZES), "|\n|---|--:|--:|")
    with TemporaryDirectory() as folder, Image.open(PICTURE) as small:
        for suffix, options in QUICK_SAVING.items():
            path = Path(folder, f"photograph.{suffix}")
            peaks = []
            for size in SIZES.values():
                small.resize(size).save(path, None, **options)
                peaks.append(f"{peak_megabytes(path)} MB")
            print(f"| {suffix.upper()} |", " | ".join(peaks), "|", flush=True)


if __name__ == "__main__":
    main()
