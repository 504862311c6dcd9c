"""Turns labelled photographs into scenes.

People draw boxes in different ways, so the networks trained so far say where each die
is. The labels only say which face it shows.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from farkle_pi.recording.labels import LABELS, Label, read_labels
from farkle_pi.sim.paint import Array, floats, log_uniform
from farkle_pi.vision.net_io import View
from farkle_pi.vision.nets import SECOND_LOOKS, Look, Nets, Peak
from farkle_pi.vision.pictures import open_picture
from models.training.marks import Mark, Scene
from models.training.painting import SIDE

STORED_DIE = 34  # pixels, about as drawn dice are
TILT_MARGIN = 8  # degrees added to a guessed tilt, so that a low view is never turned over
LEAST_CHANCE = 0.12  # a die whose label is less likely is illegible or mislabelled
Photo = tuple[Path, Label]


def labelled(root: Path) -> list[Photo]:
    """Every labelled picture in a folder and the folders under it."""
    folders = sorted(path.parent for path in root.rglob(LABELS)) or [root]
    return [(folder / label.file, label) for folder in folders for label in read_labels(folder)]


def _chance_of(face: int, look: Look) -> float:
    """The chance that a look is at a die with this face on top, whichever the view."""
    overhead, low = look.odds[:, face - 1] * (1 - look.strange / 2)
    return float(look.is_die * (overhead + (low - overhead) * look.is_low))


def _mark(face: int, look: Look) -> Mark:
    view = View.LOW if look.is_low > 0.5 else View.OVERHEAD
    tilt = np.degrees(np.arcsin(min(1, np.hypot(*look.leans[view])))) + TILT_MARGIN
    mark = Mark(face, floats([look.x, look.y]), look.width, tilt, stacked=False, cocked=False)
    mark.lean = look.leans[view]
    # Labels say neither what is half hidden nor what has an emblem, so a doubt stays open.
    mark.hidden = False if look.hidden < 0.7 else None
    mark.strange = False if look.strange[view] < 0.9 else None
    return mark


def _in_box(nets: Nets, picture: Array, box: Sequence[float], peaks: Iterable[Peak]) -> Mark:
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
        if _chance_of(int(face), best) >= LEAST_CHANCE:
            return _mark(int(face), best)
    return Mark(int(face), floats([x, y]), side / 1.2, tilt=0, ignored=True)


def _by_boxes(nets: Nets, picture: Array, label: Label) -> list[Mark]:
    # A box that holds only the pips may be a fifth of the die.
    width = max(median(max(box[3:]) for box in label.boxes) / 1.3, max(picture.shape) / 60)
    peaks = [peak for times in (1, 2.2, 4.8) for peak in nets.find(picture, width * times)]
    widest = max(max(box[3:]) for box in label.boxes) * (6 if set(label.faces) == {1} else 2.5)
    peaks = [peak for peak in peaks if peak.width < widest]
    return [_in_box(nets, picture, box, peaks) for box in label.boxes]


def to_scenes(nets: Nets, photos: Iterable[Photo]) -> list[Scene]:
    """Scenes of the photographs whose labels have boxes."""
    scenes = []
    for path, label in photos:
        if not label.boxes:
            continue
        picture = open_picture(path)
        dice = _by_boxes(nets, picture, label)
        width = median(die.width for die in dice)
        scale = min(1, STORED_DIE / width)
        for die in dice:
            die.centre = (die.centre + 0.5) * scale - 0.5
            die.width *= scale
        small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        scenes.append(Scene(small, dice))
    return scenes


def bare_patches(photos: Sequence[Photo]) -> list[Array]:
    """Parts of the photographs with no die in them, to draw dice on. Busy ones are preferred."""
    rng, patches = np.random.default_rng(0), []
    for path, label in photos:
        picture = open_picture(path)
        for _ in range(4 if label.boxes else 0):
            side = round(log_uniform(rng, 0.2, 0.6) * min(picture.shape[:2]))
            top, left = (int(rng.integers(length - side + 1)) for length in picture.shape[:2])
            middle = floats([left, top]) + side / 2
            patch = picture[top : top + side, left : left + side]
            # A box may hold only the pips, so it is given room.
            bare = all(
                np.abs(middle - (x, y)).max() > side / 2 + 1.2 * max(*size, len(picture) / 12)
                for _, x, y, *size in label.boxes
            )
            if bare and rng.random() < patch[..., 1].std() / 25:
                patches.append(cv2.resize(patch, (SIDE, SIDE), interpolation=cv2.INTER_AREA))
    return patches
