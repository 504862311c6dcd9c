"""Works out how the camera's view has moved, so that dice which lie still are the same dice."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

import cv2
import numpy as np

from farkle_pi.events.camera_events import Die
from farkle_pi.vision.net_io import Array

MOST_CORNERS = 80
WEAKEST_CORNER = 4e-4  # As OpenCV measures corners. Sensor noise stays below it.
FEWEST_MATCHES = 6
FEWEST_ON_A_DIE = 3
FEWEST_TO_KNOW_A_SCENE = 25
MATCH_WITHIN = 1.0  # small pixels
LEAST_SPREAD = 0.25  # The share of the picture's longer side that matching corners must span.
DIE_CLEARANCE = 1.5  # Die widths around a die's centre, which hold its sides and its shadow.
DIE_FITS_WITHIN = 0.3  # die widths
MOST_DICE_FITTED = 8
LARGEST_ZOOM = 1.5

UNMOVED = np.eye(2, 3)


class Scene(NamedTuple):
    """A small grey picture of the table, with the corners that can be found in it again."""

    detail: Array
    corners: Array

    @classmethod
    def of(cls, detail: Array, usable: Array | None = None) -> "Scene":
        """Find the corners in a frame's fine detail, within the mask `usable`."""
        found = cv2.goodFeaturesToTrack(detail, MOST_CORNERS, 0.02, 8, mask=usable)
        if found is None:
            return cls(detail, np.zeros((0, 2), np.float32))
        corners = found.reshape(-1, 2)
        columns, rows = corners.astype(int).T
        strength = cv2.cornerMinEigenVal(detail, 3)[rows, columns]
        return cls(detail, corners[strength > WEAKEST_CORNER])

    @property
    def is_recognisable(self) -> bool:
        """Whether it has so many corners that failing to find them means another scene."""
        return len(self.corners) >= FEWEST_TO_KNOW_A_SCENE and _spread_out(self.corners, self)


def without_dice(usable: Array, dice: Sequence[Die], scale: float) -> Array:
    """The mask with the dice left out, since they move by themselves."""
    table = usable.copy()
    for die in dice:
        centre = (round(die.x * scale), round(die.y * scale))
        cv2.circle(table, centre, round(DIE_CLEARANCE * die.size * scale), (0,), -1)
    return table


