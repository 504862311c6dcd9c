"""Reads the dice in a picture."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path

import cv2
import msgspec
import numpy as np

from farkle_pi.events.camera_events import Die, Reason
from farkle_pi.support.errors import PictureError
from farkle_pi.vision.confidence import (
    IS_A_DIE,
    Candidate,
    chance_of_low_view,
    faults,
    is_legible,
)
from farkle_pi.vision.net_io import Array, View
from farkle_pi.vision.nets import SECOND_LOOKS, Look, Nets
from farkle_pi.vision.pictures import PictureSource, name_of, open_shrunk
from farkle_pi.vision.reasons import is_black, is_blurred, is_burnt_out, reason_for_doubt
from farkle_pi.vision.search import search_all_sizes, search_one_size, usual_width
from farkle_pi.vision.stacks import stacked_die

MOST_DICE = 60  # with more, some may have been left out of the search
CLEAR_VIEW = 0.95


@dataclass(frozen=True)
class Reading:
    """The dice in a picture, lowest face first.

    `sure` covers their faces and their count. An unsure reading has a `reason` if the cause is one
    that a player can mend. `view` is where the camera is, if the dice showed it clearly.
    """

    dice: tuple[Die, ...]
    sure: bool
    reason: Reason | None = None
    view: View | None = field(default=None, compare=False, repr=False)

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]


def of_a_file(reading: Reading, shrunk: int, name: object) -> Reading:
    """A reading in the pixels of its file, which was made `shrunk` times smaller to be read."""
    if len(reading.dice) > MOST_DICE:
        raise PictureError(f"{name}: it shows more than {MOST_DICE} dice")
    dice = (
        msgspec.structs.replace(die, x=die.x * shrunk, y=die.y * shrunk, size=die.size * shrunk)
        for die in reading.dice
    )
    return replace(reading, dice=tuple(dice))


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


def _one_for_each_thing(candidates: Sequence[Candidate]) -> list[Candidate]:
    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=lambda candidate: -candidate.presence):
        covering = [stronger for stronger in kept if stronger.covers(candidate)]
        if not covering:
            kept.append(candidate)
        elif all(candidate.rivals(stronger) for stronger in covering):
            kept.append(replace(candidate, presence=IS_A_DIE, is_a_rival=True))
    return kept


def _as_die(candidate: Candidate, sure: bool) -> Die:
    x, y = candidate.top
    return Die(
        face=candidate.face,
        x=round(x, 1),
        y=round(y, 1),
        size=round(candidate.look.width, 1),
        sure=sure,
        confidence=round(candidate.confidence, 4),
        red=candidate.look.red > 0.5,
        odds=tuple(round(chance * candidate.look.is_die, 5) for chance in candidate.odds),
    )


def _dice_among(candidates: Sequence[Candidate]) -> list[Candidate]:
    return [candidate for candidate in candidates if candidate.presence > IS_A_DIE]


def _verdict(
    frame: Array, candidates: Sequence[Candidate], stacked: Candidate | None, view: View | None
) -> Reading:
    found = _dice_among(candidates)
    near_misses = [candidate for candidate in candidates if candidate.is_near_miss]
    # Blur and glare make a die look like nothing much, so then a faint candidate raises doubt.
    faint = [candidate for candidate in candidates if candidate.is_faint]
    if faint and is_blurred(frame, found):
        near_misses += faint
    elif found:
        near_misses += [candidate for candidate in faint if is_burnt_out(frame, candidate)]
    found_faults = faults(found, stacked)
    dice = [
        _as_die(candidate, sure=fault is None and is_legible(candidate, frame.shape))
        for candidate, fault in zip(found, found_faults, strict=True)
    ]
    dice.sort(key=lambda die: (die.face, die.x))
    counted = len(dice) <= MOST_DICE and not near_misses and (bool(dice) or not is_black(frame))
    if counted and all(die.sure for die in dice):
        return Reading(tuple(dice), True, None, view)
    return Reading(
        tuple(dice), False, reason_for_doubt(frame, found or near_misses, found_faults), view
    )


class Reader:
    """Finds and reads dice of any size and colour, from above or the side, with no calibration.

    `weights` is a folder with other networks than those that come with the package. Raises
    `InvalidInputError` if they cannot be loaded.
    """

    def __init__(self, weights: str | PathLike[str] | None = None) -> None:
        cv2.setNumThreads(1)
        self._nets = Nets(Path(weights) if weights else None)

    def read(
        self,
        picture: PictureSource | Array,
        die_size: float | None = None,
        view: View | None = None,
    ) -> Reading:
        """Read a file, its bytes, a Pillow image or an OpenCV frame, or raise `PictureError`.

        `die_size`, a die's width in pixels, saves time. `view` is that of an earlier reading
        from the same camera, and helps where the dice alone leave it open.
        """
        if not isinstance(picture, np.ndarray):
            frame, shrunk = open_shrunk(picture)
            shrunk_size = die_size / shrunk if die_size else None
            return of_a_file(self.read(frame, shrunk_size, view), shrunk, name_of(picture))
        frame = _as_frame(picture)
        if die_size:
            looks = search_one_size(self._nets, frame, die_size, view)
        else:
            looks = search_all_sizes(self._nets, frame)
        low_view = chance_of_low_view(looks, view)
        likelier = View.LOW if low_view > 0.5 else View.OVERHEAD
        is_clear = max(low_view, 1 - low_view) > CLEAR_VIEW
        # A crop may be turned over only if the view is surely from above.
        warps = SECOND_LOOKS[View.OVERHEAD if low_view < 1 - CLEAR_VIEW else View.LOW]
        candidates = self._candidates(frame, looks, low_view, warps)
        stacked = stacked_die(self._nets, frame, _dice_among(candidates), warps)
        return _verdict(frame, candidates, stacked, likelier if is_clear else None)

    def _candidates(
        self, frame: Array, looks: Sequence[Look], low_view: float, warps: Array
    ) -> list[Candidate]:
        """One candidate for each thing found. What is not plain at once gets a second look."""
        usual = usual_width(looks)
        first = _one_for_each_thing([Candidate.of(look, low_view, usual) for look in looks])
        plain = [candidate for candidate in first if candidate.is_plain]
        doubted = [candidate.look.peak for candidate in first if not candidate.is_plain]
        if not doubted:
            return plain
        second = self._nets.classify(frame, doubted, warps)
        return _one_for_each_thing(plain + [Candidate.of(look, low_view, usual) for look in second])
