"""Decides when a camera's exposure, white balance and focus are locked, and when found again."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, TypeAlias

import numpy as np

from farkle_pi.camera import coarse_view
from farkle_pi.camera.calibration import MOST_STOPS_DOWN
from farkle_pi.camera.coarse_view import NEW_VIEW, CoarseView, SeenDice, Window, share_changed
from farkle_pi.vision.net_io import Array

Controls: TypeAlias = dict[str, Any]

AUTOMATIC: Controls = {"ExposureTime": 0, "AnalogueGain": 0, "AwbEnable": True}
# Microseconds: one flicker on 50 Hz mains. On 60 Hz, each of our frames starts at the same point
# of the flicker, so there the light is steady at any exposure.
FLICKER = 10_000

# Seconds
METERED_AFTER = 0.7
LONGEST_METERING = 4.0
LONGEST_APPLYING = 1.0
NEW_LIGHT_AFTER = 3.0
NEW_VIEW_AFTER = 15.0
DICE_REST_FOR = 1.5  # By then the throw has been read, and the next one has not begun.

FOCUS_TRIES = 6  # in one light, since the tray is not watched during a try
WHOLE_TRAY = (Window(0.2, 0.1, 0.6, 0.8),)

# The share of pure white round the dice at which the exposure falls by half a stop, and by one.
BURNT = 0.05
BADLY_BURNT = 0.2
DIM = 140  # of 255. Dice that stay under this can take half a stop more, and not burn out.


class State(Enum):
    """Where the lock has got to."""

    METERING = auto()  # The camera's automatic exposure is at work.
    APPLYING = auto()  # Controls take effect some frames after they are set.
    LOCKED = auto()


def fixed_controls(
    metered: Mapping[str, Any], gains: tuple[float, float], stops_down: float = 0.0
) -> Controls:
    """Controls that hold a metered exposure, in whole flickers if the range of gains allows.

    Args:
        metered: The metadata of a frame that was exposed automatically.
        gains: The sensor's least and greatest gain.
        stops_down: How much darker than that frame the picture is to be.
    """
    least_gain, most_gain = gains
    exposure = metered["ExposureTime"] * metered["AnalogueGain"] / 2**stops_down
    time = min(metered["ExposureTime"], round(exposure / least_gain))
    # A sensor's rows make its times a little short, so both comparisons have some slack.
    whole_flickers = max(1, int(time / FLICKER + 0.02)) * FLICKER
    if 0.97 * least_gain <= exposure / whole_flickers <= most_gain:
        time = whole_flickers
    controls: Controls = {"ExposureTime": time, "AnalogueGain": max(exposure / time, least_gain)}
    if "ColourGains" in metered:
        controls |= {"AwbEnable": False, "ColourGains": tuple(metered["ColourGains"])}
    return controls


def _stops_for(dice: SeenDice, stops_down: float) -> float:
    if dice.burnt_share > BADLY_BURNT:
        stops_down += 1
    elif dice.burnt_share > BURNT:
        stops_down += 0.5
    elif dice.brightest < DIM:  # The felt or the dice have been changed since it was lowered.
        stops_down -= 0.5
    return min(max(stops_down, 0.0), MOST_STOPS_DOWN)


class ExposureLock:
    """Is shown each frame, and says which controls to set and when to focus.

    Args:
        at: The time now, in seconds.
        gains: The sensor's least and greatest gain.
        stops_down: How far under the metered exposure to lock. Dark felt makes the camera meter
            so brightly that white dice burn out, and this grows until they no longer do.
    """

    def __init__(self, at: float, gains: tuple[float, float], stops_down: float = 0.0) -> None:
        self.state = State.METERING
        self.stops_down = stops_down
        self.focus_on: tuple[Window, ...] = ()  # It is empty unless a try at focusing is due.
        self._gains = gains
        self._since = at  # When the state began. Once locked, when the view was last familiar.
        self._calm_since = at
        self._focus_tries_left = 0
        self._metered: Mapping[str, Any] = {}
        self._meter_reading = np.zeros(4)  # exposure time, gain and two colour gains
        self._asked: Controls = {}
        self._levels: Array = np.zeros((coarse_view.ROWS, coarse_view.COLUMNS, 3), np.float32)
        self._background: Array | None = None  # The levels when the exposure was locked.
        self._dice_are_judged = False  # It is cleared whenever the view changes.
        self._levels_at_last_focus = self._levels

    def focused(self, found: bool) -> None:
        """Say how a try went. Bare felt gives nothing to focus on, so dice bring another try."""
        self.focus_on = ()
        self._levels_at_last_focus = self._levels
        self._focus_tries_left = 0 if found else self._focus_tries_left - 1

    def see(self, at: float, frame: Array, metadata: Mapping[str, Any]) -> Controls:
        """Take one frame with its metadata, and return the controls to set, if any."""
        view = CoarseView.of(frame)
        if share_changed(self._levels, view.levels):
            self._levels = view.levels
            self._calm_since = at
            self._dice_are_judged = False
        if self.state is State.METERING:
            return self._meter(at, metadata)
        if self.state is State.APPLYING:
            if self._is_applied(metadata) or at - self._since > LONGEST_APPLYING:
                self._lock(view)
            return {}
        return self._watch(at, view)

    def _meter(self, at: float, metadata: Mapping[str, Any]) -> Controls:
        colour_gains = metadata.get("ColourGains", (1, 1))
        reading = np.array([metadata["ExposureTime"], metadata["AnalogueGain"], *colour_gains])
        if not np.allclose(self._meter_reading, reading, rtol=0.03):
            self._meter_reading = reading
            self._calm_since = at
        if at - self._calm_since < METERED_AFTER and at - self._since < LONGEST_METERING:
            return {}
        self._metered = metadata
        return self._apply(at)

    def _apply(self, at: float) -> Controls:
        self.state = State.APPLYING
        self._since = at
        self._asked = fixed_controls(self._metered, self._gains, self.stops_down)
        return self._asked

    def _is_applied(self, metadata: Mapping[str, Any]) -> bool:
        names = ("ExposureTime", "AnalogueGain")
        return all(abs(metadata[name] / self._asked[name] - 1) < 0.05 for name in names)

    def _lock(self, view: CoarseView) -> None:
        self.state = State.LOCKED
        self._dice_are_judged = False
        if self._background is None:
            self._background = view.levels
            self._focus_tries_left = FOCUS_TRIES
            self.focus_on = WHOLE_TRAY
        else:
            self._background = coarse_view.at_new_exposure(self._background, view.levels)

    def _watch(self, at: float, view: CoarseView) -> Controls:
        background = self._background
        assert background is not None
        if share_changed(background, view.levels) < NEW_VIEW:
            self._since = at
        calm_for = at - self._calm_since
        was_moved = at - self._since > NEW_VIEW_AFTER  # the camera or the tray, and for good
        is_relit = calm_for > NEW_LIGHT_AFTER and coarse_view.is_relit(background, view.levels)
        if was_moved or is_relit:
            self.state = State.METERING
            self._since = self._calm_since = at
            self._background = None
            return AUTOMATIC
        if calm_for <= DICE_REST_FOR or self._dice_are_judged:
            return {}
        self._dice_are_judged = True
        dice = coarse_view.find_dice(background, view)
        return self._suit_dice(at, dice) if dice else {}

    def _suit_dice(self, at: float, dice: SeenDice) -> Controls:
        """Correct the exposure, or else try to focus. Burnt-out dice give little to focus on."""
        stops_down = _stops_for(dice, self.stops_down)
        if stops_down != self.stops_down:
            self.stops_down = stops_down
            return self._apply(at)
        if self._focus_tries_left and share_changed(self._levels_at_last_focus, self._levels):
            self.focus_on = dice.windows
        return {}
