"""How photographs read once all but their dice is blanked.

Run it with `python -m benchmarks.kept_pictures FOLDER...`. It also spoils one die in each with
blur, glare or shade until the reader misses it, and counts how often that die is kept all the same.
"""

import sys
from collections import Counter
from pathlib import Path
from random import Random

import cv2
import numpy as np

from farkle_pi.events.camera_events import Die
from farkle_pi.recording.labels import read_labels
from farkle_pi.vision.dice_only import KEPT_TO, dice_only_jpeg, worth_keeping
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.pictures import open_shrunk, to_jpeg
from farkle_pi.vision.reader import Reader

STRENGTHS = (0.5, 0.75, 1)


def spoiled(picture: Array, die: Die, flaw: str, strength: float) -> Array:
    """The picture with a flaw on one die."""
    spot = np.zeros(picture.shape[:2], np.float32)
    cv2.circle(spot, (round(die.x), round(die.y)), round(0.8 * die.size), (1,), -1)
    share = cv2.blur(spot, (round(die.size / 4) + 1,) * 2)
    if flaw == "blur":
        flawed = cv2.blur(picture, (round(0.4 * strength * die.size) + 1,) * 2)
    elif flaw == "glare":
        flawed = cv2.convertScaleAbs(picture, beta=230 * strength)
    else:
        flawed = cv2.convertScaleAbs(picture, alpha=1 - 0.93 * strength)
    return cv2.blendLinear(flawed, picture, share, 1 - share)


def is_kept_when_missed(reader: Reader, picture: Array, die: Die, flaw: str) -> bool | None:
    """Whether the die is in the kept picture, or None if the reader never misses it."""
    for strength in STRENGTHS:
        worse = spoiled(picture, die, flaw, strength)
        reading = reader.read(worse)
        if all(die.widths_from(found) > 0.5 for found in reading.dice):
            kept = worth_keeping(worse, reading)
            return any(die.widths_from(thing) < KEPT_TO - 0.5 for thing in kept)
    return None


def main(folders: list[Path]) -> None:
    reader, rng, counts = Reader(), Random(0), Counter[str]()
    for folder in folders:
        for label in read_labels(folder):
            picture = open_shrunk(folder / label.file)[0]
            reading = reader.read(picture)
            jpegs = {"whole": to_jpeg(picture), "dice only": dice_only_jpeg(picture, reading)}
            counts["photographs"] += 1
            counts["other things kept"] += len(worth_keeping(picture, reading)) - len(reading.dice)
            for kind, jpeg in jpegs.items():
                again = reader.read(jpeg)
                is_right = again.faces == sorted(label.faces)
                counts[f"{kind}: right"] += is_right
                counts[f"{kind}: sure"] += again.sure
                counts[f"{kind}: sure and wrong"] += again.sure and not is_right
                counts[f"{kind}: kB"] += round(len(jpeg) / 1000)
            if len(reading.dice) > 1:
                flaw = rng.choice(["blur", "glare", "shade"])
                kept = is_kept_when_missed(reader, picture, rng.choice(reading.dice), flaw)
                counts["dice missed"] += kept is not None
                counts["dice missed, but kept"] += bool(kept)
    for what, count in sorted(counts.items()):
        print(f"{what:28}{count:6}")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