def tracked_shift(
    scene: Scene, detail: Array, guess: Array = UNMOVED, one_die_will_do: bool = False
) -> Array | None:
    """The 2 x 3 matrix from places in the scene to places in `detail`, if it is near `guess`.

    Args:
        one_die_will_do: Whether a few corners close together may speak for the whole view.
    """
    fewest = max(FEWEST_ON_A_DIE if one_die_will_do else FEWEST_MATCHES, len(scene.corners) // 3)
    if len(scene.corners) < fewest:
        return None
    expected = (scene.corners @ guess[:, :2].T + guess[:, 2]).astype(np.float32)
    places, found, _ = cv2.calcOpticalFlowPyrLK(
        scene.detail,
        detail,
        scene.corners,
        expected,
        winSize=(13, 13),
        maxLevel=3,
        flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
    )
    tracked = found.ravel() > 0
    old, new = scene.corners[tracked], places[tracked]
    if len(old) < fewest:
        return None
    if one_die_will_do and not _spread_out(old, scene):
        # So small a group cannot show a turn or a zoom reliably.
        return np.column_stack([np.eye(2), np.median(new - old, axis=0)])
    return _fitted(old, new, scene, fewest)


def matched_shift(scene: Scene, detail: Array, usable: Array) -> Array | None:
    """Like `tracked_shift`, but slower, and for a movement of any size or angle."""
    orb = cv2.ORB.create(400, nlevels=4, edgeThreshold=12, patchSize=21, fastThreshold=10)
    old_points, old_marks = orb.detectAndCompute(scene.detail, usable)
    new_points, new_marks = orb.detectAndCompute(detail, np.full_like(detail, 255))
    if old_marks is None or new_marks is None:
        return None
    matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(old_marks, new_marks)
    old = np.array([old_points[match.queryIdx].pt for match in matches], np.float32)
    new = np.array([new_points[match.trainIdx].pt for match in matches], np.float32)
    return _fitted(old, new, scene, 2 * FEWEST_MATCHES, 2.5 * MATCH_WITHIN)


def _fitted(
    old: Array, new: Array, scene: Scene, fewest: int, within: float = MATCH_WITHIN
) -> Array | None:
    if len(old) < fewest:
        return None
    matrix, fits = cv2.estimateAffinePartial2D(old, new, ransacReprojThreshold=within, maxIters=500)
    if matrix is None or fits.sum() < fewest or not _spread_out(old[fits.ravel() > 0], scene):
        return None
    zoom = float(np.hypot(*matrix[0, :2]))
    return np.asarray(matrix) if 1 / LARGEST_ZOOM < zoom < LARGEST_ZOOM else None


def _spread_out(points: Array, scene: Scene) -> bool:
    """One die, or one hand, can move as a whole too. The table is told by its size."""
    return bool(np.ptp(points, axis=0).max() > LEAST_SPREAD * max(scene.detail.shape))


def shift_of_dice(old: Sequence[Die], new: Sequence[Die]) -> Array | None:
    """The matrix that takes the old dice onto the new, if they show the same faces and pattern.

    This serves on a plain table, and where the camera's move changes the perspective. Two dice
    always make the same pattern, so they must also keep their distance and direction.
    """
    same_faces = sorted(die.face for die in old) == sorted(die.face for die in new)
    if not same_faces or not 2 <= len(old) <= MOST_DICE_FITTED:
        return None
    old_places, new_places = (np.array([complex(d.x, d.y) for d in dice]) for dice in (old, new))
    distances = np.abs(old_places[:, None] - old_places)
    first, second = np.unravel_index(distances.argmax(), distances.shape)
    width = float(np.median([die.size for die in new]))
    same_face = np.array([[one.face == other.face for other in new] for one in old])
    for new_first, new_second in permutations(range(len(new)), 2):
        if not (same_face[first, new_first] and same_face[second, new_second]):
            continue
        # As complex numbers, a turn with a zoom is one multiplication.
        turn = (new_places[new_second] - new_places[new_first]) / (
            old_places[second] - old_places[first]
        )
        offset = new_places[new_first] - turn * old_places[first]
        misses = np.abs((turn * old_places + offset)[:, None] - new_places)
        worst_miss = np.where(same_face, misses, np.inf).min(axis=1).max()
        if len(old) == 2:
            worst_miss = abs(turn - 1) * distances.max()
        if worst_miss < DIE_FITS_WITHIN * width and 1 / LARGEST_ZOOM < abs(turn) < LARGEST_ZOOM:
            return np.array(
                [[turn.real, -turn.imag, offset.real], [turn.imag, turn.real, offset.imag]]
            )
    return None


def shift_of_one_die(old: Sequence[Die], new: Die) -> Array | None:
    """The matrix that takes a lone old die onto the new one, if they show the same face."""
    if [die.face for die in old] != [new.face]:
        return None
    return np.array([[1, 0, new.x - old[0].x], [0, 1, new.y - old[0].y]])


def aligned_by_shading(before: Array, now: Array, guess: Array) -> Array | None:
    """The shift between two small grey pictures, by their shading. It needs no corners."""
    stop_when = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 25, 1e-4)
    start = scaled(guess, 0.5).astype(np.float32)
    halves = cv2.pyrDown(before), cv2.pyrDown(now)
    try:
        return scaled(cv2.findTransformECC(*halves, start, cv2.MOTION_EUCLIDEAN, stop_when)[1], 2)
    except cv2.error:  # This is how it says that the pictures have too little in common.
        return None


def then(first: Array, second: Array) -> Array:
    """The shift that is one shift and then another."""
    return np.asarray(second @ np.vstack([first, (0, 0, 1)]))


def scaled(matrix: Array, scale: float) -> Array:
    """The same shift, for a picture that is `scale` times as large."""
    return np.asarray(matrix * (1, 1, scale))


def largest_move(matrix: Array, shape: tuple[int, ...]) -> float:
    """How far the shift moves any corner of a picture of this shape, in its pixels."""
    if matrix is UNMOVED:
        return 0.0
    height, width = shape[:2]
    corners = np.array([(0, 0, 1), (width, 0, 1), (0, height, 1), (width, height, 1)])
    return float(np.linalg.norm(corners @ (matrix - UNMOVED).T, axis=1).max())
