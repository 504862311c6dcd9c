"""Ray-casts one die. In its own space the die runs from -1 to 1, and its top is +z.

Points are kept as 3 x N arrays, which NumPy works through faster than N x 3.
"""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from farkle_pi.sim.looks import Look
from farkle_pi.sim.paint import Array, clouds, floats, unit

RAYS_ACROSS = 42  # a small die is drawn this fine and then shrunk
PRINT_REACH = 0.72  # from the middle of a face to the edge of an emblem


@dataclass(frozen=True)
class Lamp:
    """The light on a scene. `ambient` is the share of it that comes from all around."""

    direction: Array
    ambient: float = 0.6
    sharpness: float = 40.0
    ring: float = 0.0  # the angle of a ring light from its axis, in radians
    second: Array | None = None  # a window, which only adds glints


def _length(vectors: Array) -> Array:
    return floats(np.sqrt(np.einsum("ij,ij->j", vectors, vectors)) + 1e-9)


def _cast_rays(look: Look, starts: Array, eye: Array) -> tuple[Array, Array]:
    """Which rays meet the die, and where."""
    eye = eye[:, None] + np.float32(1e-5)
    middle, reach = starts / eye, 1 / np.abs(eye)
    along = (starts * eye).sum(0)
    chord = np.sqrt(np.maximum(look.sphere**2 + along**2 - (starts**2).sum(0), 0), dtype=np.float32)
    enter = np.maximum((middle - reach).max(0), along - chord)
    rays = np.flatnonzero(enter < np.minimum((middle + reach).min(0), along + chord))
    points = starts[:, rays] - enter[rays] * eye
    gap = np.zeros(len(rays), np.float32)
    for _ in range(4):  # walk on to the bevelled edges
        gap = np.maximum(_length(np.maximum(np.abs(points) - (1 - look.bevel), 0)) - look.bevel, 0)
        points -= gap * 1.2 * eye
    met = gap < 0.025
    return rays[met], points[:, met]


def _printed(mask: Array, flat: Array) -> Array:
    """How inked each point of a face is, by a square mask in its middle."""
    soft = np.pad(cv2.blur(mask, (3, 3)), 1)
    places = (flat / PRINT_REACH + 1) * len(soft) / 2
    column, row = np.clip(places, 0, len(soft) - 1).astype(int)
    return floats(soft[row, column] / 255)


@cache
def _lettering(words: str) -> Array:
    """A mask with a word to a line, each as large as fits."""
    mask, lines = Image.new("L", (96, 96)), words.split()
    for row, line in enumerate(lines):
        size = min(105 / len(lines), 9000 / ImageFont.load_default(100).getlength(line))
        middle = (48, 96 * (row + 0.5) / len(lines))
        font = ImageFont.load_default(size)
        ImageDraw.Draw(mask).text(middle, line, 255, font, "mm", stroke_width=size / 30)
    return np.asarray(mask)


def _face_noise(rng: Generator, flat: Array, pace: float) -> Array:
    """Smooth noise over a face."""
    waves = floats(rng.normal(0, pace, (6, 2))) @ flat + floats(rng.uniform(0, 7, (6, 1)))
    return floats(np.sin(waves).sum(0) / 1.7)


def _glare_curls(rng: Generator, flat: Array, from_pip: Array) -> Array:
    """The curls of glare where a glossy face sags around its pips."""
    level = np.minimum(from_pip, 3.5) - rng.uniform(1.3, 2.6) + 0.35 * _face_noise(rng, flat, 2)
    curls = np.clip(1 - np.abs(level) / rng.uniform(0.15, 0.4), 0, 1)
    return floats(curls * np.clip(_face_noise(rng, flat, 2) * 2, 0, 1))


def _nearest_pip(look: Look, face: int, flat: Array) -> Array:
    """Each point's offset from the nearest pip, in pip radii."""
    spots, radius = look.pips(face)
    distances = (spots**2).sum(1)[:, None] - 2 * spots @ flat
    return floats((flat - spots[distances.argmin(0)].T) / radius)


def _add_pips(
    rng: Generator, look: Look, face: int, points: Array, eye: Array, paint: Array, normals: Array
) -> None:
    """Paint the pips of the three faces that can show, and hollow them."""
    first = int(rng.choice([f for f in range(1, 7) if f not in (face, 7 - face)]))
    second = int(
        rng.choice([f for f in range(1, 7) if f not in (face, 7 - face, first, 7 - first)])
    )
    side = np.abs(points).argmax(0)
    for axis, shown in enumerate((first, second, face)):
        on = np.flatnonzero(side == axis)
        if not len(on):
            continue
        plane = [a for a in range(3) if a != axis]
        if axis < 2 and rng.random() < 0.5:
            plane.reverse()
        flat = points[plane][:, on]
        if look.clear:  # the far face's pips glow through
            bent = flat - eye[plane, None] * rng.uniform(0.5, 1.3)
            ghost = np.clip(1.3 - _length(_nearest_pip(look, 7 - shown, bent)), 0, 1)
            paint[:, on] += ghost * (look.body[:, None] + 0.1) * look.clear * rng.uniform(0, 0.6)
        offset = _nearest_pip(look, shown, flat)
        distance = _length(offset)
        inked = np.clip((1 - distance) * 7 + 0.5, 0, 1)
        if look.words:
            inked = _printed(_lettering(look.words[shown - 1]), flat)
        elif shown == look.logo:
            inked = _printed(look.emblem, flat)
        else:
            hollow = offset * np.clip((1.2 - distance) * 5, 0, 1) * look.dimple * 0.8
            normals[plane[0], on] -= hollow[0]
            normals[plane[1], on] -= hollow[1]
        if look.ripple and axis == 2:
            paint[:, on] += _glare_curls(rng, flat, distance) * look.ripple * (1 - inked)
        if look.wear:
            specks = np.clip(_face_noise(rng, flat, 9) - 1.9, 0, 0.5) * 2 * look.wear
            inked = np.abs(inked - specks)
        ink = look.red_ink if shown in look.red_faces else look.ink
        paint[:, on] += (ink[:, None] - paint[:, on]) * inked


