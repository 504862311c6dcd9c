import cv2
import numpy as np
import pytest

from farkle_pi.camera.exposure import AUTOMATIC, FOCUS_TRIES, ExposureLock, State, fixed_controls
from farkle_pi.sim.acts import Cube
from farkle_pi.sim.film import Film

GAINS = (1.0, 16.0)
METERED = {"ExposureTime": 20_000, "AnalogueGain": 2.0, "ColourGains": (1.8, 1.6)}
FILM = Film(0, (512, 288))
EMPTY = FILM.frame
THROWS = [FILM.still([Cube(n, 30 * n, y) for n in range(1, 7)]) for y in (60, 140)]


def lit(*by):
    return cv2.transform(EMPTY, np.diag(np.ones(3) * by))


def with_hand(share, colour=(130, 160, 215)):
    frame = EMPTY.copy()
    frame[:, : round(share * frame.shape[1])] = colour
    return frame


class Watch:
    def __init__(self, focus=True, first=EMPTY):
        self.lock, self.at, self.focus, self.tries = ExposureLock(0, GAINS), 0, focus, 0
        self.first = self.see(first, 2)

    def see(self, frame, seconds, metadata=METERED):
        """The controls that were set."""
        asked = []
        for _ in range(round(seconds * 4)):
            self.at += 0.25
            asked.append(self.lock.see(self.at, frame, metadata))
            if self.lock.focus_on:
                self.windows = self.lock.focus_on
                self.tries += 1
                self.lock.focused(self.focus)
        return [controls for controls in asked if controls]


@pytest.mark.parametrize(
    ("metered", "locked"),
    [
        ((25_000, 2), (20_000, 2.5)),
        ((29_990, 2), (30_000, 2)),  # a sensor's rows make its times a little short
        ((5_000, 4), (10_000, 2)),
        ((5_000, 1), (5_000, 1)),  # too bright for a whole flicker
        ((66_000, 16), (66_000, 16)),  # too dark to give any time up
    ],
)
def test_the_exposure_is_whole_flickers_where_the_gain_allows(metered, locked):
    controls = fixed_controls(
        dict(zip(("ExposureTime", "AnalogueGain"), metered, strict=True)), GAINS
    )
    assert tuple(controls.values()) == pytest.approx(locked, rel=0.001)


def test_it_locks_once_and_play_does_not_unlock_it():
    watch = Watch()
    assert watch.first == [METERED | {"AwbEnable": False}]
    for frame in (*THROWS, lit(0.9), EMPTY):
        assert watch.see(frame, 20) == []
    assert (watch.lock.state, watch.tries) == (State.LOCKED, 1)


def test_it_waits_for_the_automatics_and_the_controls_but_not_for_ever():
    lock, states = ExposureLock(0, GAINS), []
    for step in range(1, 25):
        lock.see(step / 4, EMPTY, METERED | {"AnalogueGain": 1.1**step})
        states.append(lock.state)
    assert states == [State.METERING] * 15 + [State.APPLYING] * 5 + [State.LOCKED] * 4


@pytest.mark.parametrize("by", [(0.05,), (0.6,), (1.6,), (8,), (0.5, 1, 1)])
def test_a_new_light_is_metered_and_focused_again(by):
    watch = Watch()
    assert watch.see(lit(*by), 6) == [AUTOMATIC, *watch.first]
    assert (watch.lock.state, watch.tries) == (State.LOCKED, 2)


def test_a_box_started_in_the_dark_notices_the_lamp():
    assert Watch(first=lit(0)).see(EMPTY, 4)[0] == AUTOMATIC


@pytest.mark.parametrize(
    ("frame", "seconds"),
    [(with_hand(0.3), 40), (with_hand(0.7), 12), (with_hand(0.7, (5, 5, 5)), 12), (lit(0.4), 2)],
)
def test_a_hand_a_sleeve_or_a_passing_shadow_is_no_new_light(frame, seconds):
    watch = Watch()
    assert watch.see(frame, seconds) + watch.see(EMPTY, 5) == []


def test_a_camera_that_is_moved_is_set_again():
    assert Watch().see(np.roll(with_hand(0.6), 99, 1), 16)[0] == AUTOMATIC


