"""Decides when a camera's exposure, white balance and focus are locked, and when found again."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, TypeAlias

import cv2
import numpy as np

from farkle_pi.vision.net_io import Array

Controls: TypeAlias = dict[str, Any]

AUTOMATIC: Controls = {"ExposureTime": 0, "AnalogueGain": 0, "AwbEnable": True}
# Microseconds: one flicker on 50 Hz mains. On 60 Hz, each of our frames starts at the same point
# of the flicker, so there the light is steady at any exposure.
FLICKER = 10_000
CELLS = (32, 18)  # each about as large as a die
CHANGED = 0.2  # in a cell's logarithm
NEARLY_BLACK, NEARLY_WHITE = np.log(16 + 12), np.log(16 + 240)

# In seconds
SETTLED_AFTER, LONGEST_SETTLING, LONGEST_LANDING = 0.7, 4.0, 1.0
NEW_LIGHT_AFTER, NEW_VIEW_AFTER, DICE_REST_FOR = 3.0, 15.0, 1.5

# In shares of the view
NEW_LIGHT, NEW_VIEW, MOST_FOR_DICE = 0.8, 0.5, 0.12
FOCUS_TRIES = 6  # in one light, since the tray is not watched during a try


class State(Enum):
    SETTLING = auto()  # the camera's automatics are at work
    LANDING = auto()  # controls take effect some frames after they are set
    LOCKED = auto()


def cells_of(frame: Array) -> Array:
    """The logarithm of each cell's colours, in which a change of light is a constant."""
    samples = cv2.resize(frame, (6 * CELLS[0], 6 * CELLS[1]), interpolation=cv2.INTER_NEAREST)
    cells = cv2.resize(samples, CELLS, interpolation=cv2.INTER_AREA)
    return np.asarray(np.log(cells + np.float32(16)))


def _differing(old: Array, new: Array) -> float:
    return float((np.abs(new - old).max(axis=2) > CHANGED).mean())


def _relit(old: Array, new: Array) -> bool:
    """Whether some colour went the same way nearly everywhere that it could. A hand's does not."""
    ways = ((new - old > CHANGED, old < NEARLY_WHITE), (old - new > CHANGED, old > NEARLY_BLACK))
    for went, could in ways:
        count, room = went.sum(axis=(0, 1)), could.sum(axis=(0, 1))
        if (count > np.maximum(NEW_LIGHT * room, NEW_VIEW * went[..., 0].size)).any():
            return True
    return False


def fixed(metadata: Mapping[str, Any], gains: tuple[float, float]) -> Controls:
    """As bright as the automatics made it, in whole flickers if the range of gains allows."""
    time, gain = metadata["ExposureTime"], metadata["AnalogueGain"]
    whole = max(1, int(time / FLICKER + 0.02)) * FLICKER
    if 0.97 * gains[0] <= (needed := gain * time / whole) <= gains[1]:
        time, gain = whole, max(needed, gains[0])
    controls: Controls = {"ExposureTime": time, "AnalogueGain": gain}
    if "ColourGains" in metadata:
        controls |= {"AwbEnable": False, "ColourGains": tuple(metadata["ColourGains"])}
    return controls


class Lock:
    """`see` takes each frame and gives the controls to set. `gains` are the least and the most."""

    def __init__(self, at: float, gains: tuple[float, float]) -> None:
        self.state, self._since, self._gains = State.SETTLING, at, gains
        self.focus_due = False
        self._tries = 0  # at focusing, that are left
        self._asked: Controls = {}
        self._locked_view = self._tried_view = self._view = np.zeros((*CELLS[::-1], 3), np.float32)
        self._reading = np.zeros(4)  # the automatics' exposure, gain and colour gains
        self._calm_since = at

    def focused(self, found: bool) -> None:
        """How a try went. Bare felt gives nothing to focus on, so dice bring another."""
        self.focus_due, self._tried_view = False, self._view
        self._tries = 0 if found else self._tries - 1

    def see(self, at: float, frame: Array, metadata: Mapping[str, Any]) -> Controls:
        view = cells_of(frame)
        if _differing(self._view, view):
            self._view, self._calm_since = view, at
        if self.state is State.SETTLING:
            return self._settle(at, metadata)
        if self.state is State.LANDING:
            landed = all(
                abs(metadata[name] / self._asked[name] - 1) < 0.05
                for name in ("ExposureTime", "AnalogueGain")
            )
            if landed or at - self._since > LONGEST_LANDING:
                self.state, self._locked_view = State.LOCKED, view
                self.focus_due, self._tries = True, FOCUS_TRIES
            return {}
        if _differing(self._locked_view, view) < NEW_VIEW:
            self._since = at
        calm = at - self._calm_since
        moved = at - self._since > NEW_VIEW_AFTER  # the camera or the tray, and for good
        if moved or (calm > NEW_LIGHT_AFTER and _relit(self._locked_view, view)):
            self.state, self._since, self._calm_since = State.SETTLING, at, at
            return AUTOMATIC
        if self._tries and calm > DICE_REST_FOR:
            # Any more of the view than dice would cover is a hand, and at the wrong distance.
            only_dice = _differing(self._locked_view, view) < MOST_FOR_DICE
            self.focus_due |= only_dice and _differing(self._tried_view, view) > 0
        return {}

    def _settle(self, at: float, metadata: Mapping[str, Any]) -> Controls:
        colours = metadata.get("ColourGains", (1, 1))
        reading = np.array([metadata["ExposureTime"], metadata["AnalogueGain"], *colours])
        if not np.allclose(self._reading, reading, rtol=0.03):
            self._reading, self._calm_since = reading, at
        if at - self._calm_since < SETTLED_AFTER and at - self._since < LONGEST_SETTLING:
            return {}
        self.state, self._since = State.LANDING, at
        self._asked = fixed(metadata, self._gains)
        return self._asked
