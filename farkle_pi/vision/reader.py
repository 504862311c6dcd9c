"""Reads the dice in a picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot, log2
from os import PathLike
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from farkle_pi.errors import PictureError
from farkle_pi.events import Die
from farkle_pi.vision.doubts import IS_A_DIE, NEAR_MISS, confidence, presence, trusted
from farkle_pi.vision.nets import Look, Nets, Peak
from farkle_pi.vision.pictures import open_picture
from farkle_pi.vision.views import Array

DICE_ACROSS = (4.5, 10, 22, 46)  # the sizes to try, as dice along the picture's longer side
MOST_DICE_ACROSS = 80
COARSER = 1.15  # dice of a known size are found as well in a slightly smaller picture
MOST_PEAKS = 80
VOTES_A_SIZE = 3
TURNS = (23, 113, 203, 293)


@dataclass(frozen=True)
class Reading:
    """The dice in a picture, lowest face first. `sure` covers their faces and their count."""

    dice: tuple[Die, ...]
    sure: bool

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]


def _plain(look: Look) -> bool:
    return bool(look.odds[0] > 0.95 or (look.odds[look.face] > 0.97 and look.awkward < 0.1))


def _overlap(one: Look, other: Look) -> bool:
    return hypot(one.x - other.x, one.y - other.y) < 0.31 * (one.width + other.width)


def _as_frame(picture: str | PathLike[str] | Array) -> Array:
    if not isinstance(picture, np.ndarray):
        return open_picture(Path(picture))
    if picture.dtype != np.uint8 or picture.shape[2:] not in ((), (3,), (4,)) or picture.ndim < 2:
        raise PictureError(
            f"a frame is grey, BGR or BGRA bytes, not {picture.dtype} {picture.shape}"
        )
    if not picture.size:
        raise PictureError("the frame is empty")
    if picture.ndim == 2:
        return cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)
    return np.ascontiguousarray(picture[..., :3])


class Reader:
    """Finds and reads dice of any size and colour. It needs no calibration.

    `weights` is a folder with other networks than those that come with the package.
    """

    def __init__(self, weights: str | PathLike[str] | None = None) -> None:
        cv2.setNumThreads(1)
        self._nets = Nets(Path(weights) if weights else None)

    def read(self, picture: str | PathLike[str] | Array, die_size: float | None = None) -> Reading:
        """Read a file or an OpenCV frame. `die_size`, a die's width in pixels, saves time."""
        frame = _as_frame(picture)
        width = die_size * COARSER if die_size else self._likeliest_width(frame)
        if not width:
            return Reading((), sure=True)
        peaks = self._nets.find(frame, max(width, max(frame.shape) / MOST_DICE_ACROSS))
        looks = self._examine(frame, peaks[:MOST_PEAKS])
        found = [look for look in looks if presence(look) > IS_A_DIE]
        dice = [
            Die(
                face=look.face,
                x=round(look.x, 1),
                y=round(look.y, 1),
                size=round(look.width, 1),
                sure=sure,
                confidence=round(confidence(look), 4),
                red=look.red > 0.5,
                odds=tuple(look.odds[1:].round(5).tolist()),
            )
            for look, sure in zip(found, trusted(found, frame.shape), strict=True)
        ]
        counted = not any(NEAR_MISS < presence(look) <= IS_A_DIE for look in looks)
        sure = counted and len(peaks) <= MOST_PEAKS and all(die.sure for die in dice)
        return Reading(tuple(sorted(dice, key=lambda die: (die.face, die.x))), sure)

    def _likeliest_width(self, frame: Array) -> float | None:
        """The width that the most convincing dice of all sizes agree on."""
        votes: list[Look] = []
        for across in DICE_ACROSS:
            # The last size costs more than all the rest, and plain dice make it needless.
            if across == DICE_ACROSS[-1] and any(
                v.face > 1 and _plain(v) and presence(v) > 0.85 for v in votes
            ):
                break
            peaks = self._nets.find(frame, max(frame.shape) / across)[:VOTES_A_SIZE]
            votes += self._nets.look_at_all(frame, [peak for peak in peaks if peak.heat > 0.2])
        votes = [vote for vote in votes if presence(vote) > NEAR_MISS / 2]
        if not votes:
            return None
        # Any round spot passes for a 1, so a 1 has less say.
        say = [presence(vote) ** 6 * (0.4 if vote.face == 1 else 1) for vote in votes]

        def allies(vote: Look) -> list[int]:
            return [
                i for i, other in enumerate(votes) if abs(log2(other.width / vote.width)) < 0.45
            ]

        party = max(map(allies, votes), key=lambda party: sum(say[i] for i in party))
        return median(votes[i].width for i in party)

    def _examine(self, frame: Array, peaks: Sequence[Peak]) -> list[Look]:
        """One look for each thing found. What is not plain at once is centred and turned."""
        first = self._nets.look_at_all(frame, peaks)
        looks = [look for look in first if _plain(look)]
        doubted = [look.peak for look in first if not _plain(look)]
        looks += self._nets.look_at_all(frame, doubted, TURNS)
        apart: list[Look] = []
        for look in sorted(looks, key=presence, reverse=True):
            if not any(_overlap(look, other) for other in apart):
                apart.append(look)
        return apart
