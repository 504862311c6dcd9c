"""Puts dice and their shadows on a canvas. Places on the table are in die widths."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np
from numpy.random import Generator

from farkle_pi.sim.cube import Lamp, draw_die, project
from farkle_pi.sim.looks import Look
from farkle_pi.sim.paint import Array, floats, heading, paste, unit


@dataclass(frozen=True)
class Piece:
    """A die as it lies. `tip` tilts it towards `tip_way`, and `lift` raises it off the table."""

    face: int
    x: float
    y: float
    yaw: float = 0.0
    look: Look = field(default_factory=Look)
    scale: float = 1.0
    tip: float = 0.0
    tip_way: float = 0.0
    lift: float = 0.0

    @cached_property
    def turn(self) -> Array:
        """The rotation from the die's own axes to the table's."""
        hinge = np.array([*heading(self.tip_way + np.pi / 2), 0.0]) * self.tip
        return floats(cv2.Rodrigues(hinge)[0] @ cv2.Rodrigues(np.array([0, 0, self.yaw], float))[0])

    @cached_property
    def top(self) -> Array:
        """The middle of the top face. Height counts from the top of an ordinary die."""
        middle = floats([self.x, self.y, self.lift + self.scale / 2 - 1])
        return floats(middle + self.turn[:, 2] * self.scale / 2)


@dataclass(frozen=True)
class Stage:
    """A camera and a lamp over the table."""

    width: float  # pixels to a die
    origin: Array  # the pixel over the table's (0, 0)
    camera: Array = field(default_factory=lambda: floats([0, 0, 18]))
    axes: Array = field(default_factory=lambda: floats([[1, 0, 0], [0, 1, 0]]))
    lamp: Lamp = field(default_factory=lambda: Lamp(unit([0.35, -0.3, 1])))
    shadow_depth: float = 0.4
    shadow_blur: float = 0.1

    def eye(self, piece: Piece) -> Array:
        """The direction from a die to the camera."""
        return unit(self.camera - piece.top)

    def pixels(self, piece: Piece, points: Array) -> Array:
        """Where points of a die, in half widths from the middle of its top, are in the picture."""
        offsets = points @ piece.turn.T * piece.scale / 2 + [0, 0, piece.top[2]]
        flat = project(offsets, self.eye(piece), self.axes) + self.axes[:, :2] @ piece.top[:2]
        return floats(flat * self.width + self.origin)

    def shade(self, canvas: Array, pieces: Sequence[Piece]) -> None:
        """Darken the canvas where the dice's shadows fall."""
        mask = np.zeros(canvas.shape[:2], np.uint8)
        slant = self.lamp.direction / self.lamp.direction[2]
        for piece in pieces:
            foot = floats([(x, y, -2) for x in (-0.92, 0.92) for y in (-0.92, 0.92)])
            cast = foot - (piece.turn.T @ [slant[0], slant[1], 0]) * 1.9
            outline = self.pixels(piece, np.vstack([foot, cast]))
            cv2.fillConvexPoly(mask, cv2.convexHull(outline.astype(np.int32)), (255,), cv2.LINE_AA)
        soft = cv2.GaussianBlur(mask, (0, 0), min(7, self.width * self.shadow_blur))
        canvas *= (1 - soft * np.float32(self.shadow_depth / 255))[..., None]

    def draw(self, rng: Generator, canvas: Array, pieces: Sequence[Piece]) -> Array:
        """Draw the dice. Returns which one shows at each pixel, or -1."""
        self.shade(canvas, pieces)
        shows = np.full(canvas.shape[:2], -1, np.int16)
        distances = [np.linalg.norm(self.camera - p.top) - 9 * p.lift for p in pieces]
        for index in np.argsort(distances)[::-1]:
            piece = pieces[index]
            if piece.lift:  # its shadow falls on the die beneath
                self.shade(canvas, [piece])
            centre = self.pixels(piece, floats([[0, 0, 0]]))[0]
            sprite, left, top = draw_die(
                rng,
                piece.look,
                piece.face,
                piece.turn,
                self.eye(piece),
                self.axes,
                self.lamp,
                self.width * piece.scale,
                centre,
            )
            place, cover = paste(canvas, sprite, left, top)
            shows[place][cover > 0.5] = index
        return shows
