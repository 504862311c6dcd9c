"""What happens to a camera and a table while people play, as changes to the frames of one throw."""

from collections.abc import Callable
from dataclasses import dataclass
from math import pi, sin

import cv2
import numpy as np

from farkle_pi.sim.paint import Array
from tests.watching import camera_moves

Place = tuple[int, int]
# It is given a frame, the seconds since the throw began, and where one of its dice will lie.
Effect = Callable[[Array, float, Place], Array]


@dataclass(frozen=True)
class Mishap:
    """One thing that can happen. It is `plain` if whoever saw the film would know the score."""

    name: str
    effect: Effect
    seconds: float
    plain: bool

    def __call__(self, frame: Array, at: float, die: Place) -> Array:
        return self.effect(frame.copy(), at, die) if 0 <= at < self.seconds else frame


MISHAPS: dict[str, Mishap] = {}


def lasting(seconds: float, plain: bool = True) -> Callable[[Effect], Effect]:
    def declare(effect: Effect) -> Effect:
        name = effect.__name__.replace("_", " ")
        MISHAPS[name] = Mishap(name, effect, seconds, plain)
        return effect

    return declare


def _lit(frame: Array, light: Array) -> Array:
    """The frame under a small picture of the light, in which 128 changes nothing."""
    layer = cv2.resize(light.astype(np.uint8), frame.shape[1::-1])
    return cv2.multiply(frame, cv2.merge([layer] * 3), scale=1 / 128)


def _moved(frame: Array, degrees: float, across: float) -> Array:
    return camera_moves.seen_by(lambda _: (degrees, 1, across, 0), frame, 0)


@lasting(6)
def light_turns_warm(frame: Array, at: float, die: Place) -> Array:
    return cv2.transform(frame, np.diag([0.7, 0.95, 1.15])) if at > 0.1 else frame


@lasting(6)
def lamp_flickers(frame: Array, at: float, die: Place) -> Array:
    return _lit(frame, 128 - 36 * (np.sin(np.arange(len(frame)) / 9 + 33 * at) > 0)[:, None])


@lasting(6)
def fan_casts_shadows(frame: Array, at: float, die: Place) -> Array:
    down, across = np.mgrid[15:39, -10:22]
    return _lit(frame, 105 + 23 * np.sin(4 * np.arctan2(down, across) - 7 * at))


@lasting(0.9)
def lights_blink(frame: Array, at: float, die: Place) -> Array:
    return frame // 20 if at > 0.2 else frame


@lasting(1)
def focus_hunts(frame: Array, at: float, die: Place) -> Array:
    return cv2.blur(frame, (1 + round(16 * sin(pi * at)),) * 2)


@lasting(7)
def screen_plays_in_a_corner(frame: Array, at: float, die: Place) -> Array:
    scene = np.random.default_rng(round(15 * at)).integers(0, 255, (4, 5, 3), np.uint8)
    frame[10:110, 5:85] = cv2.resize(scene, (80, 100))
    return frame


@lasting(7)
def cat_wags_its_tail(frame: Array, at: float, die: Place) -> Array:
    height, width = frame.shape[:2]
    tip = round(width - 50 + 28 * sin(5 * at)), round(height - 90 - 20 * sin(5 * at))
    return cv2.line(frame, (width, height), tip, (30, 50, 70), 18, cv2.LINE_AA)


@lasting(6)
def camera_is_knocked(frame: Array, at: float, die: Place) -> Array:
    share = float(np.clip(min(at - 0.2, 6 - at) / 0.2, 0, 1))
    return _moved(frame, 2 * share, 0.12 * share)


@lasting(6)
def camera_is_held_in_the_hand(frame: Array, at: float, die: Place) -> Array:
    share = min(at, 6 - at, 1)
    return _moved(
        frame, share * sin(1.9 * at), share * (0.02 * sin(2.3 * at) + 0.002 * sin(41 * at))
    )


@lasting(1.4)
def coin_rolls_by(frame: Array, at: float, die: Place) -> Array:
    return cv2.circle(frame, (40, round(500 * at) - 20), 9, (60, 150, 190), -1, cv2.LINE_AA)


@lasting(3.5, plain=False)
def lens_is_covered(frame: Array, at: float, die: Place) -> Array:
    return np.full_like(frame, (25, 30, 95))


@lasting(3.5, plain=False)
def finger_covers_half_the_lens(frame: Array, at: float, die: Place) -> Array:
    height, width = frame.shape[:2]
    from_the_middle = (np.arange(width) - width / 2) * (1 if die[0] > width / 2 else -1)
    cover = np.tile(np.clip(from_the_middle / 60 + 0.9, 0, 1).astype(np.float32), (height, 1))
    return cv2.blendLinear(np.full_like(frame, (30, 40, 120)), frame, cover, 1 - cover)


@lasting(3.5, plain=False)
def lens_mists_over(frame: Array, at: float, die: Place) -> Array:
    return cv2.blur(frame, (25, 25))


@lasting(3.5, plain=False)
def sun_burns_out_the_table(frame: Array, at: float, die: Place) -> Array:
    return cv2.convertScaleAbs(frame, alpha=5, beta=150)


@lasting(3.5, plain=False)
def camera_looks_away(frame: Array, at: float, die: Place) -> Array:
    return _moved(frame, 0, 1.3 * min(1, at / 0.2, (3.5 - at) / 0.2))


@lasting(3.5, plain=False)
def sleeve_hides_a_die(frame: Array, at: float, die: Place) -> Array:
    edge = 0 if die[0] < frame.shape[1] / 2 else frame.shape[1]
    return cv2.line(frame, (edge, die[1]), die, (120, 70, 50), 75) if at > 0.15 else frame


@lasting(3.5, plain=False)
def glare_hides_a_die(frame: Array, at: float, die: Place) -> Array:
    spot = cv2.circle(np.zeros_like(frame), die, 38, (255, 255, 255), -1)
    return cv2.add(frame, cv2.blur(spot, (21, 21)))
