"""Reads the dice in a picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, starmap
from math import hypot, log2
from os import PathLike
from pathlib import Path
from statistics import median

import cv2
import numpy as np
from msgspec.structs import replace

from farkle_pi.errors import PictureError
from farkle_pi.events import Die, Reason
from farkle_pi.vision.confidence import (
    IS_A_DIE,
    agreement,
    confidence,
    near_miss,
    presence,
    trusted,
)
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.nets import Look, Nets, Peak
from farkle_pi.vision.pictures import PictureSource, name_of, open_shrunk

DICE_ACROSS = (4.5, 10, 22, 46)  # the sizes to try, as dice along the picture's longer side
MOST_DICE_ACROSS = 80
COARSER = 1.2  # dice of a known size are found as well in a slightly smaller picture
MOST_PEAKS = 100
MOST_DICE = 60  # with more, some may have fallen off the end of the peaks
VOTES_A_SIZE = 3
TURNS = (23, 113, 203, 293)


@dataclass(frozen=True)
class Reading:
    """The dice in a picture, lowest face first. `sure` covers their faces and their count."""

    dice: tuple[Die, ...]
    sure: bool
    reason: Reason | None = None

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]


def of_a_file(reading: Reading, shrunk: int, name: object) -> Reading:
    """In the pixels of a picture that was made so many times smaller to be read."""
    if len(reading.dice) > MOST_DICE:
        raise PictureError(f"{name}: it shows more than {MOST_DICE} dice")
    dice = (
        replace(die, x=die.x * shrunk, y=die.y * shrunk, size=die.size * shrunk)
        for die in reading.dice
    )
    return Reading(tuple(dice), reading.sure, reading.reason)


def _plain(look: Look) -> bool:
    return bool(look.odds[0] > 0.95 or (look.odds[look.face] > 0.97 and look.awkward < 0.1))


def _convincing(look: Look) -> bool:
    return _plain(look) and agreement(look) > 0.85


def _holds_dice(look: Look, others: Sequence[Look]) -> bool:
    """From afar, a square tray with dice in it is very like a die with pips."""
    return any(
        other.face > 1
        and _convincing(other)
        and other.width < look.width / 3
        and _overlap(look, other)
        for other in others
    )


def _likeliest_width(votes: Sequence[Look]) -> float:
    """The width that the best votes agree on. Any round spot passes for a 1, so it has less say."""

    def allies(vote: Look) -> list[Look]:
        return [other for other in votes if abs(log2(other.width / vote.width)) < 0.45]

    def say(party: list[Look]) -> float:
        return sum(agreement(vote) ** 6 * (0.4 if vote.face == 1 else 1) for vote in party)

    return median(vote.width for vote in max(map(allies, votes), key=say))


def _verdict(looks: Sequence[Look], shape: tuple[int, ...]) -> Reading:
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
        for look, sure in zip(found, trusted(found, shape), strict=True)
    ]
    counted = len(dice) <= MOST_DICE and not any(map(near_miss, looks))
    sure = counted and all(die.sure for die in dice)
    return Reading(tuple(sorted(dice, key=lambda die: (die.face, die.x))), sure)


def _overlap(one: Look, other: Look | Peak) -> bool:
    return hypot(one.x - other.x, one.y - other.y) < 0.31 * (one.width + other.width)


def _as_frame(picture: Array) -> Array:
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

    def read(self, picture: PictureSource | Array, die_size: float | None = None) -> Reading:
        """Read a file or an OpenCV frame. `die_size`, a die's width in pixels, saves time."""
        if not isinstance(picture, np.ndarray):
            frame, shrunk = open_shrunk(picture)
            return of_a_file(
                self.read(frame, die_size and die_size / shrunk), shrunk, name_of(picture)
            )
        frame = _as_frame(picture)
        return _verdict(self._looks(frame, die_size), frame.shape)

    def _looks(self, frame: Array, die_size: float | None) -> list[Look]:
        votes = [] if die_size else self._votes(frame)
        if not die_size and not votes:
            return []
        width = die_size * COARSER if die_size else _likeliest_width(votes)
        peaks = self._nets.find(frame, max(width, max(frame.shape) / MOST_DICE_ACROSS))
        # A die of quite another size than the rest shows only among the votes.
        for vote in filter(_convincing, votes):
            if not any(_overlap(vote, peak) for peak in peaks):
                peaks.insert(0, vote.peak)
        return self._examine(frame, peaks[:MOST_PEAKS])

    def _votes(self, frame: Array) -> list[Look]:
        """The likeliest dice at each size."""
        votes: list[Look] = []
        for across in DICE_ACROSS:
            # The last size costs more than all the rest, and two plain dice make it needless.
            plain = filter(_convincing, votes)
            if across == DICE_ACROSS[-1] and not all(starmap(_overlap, combinations(plain, 2))):
                break
            peaks = self._nets.find(frame, max(frame.shape) / across)[:VOTES_A_SIZE]
            votes += self._nets.look_at_all(frame, [peak for peak in peaks if peak.heat > 0.1])
        return [vote for vote in votes if agreement(vote) > 0.12 and not _holds_dice(vote, votes)]

    def _examine(self, frame: Array, peaks: Sequence[Peak]) -> list[Look]:
        """One look for each thing found. What is not plain at once is centred and turned."""
        first = self._nets.look_at_all(frame, peaks)
        looks = [look for look in first if _plain(look)]
        doubted = [look.peak for look in first if not _plain(look)]
        looks += self._nets.look_at_all(frame, doubted, TURNS)
        apart: list[Look] = []
        for look in sorted(looks, key=agreement, reverse=True):
            if not any(_overlap(look, other) for other in apart):
                apart.append(look)
        return apart
