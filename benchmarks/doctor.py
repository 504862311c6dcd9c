"""Where the doctor's limits come from: `python -m benchmarks.doctor FOLDER...`."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from pathlib import Path

import numpy as np

from farkle_pi.doctor import measures
from farkle_pi.doctor.picture import BURNT, DARK, FOCUS, GLARE, PIXELS, Gauge
from farkle_pi.events.camera_events import Die
from farkle_pi.recording.labels import read_labels
from farkle_pi.vision.grading import Tally
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.pictures import open_picture
from farkle_pi.vision.reader import Reader, Reading
from tests.doctor.flaws import blurred, exposed, scaled

PHOTOGRAPHS_A_FOLDER = 12
DIE_PIXELS = 50


def glaring(picture: Array, die: Die, strength: float) -> Array:
    """The picture with a lamp's reflection, centred on a die."""
    y, x = np.ogrid[: picture.shape[0], : picture.shape[1]]
    spot = strength * np.exp(-((x - die.x) ** 2 + (y - die.y) ** 2) / (2 * (1.5 * die.size) ** 2))
    return np.asarray(np.clip(picture + spot[..., None].astype(np.float32), 0, 255), np.uint8)


Spoil = Callable[[Array, Sequence[Die], float], Array]
SWEEPS: dict[str, tuple[Gauge, Sequence[float], Spoil]] = {
    "focus": (FOCUS, (0, 1.5, 2.5, 3, 4), lambda p, _, n: blurred(p, n)),
    "too dark": (DARK, (0.4, 0.25, 0.15, 0.1, 0.06), lambda p, _, n: exposed(p, n)),
    "too bright": (BURNT, (1, 1.25, 1.5, 2, 3), lambda p, _, n: exposed(p, n)),
    "glare": (GLARE, (0, 80, 130, 180, 230), lambda p, dice, n: glaring(p, dice[0], n)),
    "pixels": (PIXELS, (40, 28, 20, 14, 10, 8), lambda p, _, n: scaled(p, n / DIE_PIXELS)),
}


def good_photographs(reader: Reader, folder: Path) -> Iterator[tuple[Array, Reading]]:
    """The photographs of large dice that are read right and sure, scaled to one size of die."""
    for label in read_labels(folder)[::3]:
        picture = open_picture(folder / label.file)
        dice = reader.read(picture).dice
        width = measures.die_width(dice) if dice else 0
        if width >= 0.9 * DIE_PIXELS:
            picture = scaled(picture, DIE_PIXELS / width)
            reading = reader.read(picture)
            if reading.sure and reading.faces == sorted(label.faces):
                yield picture, reading


def main(folders: Sequence[Path]) -> None:
    """Spoil each photograph in steps, and count the right readings by the doctor's verdict."""
    reader = Reader()
    photographs: list[tuple[Array, Reading]] = []
    for folder in folders:
        photographs += islice(good_photographs(reader, folder), PHOTOGRAPHS_A_FOLDER)
    print(f"{len(photographs)} photographs")
    for name, (gauge, steps, spoil) in SWEEPS.items():
        tallies = defaultdict[str, Tally](Tally)
        for step, (picture, truth) in product(steps, photographs):
            worse = spoil(picture, truth.dice, step)
            reading = reader.read(worse)
            verdict = gauge.judge(worse, reading.dice).verdict if reading.dice else "no dice found"
            tallies[verdict].add(reading, truth.faces)
        for verdict, tally in tallies.items():
            print(f"{name}, {verdict}: {tally}", flush=True)


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]])