def test_a_failed_focus_is_tried_on_resting_dice_and_never_on_a_hand():
    watch = Watch(focus=False)
    for frame, seconds in ((EMPTY, 5), (with_hand(0.2), 5), (THROWS[0], 1)):
        watch.see(frame, seconds)
    assert watch.tries == 1
    watch.focus = True
    for frame in THROWS:
        watch.see(frame, 5)
    assert watch.tries == 2


def test_a_focus_that_always_fails_is_given_up():
    watch = Watch(focus=False)
    for frame in THROWS * FOCUS_TRIES:
        watch.see(frame, 2)
    assert watch.tries == FOCUS_TRIES


def test_a_second_try_at_focusing_looks_where_the_dice_are():
    watch = Watch(focus=False)
    frame = EMPTY.copy()
    frame[40:60, 400:420] = 220  # outside the middle that libcamera looks at unless told
    watch.see(frame, 3)
    [(left, top, width, height)] = watch.windows
    assert left <= 402 / 512 < 418 / 512 <= left + width < left + 0.15
    assert top <= 42 / 288 < 58 / 288 <= top + height < top + 0.25


def tray(felt, dice=None, row=120):
    """How much light each part of a tray gives back, with six dice of that lightness."""
    scene = np.full((288, 512), float(felt))
    scene[:, :60] = 0.1  # the table
    for x in range(150, 390, 40) if dice else ():
        scene[row : row + 18, x : x + 18] = dice
        scene[row + 7 : row + 11, x + 7 : x + 11] = 0.03 if dice > 0.2 else 0.3
    return scene


class Camera:
    """Meters as libcamera does one stop down, to a mean of 8%. Controls take three frames."""

    def __init__(self, stops_down=0.0):
        self.lock = ExposureLock(0, GAINS, stops_down)
        self.at, self.controls, self.pending, self.changes = 0, AUTOMATIC, [{}] * 3, 0

    def film(self, scene, seconds):
        for _ in range(round(seconds * 5)):
            self.at += 0.2
            self.controls = self.controls | self.pending.pop(0)
            time = self.controls["ExposureTime"] or 20_000
            gain = self.controls["AnalogueGain"] or 0.08 / scene.mean()
            light = np.clip(scene * gain * time / 20_000, 0, 1)
            frame = cv2.cvtColor(np.uint8(255 * light ** (1 / 2.2)), cv2.COLOR_GRAY2BGR)
            asked = self.lock.see(self.at, frame, {"ExposureTime": time, "AnalogueGain": gain})
            self.pending.append(asked)
            self.changes += bool(asked)
            if self.lock.focus_on:
                self.lock.focused(True)
        return frame


@pytest.mark.parametrize("felt", [0.04, 0.01])
def test_white_dice_on_black_felt_lower_the_exposure_until_they_stop_burning_out(felt):
    camera = Camera()
    camera.film(tray(felt), 3)
    assert camera.film(tray(felt, 0.8), 1.2).max() == 255
    assert camera.changes == 1  # not while the throw is being read
    assert 170 < camera.film(tray(felt, 0.8), 8).max() < 250
    changes = camera.changes
    for scene in (tray(felt), tray(felt, 0.8, row=200), tray(felt)):
        camera.film(scene, 4)
    assert camera.changes == changes

    restarted = Camera(camera.lock.stops_down)
    restarted.film(tray(felt), 3)
    assert restarted.film(tray(felt, 0.8), 0.2).max() < 250


def test_a_saved_exposure_is_raised_again_for_darker_dice():
    camera = Camera(stops_down=2)
    camera.film(tray(0.05), 3)
    camera.film(tray(0.05, 0.3), 12)
    assert camera.lock.stops_down == 0.5


@pytest.mark.parametrize("lightness", [0.9, 0.1])
def test_a_resting_finger_or_dice_that_have_gone_change_no_exposure(lightness):
    camera = Camera(stops_down=1)
    camera.film(tray(0.04, 0.8), 3)
    finger = tray(0.04)
    finger[200:, 250:280] = lightness
    camera.film(finger, 5)
    assert (camera.lock.stops_down, camera.changes) == (1, 1)


def test_a_lower_exposure_shortens_the_time_once_the_gain_is_at_its_least():
    controls = fixed_controls({"ExposureTime": 30_000, "AnalogueGain": 1.5}, GAINS, 2)
    assert controls == {"ExposureTime": 10_000, "AnalogueGain": 1.125}
