"""Tells tops without pips apart, by comparing their pictures at every angle.

A top is sampled on rings around its middle, where turning it only shifts each ring. So one Fourier
transform correlates two tops at all angles at once. No network is used, and a lesson therefore
outlasts any change of the weights.
"""

import logging
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import hypot
from typing import NamedTuple

import cv2
import numpy as np

from farkle_pi.events.camera_events import Die
from farkle_pi.events.lessons import Lesson
from farkle_pi.vision.net_io import Array, cut

SIDE = 64  # pixels
DIE = 44  # pixels of those to a die's width
SPOKES = 48
RINGS = np.linspace(0.03, 0.37, 10)  # die widths
FINEST, COARSEST = 0.022, 0.2  # die widths: the detail that is compared
# The networks place a die only so well, so a top is tried at each of these shifts and zooms.
SHIFTS = np.linspace(-0.09, 0.09, 7)
ZOOMS = (0.91, 1, 1.1)

# Of likeness, which is a correlation
ALIKE = 0.7
CLEAR_LEAD = 0.05  # over the likest lesson of another face
NOTHING_NEW = 0.93

log = logging.getLogger(__name__)


def _sampling(tries: Iterable[tuple[float, float, float]]) -> tuple[Array, Array]:
    """For `cv2.remap`: a row for each ring of each try, and a column for each spoke."""
    circles = RINGS[:, None] * np.exp(2j * np.pi * np.arange(SPOKES) / SPOKES)
    places = np.concatenate([circles * zoom + complex(x, y) for x, y, zoom in tries]) * DIE
    places += complex(SIDE - 1, SIDE - 1) / 2
    return places.real.astype(np.float32), places.imag.astype(np.float32)


_AS_IT_IS = _sampling([(0, 0, 1)])
_EVERY_TRY = _sampling(product(SHIFTS, SHIFTS, ZOOMS))
_AREAS = (RINGS / RINGS.sum() / SPOKES).astype(np.float32)[:, None]


def top_of(frame: Array, die: Die) -> Array:
    """A small picture of a die's top, as if from straight above."""
    lean = np.array(die.lean)
    slant = hypot(*die.lean)
    stretch = 1 / max(1 - slant**2, 0.1) ** 0.5 - 1
    warp = np.eye(2) + stretch * np.outer(lean, lean) / max(slant**2, 1e-6)
    return cut(frame, np.array([die.x, die.y]), warp * DIE / die.size, SIDE)


def lesson_of(top: Array, face: int) -> Lesson:
    """The lesson that this top stands for this face."""
    return Lesson(face, cv2.imencode(".png", top)[1].tobytes())


def _spectra(top: Array, sampling: tuple[Array, Array]) -> Array:
    """For each try and ring, the Fourier transform. The top's light and contrast are evened out."""
    grey = cv2.cvtColor(top, cv2.COLOR_BGR2GRAY).astype(np.float32)
    fine, coarse = (cv2.GaussianBlur(grey, (0, 0), DIE * size) for size in (FINEST, COARSEST))
    rings = cv2.remap(fine - coarse, *sampling, cv2.INTER_LINEAR).reshape(-1, len(RINGS), SPOKES)
    rings = rings - (rings * _AREAS).sum((1, 2), keepdims=True)
    rings *= np.sqrt(_AREAS)
    rings /= np.sqrt(np.square(rings).sum((1, 2), keepdims=True)) + 0.05
    return np.fft.rfft(rings)


@lru_cache(maxsize=256)
def _pattern(png: bytes) -> Array:
    top = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR) if png else None
    if top is None or top.shape != (SIDE, SIDE, 3):
        log.warning("A lesson's picture is damaged, so it matches nothing")
        top = np.zeros((SIDE, SIDE, 3), np.uint8)
    return np.asarray(_spectra(top, _AS_IT_IS)[0].conj())


def likenesses(top: Array, lessons: Sequence[Lesson]) -> list[float]:
    """How like each lesson a top is, up to 1, at the angle and place where it is most so."""
    if not lessons:
        return []
    tries = _spectra(top, _EVERY_TRY).transpose(2, 0, 1)
    patterns = np.stack([_pattern(lesson.png) for lesson in lessons], 1).transpose(2, 0, 1)
    return list(np.fft.irfft(tries @ patterns, axis=0).max((0, 1)).tolist())


class Match(NamedTuple):
    """The face whose lesson is most like a top."""

    face: int
    likeness: float
    lead: float  # over the next face

    @property
    def is_clear(self) -> bool:
        return self.likeness > ALIKE and self.lead > CLEAR_LEAD


def best_match(top: Array, lessons: Sequence[Lesson]) -> Match | None:
    """None if there are no lessons."""
    if not lessons:
        return None
    scores = list(zip(likenesses(top, lessons), (lesson.face for lesson in lessons), strict=True))
    likeness, face = max(scores)
    rival = max((score for score, other in scores if other != face), default=0)
    return Match(face, likeness, likeness - rival)