def _light(look: Look, lamp: Lamp, turn: Array, eye: Array, normals: Array) -> tuple[Array, Array]:
    """How lit each point is, and the glints on it."""
    towards = turn.T @ lamp.direction
    lit = lamp.ambient + (1 - lamp.ambient) * np.maximum(towards @ normals, 0)
    lit /= lamp.ambient + (1 - lamp.ambient) * lamp.direction[2]
    off_axis = np.arccos(np.clip(unit(towards + eye) @ normals, -1, 1))
    glint = np.exp(-np.minimum((off_axis - lamp.ring) ** 2 * lamp.sharpness, 20))
    if lamp.second is not None:
        away = 1 - unit(turn.T @ lamp.second + eye) @ normals
        glint += 0.7 * np.exp(-np.minimum(away * 2 * lamp.sharpness, 20))
    flat = np.abs(normals).max(0) > 0.9995
    return lit, glint * look.gloss * np.where(flat, np.float32(0.22), np.float32(0.95))


def draw_die(
    rng: Generator,
    look: Look,
    face: int,
    turn: Array,
    eye: Array,
    axes: Array,
    lamp: Lamp,
    width: float,
    centre: Array,
) -> tuple[Array, int, int]:
    """A premultiplied BGRA sprite, and the left and top at which to paste it.

    `turn` takes the die's space to the table's, `eye` points at the camera, `axes` are the
    picture's x and y on the table, and `centre` is the pixel at the middle of the top face.
    """
    corners = floats([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-2, 0)])
    outline = project(corners @ turn.T, eye, axes) * width / 2 + centre
    left, top = (int(v) for v in np.floor(outline.min(0)))
    across, down = (int(v) + 2 for v in np.ptp(outline, axis=0))
    fine = max(1.0, RAYS_ACROSS / width)
    columns, rows = round(across * fine), round(down * fine)
    xs = floats(
        ((np.arange(columns) + 0.5) * across / columns - 0.5 + left - centre[0]) * 2 / width
    )
    ys = floats(((np.arange(rows) + 0.5) * down / rows - 0.5 + top - centre[1]) * 2 / width)
    right, below = (axes @ turn)[:, :, None, None]
    starts = (right * xs + below * ys[:, None]).reshape(3, -1)
    starts[2] += 1
    eye = turn.T @ eye
    rays, points = _cast_rays(look, starts, eye)

    normals = np.sign(points) * np.maximum(np.abs(points) - (1 - look.bevel), 0)
    normals /= _length(normals)
    ball = np.clip((_length(points) - look.sphere) * 25 + 1, 0, 1)
    normals += (points / np.float32(look.sphere) - normals) * ball
    paint = look.body[:, None] * (1 + np.float32(look.rim - 1) * ball)
    if look.vein is not None:
        veins = clouds(rng, (rows, columns), *look.vein_grain).ravel()[rays]
        paint += (look.vein[:, None] - paint) * np.clip(veins * 0.6 + 0.3, 0, 1)
    if look.clear:
        depths = clouds(rng, (rows, columns), rng.uniform(4, 10)).ravel()[rays]
        edges = np.sort(np.abs(points), axis=0)[1] ** 4 * rng.uniform(-0.6, 1)
        paint *= np.maximum(1 + look.clear * (depths * 0.22 + edges - 0.35), 0.1)
    _add_pips(rng, look, face, points, eye, paint, normals)
    lit, glint = _light(look, lamp, turn, eye, normals / _length(normals))

    sprite = np.zeros((rows * columns, 4), np.float32)
    sprite[rays, :3] = (paint * lit + glint).T
    sprite[rays, 3] = 1 - 0.15 * look.clear
    small = cv2.resize(
        sprite.reshape(rows, columns, 4), (across, down), interpolation=cv2.INTER_AREA
    )
    return small, left, top


def project(offsets: Array, eye: Array, axes: Array) -> Array:
    """Where offsets on the table fall in the picture, seen along `eye`."""
    return floats(np.linalg.solve(np.array([*axes, eye]).T, offsets.T)[:2].T)
