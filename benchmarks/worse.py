"""The reader on nine worse copies of photographs: `python -m benchmarks.worse FOLDER...`."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import cv2
import numpy as np

from farkle_pi.recording.labels import read_labels
from farkle_pi.vision.grading import Tally
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.pictures import open_picture, to_jpeg
from farkle_pi.vision.reader import Reader


def _noisy(picture: Array) -> Array:
    noise = np.random.default_rng(0).standard_normal(picture.shape, np.float32) * 10
    return np.asarray(np.clip(picture + noise, 0, 255), np.uint8)


COPIES: dict[str, Callable[[Array], Array]] = {
    "brightness x0.35": lambda picture: cv2.convertScaleAbs(picture, alpha=0.35),
    "brightness x1.6": lambda picture: cv2.convertScaleAbs(picture, alpha=1.6),
    "blue x0.55, red x1.15": lambda picture: cv2.transform(picture, np.diag([0.55, 1, 1.15])),
    "blur of sigma 1.5": lambda picture: cv2.GaussianBlur(picture, (0, 0), 1.5),
    "noise of sigma 10": _noisy,
    "JPEG quality 20": lambda picture: open_picture(to_jpeg(picture, 20), "a copy"),
    "half size": lambda picture: cv2.resize(
        picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA
    ),
    "a quarter turn": lambda picture: cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE),
    "mirrored": lambda picture: cv2.flip(picture, 1),
}


def main(folders: Sequence[Path]) -> None:
    reader, total = Reader(), Tally()
    for name, spoil in COPIES.items():
        tally = Tally()
        for folder in folders:
            for label in read_labels(folder):
                reading = reader.read(spoil(open_picture(folder / label.file)))
                tally.add(reading, label.faces)
                if not total.add(reading, label.faces):
                    verdict = "SURE" if reading.sure else "unsure"
                    print(f"  {folder.name}/{label.file}: {reading.faces}, {verdict}")
        print(f"{name}: {tally}", flush=True)
    print(f"All: {total}")


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]])
