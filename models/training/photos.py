"""Turns labelled photographs into scenes.

People draw boxes in different ways, or none, so the networks trained so far say where each die
is. The labels only say which face it shows.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median

import cv2
import numpy as np
from numpy.random import Generator

from farkle_pi.recording.labels import LABELS, Label, read_labels
from farkle_pi.sim.paint import Array, floats, log_uniform
from farkle_pi.vision.net_io import View
from farkle_pi.vision.nets import SECOND_LOOKS, Look, Nets, Peak
from farkle_pi.vision.pictures import open_picture
from farkle_pi.vision.reader import Reader
from models.training.marks import Mark, Scene
from models.training.painting import SIDE

STORED_DIE = 34  # pixels, about as drawn dice are
TILT_MARGIN = 8  # degrees added to a guessed tilt, so that a low view is never turned over
Photo = tuple[Path, Label]


def labelled(root: Path) -> list[Photo]:
    """Every labelled picture in a folder and the folders under it."""
    folders = sorted(path.parent for path in root.rglob(LABELS)) or [root]
    return [(folder / label.file, label) for folder in folders for label in read_labels(folder)]


def hold_out(photos: Sequence[Photo], every: int) -> tuple[list[Photo], list[Photo]]:
    """The photographs to learn from, and those kept back to measure with."""
    taught = [photo for n, photo in enumerate(photos, 1) if n % every]
    return taught, list(photos[every - 1 :: every])


def _chance_of(face: int, look: Look) -> float:
    """The chance that a look is at a die with this face on top, whichever the view."""
    overhead, low = look.odds[:, face - 1]
    return float(look.is_die * (overhead + (low - overhead) * look.is_low))


def _mark(face: int, look: Look) -> Mark:
    lean = look.leans[View.LOW if look.is_low > 0.5 else View.OVERHEAD]
    tilt = np.degrees(np.arcsin(min(1, np.hypot(*lean)))) + TILT_MARGIN
    return Mark(face, floats([look.x, look.y]), look.width, tilt, stacked=False, cocked=False)


def _in_box(
    nets: Nets, picture: Array, box: Sequence[float], peaks: Iterable[Peak], least: float
) -> Mark:
    face, x, y, across, down = box
    side = max(across, down)
    starts = [
        peak
        for peak in peaks
        if np.hypot(peak.x - x, peak.y - y) < max(0.3 * side, 0.45 * peak.width)
        and peak.width > 0.4 * side
    ]
    looks = nets.classify(picture, sorted(starts, key=lambda peak: -peak.heat)[:3])
    if looks:
        best = max(
            looks, key=lambda look: (_chance_of(int(face), look) + 0.2 * look.is_die) * look.heat
        )
        (best,) = nets.classify(picture, [best.peak], SECOND_LOOKS[View.LOW][:2])
        if _chance_of(int(face), best) >= least:
            mark = _mark(int(face), best)
            # Labels do not say what is half hidden, so only a plain look is taught as plain.
            mark.hidden = False if best.hidden < 0.7 else None
            return mark
    return Mark(int(face), floats([x, y]), side / 1.2, tilt=0, ignored=least > 0)


def _by_boxes(nets: Nets, picture: Array, label: Label, least: float) -> list[Mark]:
    # A box that holds only the pips may be a fifth of the die.
    width = max(median(max(box[3:]) for box in label.boxes) / 1.3, max(picture.shape) / 60)
    peaks = [peak for times in (1, 2.2, 4.8) for peak in nets.find(picture, width * times)]
    return [_in_box(nets, picture, box, peaks, least) for box in label.boxes]


def _by_faces(nets: Nets, reader: Reader, picture: Array, label: Label) -> list[Mark] | None:
    """Share the labelled faces out among the dice found, the surest pairing first."""
    found = reader.read(picture).dice
    if not found:
        return None if label.faces else []
    peaks = nets.find(picture, median(die.size for die in found))[: len(label.faces) + 6]
    looks = nets.classify(picture, peaks, SECOND_LOOKS[View.LOW])
    faces, marks = list(label.faces), []
    while faces and looks:
        pairs = [(face, look) for look in looks for face in faces]
        face, best = max(pairs, key=lambda pair: (_chance_of(*pair) + 0.01) * pair[1].heat)
        if best.is_die < 0.1:
            break
        marks.append(_mark(face, best))
        faces.remove(face)
        looks = [
            look for look in looks if np.hypot(look.x - best.x, look.y - best.y) > 0.5 * best.width
        ]
    return None if faces else marks


def to_scenes(weights: Path | None, photos: Iterable[Photo], least: float = 0) -> list[Scene]:
    """Scenes of the photographs. One whose dice cannot all be found is left out.

    A boxed die whose label gets odds under `least` is taken to be illegible or mislabelled.
    """
    nets, reader, scenes = Nets(weights), Reader(weights), []
    for path, label in photos:
        picture = open_picture(path)
        dice = (
            _by_boxes(nets, picture, label, least)
            if label.boxes
            else _by_faces(nets, reader, picture, label)
        )
        if dice is None:
            print(f"{path}: left out, as not every die was found. Boxes in its label would help.")
            continue
        width = median(die.width for die in dice) if dice else max(picture.shape) / 20
        scale = min(1, STORED_DIE / width)
        for die in dice:
            die.centre = (die.centre + 0.5) * scale - 0.5
            die.width *= scale
        small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        scenes.append(Scene(small, dice))
    return scenes


def bare_patches(rng: Generator, scenes: Sequence[Scene], count: int) -> list[Array]:
    """Parts of the photographs with no die in them, to draw dice on. Busy ones are preferred."""
    patches: list[Array] = []
    for index in rng.integers(len(scenes), size=count * 8) if scenes else ():
        picture, dice = scenes[index].picture, scenes[index].dice
        side = round(log_uniform(rng, 0.2, 0.6) * min(picture.shape[:2]))
        top, left = (int(rng.integers(length - side + 1)) for length in picture.shape[:2])
        middle = floats([left, top]) + side / 2
        patch = picture[top : top + side, left : left + side]
        bare = all(np.abs(die.centre - middle).max() > side / 2 + 1.3 * die.width for die in dice)
        if bare and rng.random() < patch[..., 1].std() / 25 and len(patches) < count:
            patches.append(cv2.resize(patch, (SIDE, SIDE)))
    return patches
