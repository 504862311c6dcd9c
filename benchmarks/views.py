"""The reader on throws from each height: `python -m benchmarks.views [THROWS] [SEED]`."""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from farkle_pi.events.camera_events import Reason
from farkle_pi.sim.paint import log_uniform
from farkle_pi.vision.grading import Tally
from farkle_pi.vision.reader import Reader
from models.training.marks import Scene
from models.training.tracing import bodies
from models.training.tracing.scenes import trace
from models.training.tracing.setup import Camera, Setup
from models.training.tracing.textures import Artwork, Textures

SIDE = 448
TEST_SEEDS = 1_000_000  # training's seeds have three numbers, and these have four


@dataclass(frozen=True)
class Kind:
    tilts: tuple[float, float]  # degrees from overhead
    dice: int = 6
    die_pixels: tuple[float, float] = (32, 46)
    sizes: tuple[float, ...] = (1,)
    clutter: int = 1
    trouble: Reason | None = None


ABOVE, SLANT = (0, 20), (45, 65)
KINDS = {
    "0 to 20 degrees from overhead": Kind(ABOVE),
    "20 to 45 degrees": Kind((20, 45)),
    "45 to 60 degrees": Kind((45, 60)),
    "60 to 70 degrees": Kind((60, 70)),
    "one die that fills 40 to 80% of the picture": Kind((0, 30), 1, (180, 330), clutter=0),
    "one die, at a slant": Kind(SLANT, 1),
    "dice of 12, 16 and 22 mm": Kind((0, 50), sizes=(0.75, 1, 1.4)),
    "dice among clutter": Kind((0, 60), clutter=8),
    "clutter and no dice": Kind((0, 60), 0, clutter=10),
    "a stacked die, from above": Kind(ABOVE, trouble=Reason.STACKED),
    "a stacked die, at a slant": Kind(SLANT, trouble=Reason.STACKED),
    "a cocked die, from above": Kind(ABOVE, trouble=Reason.COCKED),
    "a cocked die, at a slant": Kind(SLANT, trouble=Reason.COCKED),
}


def throw(rng: Generator, textures: Textures, kind: Kind) -> Scene:
    """One throw of a kind. Every die of it is in the picture."""
    die_pixels = rng.uniform(*kind.die_pixels)
    distance = log_uniform(rng, 1.5, 3) * SIDE / die_pixels + 3
    setup = Setup(rng, textures, Camera(SIDE, die_pixels, rng.uniform(*kind.tilts), distance))
    make = bodies.any_die(rng, textures)
    margin = 0.46 if kind.dice == 1 else 0.14 + kind.tilts[1] / 400
    while len(setup.placed) < kind.dice:
        die = bodies.resized(make, kind.sizes[len(setup.placed) % len(kind.sizes)])
        face = int(rng.integers(1, 7))
        is_last = len(setup.placed) == kind.dice - 1
        if is_last and kind.trouble is Reason.STACKED:
            setup.stack(die, face, setup.placed[0])
        elif is_last and kind.trouble is Reason.COCKED:
            setup.cock(die, face, setup.placed[rng.integers(len(setup.placed))])
        else:
            setup.drop(die, face, margin)
    setup.add_clutter(kind.clutter)
    return trace(setup, rough=False)


def throws(name: str, count: int, seed: int) -> Iterator[Scene]:
    rng = np.random.default_rng([TEST_SEEDS, seed, count, sum(name.encode())])
    textures = Textures(rng, Artwork(), [], each=count)
    return (throw(rng, textures, KINDS[name]) for _ in range(count))


def grade(reader: Reader, name: str, count: int, seed: int) -> tuple[Tally, Counter[Reason | None]]:
    """The tally of some throws of a kind, and how often each reason was given."""
    tally, reasons = Tally(), Counter[Reason | None]()
    for scene in throws(name, count, seed):
        reading = reader.read(scene.picture)
        tally.add(reading, [die.face for die in scene.dice])
        reasons[reading.reason] += 1
    return tally, reasons


def main(count: int = 30, seed: int = 0) -> None:
    reader = Reader()
    print(f"| Kind ({count} throws each) | Right | Sure | Sure and wrong | Says why |")
    print("|---|--:|--:|--:|--:|")
    for name, kind in KINDS.items():
        tally, reasons = grade(reader, name, count, seed)
        says_why = reasons[kind.trouble] if kind.trouble else ""
        print(f"| {name} | {tally.right} | {tally.sure} | {tally.sure_and_wrong} | {says_why} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
