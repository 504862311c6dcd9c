"""Notes the shapes that come into view while the tray moves, and any throw that never rests."""

from collections import Counter, deque
from collections.abc import Callable, Sequence

import cv2
import numpy as np

from farkle_pi.events.camera_events import Die
from farkle_pi.vision.net_io import Array
from farkle_pi.watching.last_still import as_event
from farkle_pi.watching.motion import Frame, Likeness, shifted_back, unmoved
from farkle_pi.watching.size_tracker import new_among
from farkle_pi.watching.spell import (
    LONGEST_BLUR,
    SAME_PLACE,
    Moving,
    Seen,
    Spell,
    sorted_out,
)
from farkle_pi.watching.things import Backdrop, Difference, Shape, apart
from farkle_pi.watching.view_shift import UNMOVED, largest_move, scaled, then

FRAMES_EVERY = 0.05  # seconds
MOST_FRAMES = 90  # Only the end of a longer motion is remembered.
STEADY = 1.5  # Small pixels, within which the camera has not moved.
LYING = Likeness(0.9, 1.6)


class DiceTracker:
    """Follows one spell of motion.

    Args:
        before: The frame just before it began.
        backdrop: The table in that frame, without any hand.
        known: The dice that lay there, in that frame's pixels.
        width: A die's width in those pixels, as far as that is known.
        glance: Reads a picture.
        spot: Finds the dice in a picture, even if they tumble.
    """

    def __init__(
        self,
        before: Frame,
        backdrop: Backdrop,
        known: Sequence[Die],
        width: float,
        glance: Callable[[Array], tuple[Die, ...]],
        spot: Callable[[Array], Sequence[Die]],
    ) -> None:
        self._first = Seen(before.at, before.small.detail, [])
        self._frames: deque[Seen] = deque(maxlen=MOST_FRAMES)
        self._backdrop = backdrop
        self._scale = before.scale
        self._known = known
        self._known_small = [*map(as_event(UNMOVED * before.scale).carry, known)]
        self._width = width * before.scale
        self._glance = glance
        self._spot = spot
        self._previous: tuple[Array, list[Shape]] = (before.cropped, [])
        self._landed: tuple[list[Shape], Array, Array] | None = None  # with two pictures of them
        self._glimpsed: list[Die] = []

    def add(self, frame: Frame, shift: Array, glides: bool) -> None:
        """Take a frame in which something moves.

        Args:
            shift: How the camera has moved since the motion began, in small pixels.
            glides: All that is in view has moved as one, so that nothing in it is rolling.
        """
        if self._frames and frame.at < self._frames[-1].at + FRAMES_EVERY:
            return
        colours, detail = frame.small.colours, frame.small.detail
        has_moved = largest_move(shift, detail.shape)
        if has_moved > 0.3:
            colours = shifted_back(colours, shift, self._backdrop.colours)
            detail = shifted_back(detail, shift, self._first.detail)
        shapes = Difference(colours, self._backdrop).shapes
        if glides:
            shapes = [shape for shape in shapes if shape.long > LONGEST_BLUR * self._width]
        moving = sorted_out(shapes, self._width, self._known_small)
        loose = moving.dice or any(not hand.at_the_rim for hand in moving.hands)
        spotted = self._dice_in(shapes, frame, shift) if loose else []
        self._frames.append(Seen(frame.at, detail, shapes, spotted, has_moved <= STEADY))
        self._look_for_a_glimpse(frame.cropped, moving)

    def _dice_in(self, shapes: list[Shape], frame: Frame, shift: Array) -> list[Die]:
        """The dice that are no part of the table, at their places in the first small frame."""
        back = as_event(then(UNMOVED * self._scale, cv2.invertAffineTransform(shift)))
        dice = map(back.carry, self._spot(frame.picture))
        return [die for die in dice if any(each.distance_to(die.x, die.y) < 0 for each in shapes)]

    def _look_for_a_glimpse(self, picture: Array, moving: Moving) -> None:
        """Dice that have landed are read only if a hand comes for them before the table rests."""
        earlier_picture, earlier = self._previous
        self._previous = (picture, moving.dice)
        lying = [
            shape
            for shape in moving.dice
            if any(apart(shape, other) < SAME_PLACE * self._width for other in earlier)
        ]
        if lying and (not self._landed or len(lying) >= len(self._landed[0])):
            self._landed = (lying, earlier_picture, picture)
        if not self._landed:
            return
        shapes, before, after = self._landed
        if any(hand.distance_to(each.x, each.y) < 0 for hand in moving.hands for each in shapes):
            self._landed = None
            self._glimpsed = self._glimpsed or self._thrown_in(before, after, shapes)

    def _thrown_in(self, before: Array, picture: Array, shapes: list[Shape]) -> list[Die]:
        seen = [die for die in self._glance(picture) if die.sure]
        new = [
            die
            for die in seen
            if any(
                each.distance_to(die.x * self._scale, die.y * self._scale) < 0 for each in shapes
            )
        ]
        # A die that a finger half covers shows another face, but near its old place.
        new = [die for die in new if all(die.widths_from(old) > 1 for old in self._known)]
        # Dice that a hand sweeps up keep their faces, and those that it carries do not lie still.
        new_faces = _faces(new) - _faces(new_among(self._known, seen))
        lie = new_faces and 2 * sum(unmoved(new, before, picture, LYING)) > len(new)
        return new if lie else []

    def look_back(
        self,
        now: Frame,
        shift: Array,
        dice: Sequence[Die],
        old: Sequence[Die],
        restless: Array | None,
    ) -> Spell:
        """The whole motion, given the frame at rest, with the new and the old dice in it."""
        detail = now.small.detail
        has_moved = largest_move(shift, detail.shape)
        if has_moved > 0.3:
            detail = shifted_back(detail, shift, self._first.detail)
        to_small = then(UNMOVED * self._scale, cv2.invertAffineTransform(shift))
        sizes = [die.size * self._scale for die in (*dice, *old)]
        frames = [
            self._first,
            *self._frames,
            Seen(now.at, detail, [], is_steady=has_moved <= STEADY),
        ]
        if restless is not None:
            frames = [_outside(restless, each) for each in frames]
        glimpsed = map(as_event(scaled(shift, 1 / self._scale)).carry, self._glimpsed)
        was_gathered = 2 * len(new_among([*glimpsed], dice)) > len(self._glimpsed)
        was_gathered = was_gathered and bool(_faces(self._glimpsed) - _faces(dice))
        width = float(np.median(sizes)) if sizes else self._width
        return Spell(frames, to_small, width, old, dice, was_gathered)


def _outside(mask: Array, frame: Seen) -> Seen:
    return frame._replace(
        shapes=[each for each in frame.shapes if not mask[int(each.y), int(each.x)]],
        spotted=[each for each in frame.spotted if not mask[int(each.y), int(each.x)]],
    )


def _faces(dice: Sequence[Die]) -> Counter[int]:
    return Counter(die.face for die in dice)
