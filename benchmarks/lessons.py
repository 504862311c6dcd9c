"""Drawn numeral dice, after one lesson a face: `python -m benchmarks.lessons [SETS] [SEED]`."""

import sys
from collections import Counter
from collections.abc import Iterator

import cv2
import numpy as np
from msgspec.structs import replace
from numpy.random import Generator

from farkle_pi.events.camera_events import Die
from farkle_pi.sim.paint import floats
from farkle_pi.vision.reader import Reader
from farkle_pi.vision.teaching import lessons_of_dice
from models.training.emblems import numeral
from models.training.marks import Scene
from models.training.tracing import bodies
from models.training.tracing.plain import SPOTS
from models.training.tracing.records import TEXTURE_SIDE
from models.training.tracing.scenes import trace
from models.training.tracing.setup import Camera, Setup
from models.training.tracing.textures import Artwork, Textures

TILTS = {"from above": (0, 20), "at a slant": (40, 55)}
THROWS = 3  # of each set, after the one that teaches
TEST_SEEDS = 1_000_000


def throws_of_a_set(rng: Generator, tilts: tuple[float, float]) -> Iterator[Scene]:
    """Throws of 1 to 6, with one make of numeral dice, under one camera and in changing light."""
    textures = Textures(rng, Artwork(), [], each=6)
    die, bold = bodies.any_die(rng, textures), int(rng.integers(1, 5))
    die["faces"]["radius"] = rng.uniform(0.5, 0.7)
    for face in range(6):
        index = die["faces"]["emblem"][face] = len(textures.pixels) - 1 - face
        textures.pixels[index, ..., 3] = cv2.resize(numeral(face + 1, bold), (TEXTURE_SIDE,) * 2)
    camera = Camera(400, rng.uniform(36, 46), rng.uniform(*tilts), rng.uniform(15, 30))
    for _ in range(1 + THROWS):
        setup = Setup(rng, textures, camera)
        setup.record["contrast"] = setup.record["stickers"]["size"] = 0
        for face, spot in zip(rng.permutation(6) + 1, SPOTS, strict=True):
            setup.put(die, floats([*spot, 0]), rng.uniform(0, 2 * np.pi), int(face))
        yield trace(setup, rough=False)


def true_face(scene: Scene, die: Die) -> int:
    return min(scene.dice, key=lambda mark: np.hypot(*(mark.centre - (die.x, die.y)))).face


def main(sets: int = 20, seed: int = 0) -> None:
    reader = Reader()
    print("| Numeral dice | Dice | Sure and right | Unsure | Sure and wrong | Not found |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, tilts in TILTS.items():
        rng, counts = np.random.default_rng([TEST_SEEDS, seed, *tilts]), Counter[str]()
        for _ in range(sets):
            first, *later = throws_of_a_set(rng, tilts)
            shown = [replace(d, face=true_face(first, d)) for d in reader.read(first.picture).dice]
            taught = Reader(lessons=lessons_of_dice(reader, first.picture, shown))
            for scene in later:
                for die in taught.read(scene.picture).dice:
                    named = "right" if die.face == true_face(scene, die) else "wrong"
                    counts[named if die.sure else "unsure"] += 1
        total = 6 * sets * THROWS
        row = total, counts["right"], counts["unsure"], counts["wrong"], total - counts.total()
        print(f"| {name} | {' | '.join(map(str, row))} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
