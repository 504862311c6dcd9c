"""Films acts in a drawn tray: dice tumble in, and a hand reaches for them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from farkle_pi.sim.acts import DIE, TRAY, Cube, Lay
from farkle_pi.sim.hand import draw_hand
from farkle_pi.sim.looks import Look
from farkle_pi.sim.paint import Array, clouds, floats, paste, pixel, to_bytes
from farkle_pi.sim.stage import Piece, Stage

FRAME = 1 / 15  # seconds
FELT, WOOD = floats([0.25, 0.42, 0.1]), floats([0.3, 0.45, 0.62])
IVORY = Look()
HAND_STAYS = 3  # frames in view after a throw


class Film:
    """Draws the frames that a camera above the tray would take.

    Args:
        size: The width and height of a frame, in pixels.
        looks: How the dice look. With several, each player has their own dice.
    """

    def __init__(
        self, seed: int, size: tuple[int, int] = (640, 480), looks: Sequence[Look] = (IVORY,)
    ) -> None:
        self._rng, self._looks = np.random.default_rng(seed), looks
        self._stage = Stage(size[1] / 1.1 * DIE / TRAY, floats(size) / 2)
        self._empty = self._tray(size[::-1])
        self._hand = self._drawn_hand()
        self.dice: tuple[Cube, ...] = ()
        self._canvas, self.frame = self._empty, to_bytes(self._empty)

    @property
    def die_width(self) -> float:
        """How wide a die is in a frame, in pixels."""
        return self._stage.width

    def _tray(self, shape: tuple[int, ...]) -> Array:
        canvas = WOOD * (1 + 0.08 * clouds(self._rng, shape, 4, 90))[..., None]
        reach = self._stage.width * TRAY / DIE / 2
        (left, top), (right, bottom) = (
            pixel(self._stage.origin + side * reach) for side in (-1, 1)
        )
        rim = round(self._stage.width / 4)
        cv2.rectangle(
            canvas, (left - rim, top - rim), (right + rim, bottom + rim), (0.1, 0.16, 0.26), -1
        )
        felt = FELT * (1 + 0.04 * clouds(self._rng, shape, 300))[..., None]
        canvas[top:bottom, left:right] = felt[top:bottom, left:right]
        return floats(canvas)

    def _drawn_hand(self) -> Array:
        """A sprite that points up, with its fingertips at the top."""
        width = self._stage.width / 2  # it only ever hurries past
        canvas = np.zeros((round(width * 18), round(width * 11), 3), np.float32)
        cover = draw_hand(self._rng, canvas, floats([5.5, 0.3]) * width, -np.pi / 2, width)
        return cv2.resize(np.dstack([canvas, cover]), None, fx=2, fy=2)

    def _piece(self, die: Cube) -> Piece:
        look = self._looks[die.owner % len(self._looks)]
        look = replace(look, red_faces=(die.face,)) if die.red else look
        x, y = (die.x - TRAY / 2) / DIE, (die.y - TRAY / 2) / DIE
        return Piece(die.face, x, y, die.yaw, look, tip=die.tip, lift=die.height / DIE)

    def place_of(self, die: Cube) -> tuple[float, float]:
        """Where a die is, as shares of the frame's width and height."""
        piece = self._piece(die)
        x, y = (
            floats([piece.x, piece.y]) * self._stage.width + self._stage.origin
        ) / self.frame.shape[1::-1]
        return float(x), float(y)

    def _with(self, under: Array, pieces: Sequence[Piece]) -> Array:
        """A copy of the picture `under`, with these dice drawn on it."""
        canvas = under.copy()
        side = round(4 * self._stage.width)
        for piece in pieces:
            # Each in a patch of its own, for speed, and with its own seed, to look the same again.
            middle = floats([piece.x, piece.y]) * self._stage.width + self._stage.origin
            left, top = pixel(np.maximum(middle - side / 2, 0))
            stage = replace(self._stage, origin=self._stage.origin - (left, top))
            rng = np.random.default_rng(round(abs(piece.yaw) * 1000))
            stage.draw(rng, canvas[top : top + side, left : left + side], [piece])
        return canvas

    def still(self, dice: Sequence[Cube]) -> Array:
        """Show these dice at once, with no motion, and return the frame."""
        self.dice = tuple(dice)
        self._canvas = self._with(self._empty, [self._piece(die) for die in dice])
        self.frame = to_bytes(self._canvas)
        return self.frame

    def frames(self, lay: Lay) -> Iterator[Array]:
        """The frames of the motion that leads to `lay`. `frame` then shows it at rest."""
        new = [die for die in lay.dice if die not in self.dice]
        touched = new + [die for die in self.dice if die not in lay.dice]
        if lay.flight:
            yield from self._flying(lay)
        elif lay.thrown and new:
            yield from self._tumbling(lay, new)
        elif not lay.second_look:
            yield from self._reaching(lay, touched or [Cube(1, TRAY / 2, TRAY / 2)])

    def _flying(self, lay: Lay) -> Iterator[Array]:
        """The dice as physics moves them, while the hand that threw them draws back."""
        untouched = [die for die in self.dice if all(die in dice for dice in lay.flight)]
        self.still(untouched)
        for number, dice in enumerate(lay.flight):
            canvas = self._with(self._canvas, [self._piece(d) for d in dice if d not in untouched])
            if lay.released_at and number < HAND_STAYS:
                self._add_hand(canvas, lay.released_at, 1 - number / HAND_STAYS)
            yield to_bytes(canvas)
        yield self.still(lay.dice)

    def _tumbling(self, lay: Lay, new: list[Cube]) -> Iterator[Array]:
        self.still([die for die in lay.dice if die not in new])
        for to_go in (0.6, 0.3, 0.1):
            rolling = [
                replace(
                    piece,
                    face=int(self._rng.integers(1, 7)),
                    x=piece.x * (1 - to_go) - 7 * to_go,
                    y=piece.y * (1 - to_go / 2),
                    yaw=piece.yaw + 5 * to_go,
                    tip=self._rng.uniform(0.3, 0.8),
                )
                for piece in map(self._piece, new)
            ]
            yield to_bytes(self._with(self._canvas, rolling))
        yield self.still(lay.dice)

    def _reaching(self, lay: Lay, touched: list[Cube]) -> Iterator[Array]:
        fingertips = sum(die.x for die in touched) / len(touched), min(die.y for die in touched)
        for step, reach in enumerate((0.4, 0.8, 1, 0.7, 0.3)):
            if step == 3:
                self.still(lay.dice)
            canvas = self._canvas.copy()
            self._add_hand(canvas, fingertips, reach)
            yield to_bytes(canvas)
        yield self.frame

    def _add_hand(self, canvas: Array, place: tuple[float, float], reach: float) -> None:
        """Draw a hand that has come this share of the way from the near edge to a place."""
        x, y = (floats(place) - TRAY / 2) / DIE * self._stage.width + self._stage.origin
        bottom = len(canvas)
        top = bottom + (y - self._stage.width - bottom) * reach
        paste(canvas, self._hand, round(x - self._hand.shape[1] / 2), round(top))
