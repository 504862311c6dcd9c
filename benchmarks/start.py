"""From the start of `farkle-pi play` to its first pixels, with few saved games and with many."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

TRIES = 9


def seconds_to_first_screen(folder: Path) -> Iterator[float]:
    """The time that each of several starts takes."""
    for _ in range(TRIES):
        start = time.monotonic()
        shown = subprocess.run(
            [sys.executable, __file__, "play", "--port", "0", "--data-dir", str(folder)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=True,
        )
        yield float(shown.stdout.split()[-1]) - start


def report(name: str, folder: Path) -> None:
    """Print one row of a table, with the median and the worst."""
    times = list(seconds_to_first_screen(folder))
    print(
        f"| Start to first screen, {name} | {median(times):.2f} s | {max(times):.2f} s at worst |"
    )


def _play() -> None:
    """The real command, on a fake bus, until it has drawn."""
    from farkle_pi import cli
    from farkle_pi.box import hardware
    from farkle_pi.sim.bus import PanelBus

    def shown(picture: "Image") -> None:
        if picture.getbbox():
            os.write(1, f"\n{time.monotonic()}".encode())
            os._exit(0)

    hardware.Hardware = partial(hardware.Hardware, bus=PanelBus(shown))  # type: ignore[misc, assignment]
    cli.main()


if __name__ == "__main__":
    _play()
