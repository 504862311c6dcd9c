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
FINEST, COARSEST = 0.022, 0.08  # die widths: the detail that is compared
# The networks place a die only so well, so a top is tried at each of these shifts, zooms and skews.
SHIFTS = (-0.03, 0, 0.03)
ZOOMS = (0.91, 1, 1.1)
SKEWS = (0, 0.07, -0.07, 0.07j, -0.07j)
# Leans. The dice at the edge of an overhead view lean too, but their tops are not squashed.
OVERHEAD, SLANTED = 0.35, 0.6

# Of likeness, which is a correlation
ALIKE = 0.89  # A 5 and a 6 in one font come close to this.
FAIRLY_ALIKE = 0.78  # will do where no numeral that has not been taught is to be feared
CLEAR_LEAD = 0.04  # over the likest lesson of another face
TIMES_NEARER = 1.9  # to a perfect likeness than that lesson is
WORTH_A_GUESS = 0.6
NOTHING_NEW = 0.96

log = logging.getLogger(__name__)


def _sampling(tries: Iterable[tuple[float, float, float, complex]]) -> Array:
    """For `cv2.remap`: a row for each ring of each try, and a column for each spoke."""
    circles = RINGS[:, None] * np.exp(2j * np.pi * np.arange(SPOKES) / SPOKES)
    places = np.concatenate(
        [(circles + skew * circles.conj()) * zoom + complex(x, y) for x, y, zoom, skew in tries]
    )
    return np.asarray([places.real * DIE, places.imag * DIE], np.float32)


_AS_IT_IS = _sampling([(0, 0, 1, 0)])
_EVERY_TRY = _sampling(product(SHIFTS, SHIFTS, ZOOMS, SKEWS))
_AREAS = (RINGS / RINGS.sum() / SPOKES).astype(np.float32)[:, None]
_PIXELS = np.array(np.meshgrid(range(SIDE), range(SIDE)), np.float32)
_FROM_THE_MIDDLE = np.hypot(*(_PIXELS - (SIDE - 1) / 2)) / DIE


def top_of(frame: Array, die: Die) -> Array:
    """A small picture of a die's top, as if from straight above."""
    lean = np.array(die.lean)
    slant = hypot(*die.lean)
    stretch = 1 / max(1 - slant**2, 0.1) ** 0.5 - 1
    stretch *= float(np.interp(slant, (OVERHEAD, SLANTED), (0, 1)))
    warp = np.eye(2) + stretch * np.outer(lean, lean) / max(slant**2, 1e-6)
    return cut(frame, np.array([die.x, die.y]), warp * DIE / die.size, SIDE)


def lesson_of(top: Array, face: int) -> Lesson:
    """The lesson that this top stands for this face."""
    return Lesson(face, cv2.imencode(".png", top)[1].tobytes())


def _ink(top: Array) -> Array:
    """How much each pixel is in the colour of the print, without the table around the die."""
    colours: Array = cv2.GaussianBlur(top.astype(np.float32), (0, 0), 0.6)
    colours -= np.median(colours[_FROM_THE_MIDDLE < 0.38], axis=0)
    middle = colours[_FROM_THE_MIDDLE < 0.22]
    towards_ink = np.linalg.eigh(middle.T @ middle)[1][:, -1]
    towards_ink *= np.sign(((middle @ towards_ink) ** 3).sum())
    ink = np.maximum(colours @ towards_ink, 0)
    # What can be reached from beyond the top, without crossing the die's own colour, is no print.
    beyond = np.where(_FROM_THE_MIDDLE > 0.58, ink, 0)
    for _ in range(DIE // 3):
        beyond = np.minimum(cv2.dilate(beyond, np.ones((3, 3), np.uint8)), ink)
    return np.asarray(ink - beyond)


def _spectra(top: Array, sampling: Array) -> Array:
    """For each try and each ring about the middle of the print, the Fourier transform."""
    ink = _ink(top)
    fine, coarse = (cv2.GaussianBlur(ink, (0, 0), DIE * size) for size in (FINEST, COARSEST))
    weights = np.maximum(fine - 0.3 * fine[_FROM_THE_MIDDLE < 0.3].max(), 0) + 1e-6
    weights *= np.exp(-((_FROM_THE_MIDDLE / 0.45) ** 4))
    xs, ys = sampling + (_PIXELS * weights).sum((1, 2), keepdims=True) / weights.sum()
    rings: Array = cv2.remap(fine - coarse, xs, ys, cv2.INTER_LINEAR)
    rings = rings.reshape(-1, len(RINGS), SPOKES)
    rings = rings - (rings * _AREAS).sum((1, 2), keepdims=True)
    rings *= np.sqrt(_AREAS)
    rings /= np.sqrt(np.square(rings).sum((1, 2), keepdims=True)) + 0.01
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
    is_clear: bool


def best_match(top: Array, lessons: Sequence[Lesson], beside_pips: bool = False) -> Match | None:
    """None if there are no lessons. `beside_pips` says that other dice in the picture have pips."""
    if not lessons:
        return None
    scores = list(zip(likenesses(top, lessons), (lesson.face for lesson in lessons), strict=True))
    likeness, face = max(scores)
    rival = max((score for score, other in scores if other != face), default=0)
    all_taught = {face for _, face in scores} >= set(range(1, 7))
    enough = FAIRLY_ALIKE if beside_pips or all_taught else ALIKE
    least = max(enough, rival + CLEAR_LEAD, 1 - (1 - rival) / TIMES_NEARER)
    return Match(face, likeness, likeness > least)
