"""A period of quiet that has no sure still yet, and the readings that are made in it."""

from math import hypot

import cv2

from farkle_pi.events.camera_events import About, Die, Doubt
from farkle_pi.vision.net_io import Array
from farkle_pi.vision.reader import Reading
from farkle_pi.watching.motion import Area, Frame, Likeness, movement, unmoved
from farkle_pi.watching.size_tracker import SizeTracker
from farkle_pi.watching.view_shift import scaled

DICE_LIE_FOR = 0.095  # seconds
ZOOMS = (1, 0.87, 1.08)  # These keep a later look from being the same look again.
LYING_QUITE_STILL = Likeness(0.97, 0.6)


class Rest:
    """Begins with a frame in which the last motion was seen, or with `since`.

    Attributes:
        began: When the small frames became quiet.
        since: When the dice did too.
        readings: The faces that each look has found.
        suspects: The new things that a look has taken for dice, perhaps, and not counted.
    """

    def __init__(self, frame: Frame, since: float | None = None) -> None:
        self.began = self.since = frame.at if since is None else since
        self.next_look = 0.0
        self.readings: list[list[int]] = []
        self.reported = False
        self.suspects: list[Doubt] = []
        self._frames = [frame]  # These go back to the last one that is DICE_LIE_FOR old.
        self._mean: Array | None = None
        self._dice_seen: tuple[Die, ...] = ()

    def add(self, frame: Frame) -> None:
        """Take the next frame."""
        self._frames.append(frame)
        while frame.at - self._frames[1].at >= DICE_LIE_FOR:
            del self._frames[0]

    def start_again(self) -> None:
        """Forget the readings, because a die still spins."""
        now = self._frames[-1].at
        self.since, self.next_look = now - DICE_LIE_FOR, now + 0.03
        self.readings, self.suspects, self._mean = [], [], None

    def vouches_for(self, reading: Reading) -> bool:
        """Note a reading. Whether it is sure, and the earlier ones give no cause for doubt."""
        self.readings.append(reading.faces)
        self.suspects += [each for each in reading.doubts if each.about is About.MAYBE_A_DIE]
        are_read = all(
            any(hypot(die.x - each.x, die.y - each.y) < die.size for die in reading.dice)
            for each in self.suspects
        )
        return reading.sure and are_read and 2 * self.agreeing >= len(self.readings)

    @property
    def agreeing(self) -> int:
        """How many looks have found what the last did."""
        return self.readings.count(self.readings[-1])

    def read(self, size_tracker: SizeTracker) -> Reading:
        """Read the latest frame. Every other look is at the mean so far, which has less noise."""
        picture, mean, looks = self._frames[-1].picture, self._mean, len(self.readings)
        self._mean = picture
        if mean is None:
            reading = size_tracker.read(picture)
        else:
            # The mean of a drifting view would show each pip twice.
            if all(unmoved(self._dice_seen, mean, picture, LYING_QUITE_STILL, allow_shake=False)):
                self._mean = cv2.addWeighted(mean, 0.6, picture, 0.4, 0)
            zoom = ZOOMS[looks % len(ZOOMS)]
            reading = size_tracker.glance(self._mean if looks % 2 else picture, zoom)
        self._dice_seen = reading.dice
        return reading

    def lying(
        self, reading: Reading, likeness: Likeness, area: Area | None, restless: Array | None
    ) -> tuple[Die, ...]:
        """Those of the latest frame's dice that have not moved for a moment."""
        if not reading.dice:
            return ()
        earlier, now = self._frames[0], self._frames[-1]
        shift = scaled(movement(earlier.small, now.small, area, restless).view_shift, 1 / now.scale)
        lie = unmoved(reading.dice, earlier.picture, now.picture, likeness, shift)
        return tuple(die for die, lies in zip(reading.dice, lie, strict=True) if lies)
