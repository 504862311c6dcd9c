"""Reads the dice in a picture."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Self, TypeVar

import cv2
import msgspec
import numpy as np

from farkle_pi.events.camera_events import Die, Doubt
from farkle_pi.events.lessons import NOT_A_DIE, Lesson
from farkle_pi.support.errors import PictureError
from farkle_pi.vision.confidence import (
    FAINT_MISS,
    IS_A_DIE,
    SAME_DIE,
    Candidate,
    chance_of_low_view,
    may_be_tumbling,
)
from farkle_pi.vision.kinship import weighed_by_kin, with_a_lone_die
from farkle_pi.vision.net_io import Array, View
from farkle_pi.vision.nets import SECOND_LOOKS, Look, Nets
from farkle_pi.vision.pictures import PictureSource, name_of, open_shrunk
from farkle_pi.vision.search import search_all_sizes, search_one_size, usual_width
from farkle_pi.vision.stacks import stacked_die
from farkle_pi.vision.tops import WORTH_A_GUESS, best_match, top_of
from farkle_pi.vision.verdict import MOST_DICE, verdict
from farkle_pi.vision.verdict import Reading as Reading

CLEAR_VIEW = 0.95
_Placed = TypeVar("_Placed", Die, Doubt)


def of_a_file(reading: Reading, shrunk: int, name: object) -> Reading:
    """A reading in the pixels of its file, which was made `shrunk` times smaller to be read."""

    def enlarged(it: _Placed) -> _Placed:
        return msgspec.structs.replace(it, x=it.x * shrunk, y=it.y * shrunk, size=it.size * shrunk)

    if len(reading.dice) > MOST_DICE:
        raise PictureError(f"{name}: it shows more than {MOST_DICE} dice")
    return replace(
        reading,
        dice=tuple(map(enlarged, reading.dice)),
        doubts=tuple(map(enlarged, reading.doubts)),
        lookalikes=tuple(map(enlarged, reading.lookalikes)),
    )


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


def _as_taught(
    frame: Array, candidate: Candidate, lessons: Sequence[Lesson], beside_pips: bool
) -> Candidate | None:
    """A top without pips, as the lessons name it. None if they say that it is no die."""
    match = best_match(top_of(frame, candidate.as_die(sure=False)), lessons, beside_pips)
    if not match or (candidate.may_well_be_pips and match.face != candidate.face):
        return candidate
    if match.is_clear:
        return None if match.face == NOT_A_DIE else candidate.taught(match.face)
    if match.face != NOT_A_DIE and match.likeness > WORTH_A_GUESS:
        return candidate.guessed(match.face)
    return candidate


class Reader:
    """Finds and reads dice of any size and colour, from above or the side, with no calibration.

    `weights` is a folder with other networks than those that come with the package. Raises
    `InvalidInputError` if they cannot be loaded. `lessons` name the tops that have no pips. They
    are gone through afresh whenever such a top is seen, so they may change.
    """

    def __init__(
        self, weights: str | PathLike[str] | None = None, lessons: Iterable[Lesson] = ()
    ) -> None:
        cv2.setNumThreads(1)
        self._nets = Nets(Path(weights) if weights else None)
        self._lessons = lessons

    def without_lessons(self) -> Self:
        """A reader that shares these networks, and has been taught nothing."""
        untaught = copy(self)
        untaught._lessons = ()
        return untaught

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
        candidates = self._candidates(frame, looks, low_view, warps, die_size)
        dice = [candidate for candidate in candidates if candidate.is_a_die]
        stacked = stacked_die(self._nets, frame, dice, warps)
        return verdict(frame, candidates, stacked, likelier if is_clear else None)

    def spot(self, frame: Array, die_size: float) -> list[Die]:
        """Find dice of this width that may be tumbling, quickly. Their faces are only guesses."""
        dice: list[Die] = []
        for look in search_one_size(self._nets, frame, die_size, View.OVERHEAD):
            die = Die(1, look.x, look.y, look.width, sure=False)
            is_apart = all(die.widths_from(other) > SAME_DIE for other in dice)
            if is_apart and may_be_tumbling(look, die_size):
                dice.append(die)
        return dice

    def _candidates(
        self,
        frame: Array,
        looks: Sequence[Look],
        low_view: float,
        warps: Array,
        die_size: float | None,
    ) -> list[Candidate]:
        """One candidate for each thing found. What is not plain at once gets a second look."""
        usual = usual_width(looks)
        first = _one_for_each_thing([Candidate.of(look, low_view, usual) for look in looks])
        plain = [candidate for candidate in first if candidate.is_plain]
        doubted = [candidate.look.peak for candidate in first if not candidate.is_plain]
        if not doubted:
            return plain
        again = self._nets.classify(frame, doubted, warps)
        second = [Candidate.of(look, low_view, usual) for look in again]
        weighed = with_a_lone_die(weighed_by_kin(frame, plain + second, die_size))
        return _one_for_each_thing(self._with_lessons(frame, weighed))

    def _with_lessons(self, frame: Array, candidates: Sequence[Candidate]) -> list[Candidate]:
        """The candidates, with the tops that were taught named. No die with pips is touched."""
        strange = [c for c in candidates if c.is_unknown and c.presence > FAINT_MISS]
        others = [c for c in candidates if not (c.is_unknown and c.presence > FAINT_MISS)]
        lessons = list(self._lessons) if strange else []
        beside_pips = any(c.is_plainly_a_die for c in others)
        named = (_as_taught(frame, c, lessons, beside_pips) for c in strange)
        return others + [candidate for candidate in named if candidate]
