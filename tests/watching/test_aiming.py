"""Coaching, and what happens to lying dice and the outline when a phone is moved."""

import cv2
import numpy as np
import pytest

from farkle_pi.camera.phone_camera import Sender
from farkle_pi.camera.switch import CameraSwitch
from farkle_pi.camera.worker import CameraWorker
from farkle_pi.events.camera_events import Die, Reason, Still
from farkle_pi.events.events import Command
from farkle_pi.library.live_throws import throws_among
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.watching.coach import Coach
from tests.watching.camera_moves import seen_by
from tools.filmed import Shoot

TRAY = ((110, 30), (530, 30), (530, 450), (110, 450))


class Phone:
    """The camera's worker, with a phone for its camera."""

    def __init__(self, reader, outline=()):
        settings, self.switch = SettingsStore(), CameraSwitch("phone")
        settings.change(outline=outline)
        self.events, self.shown = [], 0
        self.worker = CameraWorker(
            settings, None, lambda: self.shown / 15, self.events.append, self.switch, reader
        )

    def show(self, frames, name="first"):
        self.switch.phone.captured_from = Sender(name)
        for frame in frames:
            self.shown += 1
            self.worker.watch(lambda frame=frame: frame)
        return self

    def hide(self):
        self.worker.watch(lambda: None)
        return self

    @property
    def verdict(self):
        return self.worker.sight.verdict

    @property
    def throws(self):
        return [throw.faces for throw in throws_among(self.events)]

    @property
    def lost_its_outline(self):
        return any(isinstance(event, Command) for event in self.events)


@pytest.fixture(scope="module")
def lying():
    return Shoot().place(1, 2, 3, 3, 5, 6).wait(0.1).frames[0]


def moved(frame, across):
    return seen_by(lambda _: (0, 1, across, 0), frame, 0)


def test_it_coaches_through_darkness_and_shaking_until_the_view_is_ready(reader, lying):
    phone = Phone(reader)
    assert phone.verdict == "looking"
    assert phone.show([lying // 12] * 6).verdict == "too_dark"
    assert phone.show([moved(lying, 0.02 * (n % 2)) for n in range(8)]).verdict == "shaking"
    assert phone.show([lying] * 22).verdict == "ready"
    assert sorted(die.face for die in phone.worker.sight.dice) == [1, 2, 3, 3, 5, 6]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda frame: np.full_like(frame, (150, 160, 170)),
        lambda frame: np.full_like(frame, (30, 40, 140)),
        lambda frame: cv2.add(frame, (240, 240, 240, 0)),
        lambda frame: cv2.blur(frame, (31, 31)),
    ],
    ids=["a wall", "a finger", "glare", "a blur"],
)
def test_it_is_ready_only_while_a_throw_would_be_read(reader, lying, spoil):
    phone, spoilt = Phone(reader), [spoil(lying)] * 15
    assert phone.show(spoilt).verdict != "ready"
    assert phone.show([lying] * 15).verdict == "ready"
    assert phone.show(spoilt).verdict != "ready"
    assert phone.throws == []


def test_an_empty_table_needs_a_die_first_and_then_stays_ready(reader):
    phone, film = Phone(reader), Shoot().wait(0.5).throw(2, 4, 5).wait(0.5).frames
    assert phone.show(film[:7]).verdict == "no_dice"
    assert phone.show(film[7:] + film[:7]).verdict == "ready"


def test_hands_and_tumbling_dice_are_not_shaking():
    coach, verdicts = Coach(), set()
    for number, frame in enumerate(Shoot().place(1, 2, 3).wait(0.1).throw(4, 5, 6).frames):
        coach.see_frame(number / 15, frame)
        verdicts.add(coach.verdict)
    assert verdicts == {"looking"}


@pytest.mark.parametrize("reason", [Reason.TOO_LOW, Reason.TOO_FAR])
def test_advice_about_the_dice_outlasts_an_empty_table(reason):
    coach, dice = Coach(), (Die(1, 0, 0),)
    coach.see_event(Still(0, dice, sure=False, reason=reason))
    coach.see_event(Still(1, ()))
    assert coach.verdict == reason
    coach.see_event(Still(2, dice))
    assert coach.verdict == "ready"


def test_dice_that_show_when_the_lens_is_first_uncovered_are_no_throw(reader, lying):
    phone = Phone(reader).show([np.zeros_like(lying)] * 8 + [lying] * 12)
    assert (len(phone.worker.sight.dice), phone.throws) == (6, [])


def test_white_dice_thrown_onto_black_felt_are_a_throw(reader, lying):
    on_black = np.where(lying.min(axis=2, keepdims=True) > 140, lying, np.uint8(12))
    assert Phone(reader).show([np.full_like(lying, 12)] * 8 + [on_black] * 40).throws


def test_a_tap_that_shakes_the_picture_brings_no_dice_and_keeps_the_outline(reader, lying):
    shaken = [moved(lying, across) for across in (0.03, -0.02, 0.012, -0.005)]
    phone = Phone(reader, TRAY).show([lying] * 8 + shaken + [lying] * 10)
    assert (phone.throws, phone.lost_its_outline) == ([], False)


def test_marks_are_in_the_whole_frame_even_with_an_outline(reader, lying):
    whole, outlined = (
        Phone(reader, each).show([lying] * 8).worker.sight.dice for each in ((), TRAY)
    )
    assert len(outlined) == 6
    assert all(min(die.widths_from(twin) for twin in whole) < 0.2 for die in outlined)


@pytest.mark.parametrize(("across", "is_lost"), [(0, False), (0.01, False), (0.12, True)])
def test_a_page_that_is_opened_again_loses_its_outline_only_if_it_has_moved(
    reader, lying, across, is_lost
):
    phone = Phone(reader, TRAY).show([lying] * 8).hide().show([moved(lying, across)] * 15, "second")
    assert phone.lost_its_outline == ("outline" in phone.worker.sight.advice) == is_lost


def test_the_outline_outlasts_play(reader):
    film = Shoot().wait(0.5).throw(1, 2, 3, 4, 4, 6).wait(0.5).throw(5, 5).wait(0.5)
    phone = Phone(reader, TRAY).show(film.frames)
    assert (phone.throws, phone.lost_its_outline) == ([[1, 2, 3, 4, 4, 6], [5, 5]], False)


@pytest.mark.parametrize(
    "turn", [lambda frame: frame[::-1, ::-1].copy(), lambda frame: np.full_like(frame, 200)]
)
def test_a_phone_that_is_put_elsewhere_loses_its_outline(reader, lying, turn):
    assert Phone(reader, TRAY).show([turn(lying)] * 8 + [lying] * 15).lost_its_outline


def test_a_throw_in_a_gap_between_frames_is_not_taken_as_seen(reader, lying):
    phone = Phone(reader).show(Shoot().wait(0.5).frames)
    phone.shown += 75
    assert (len(phone.show([lying] * 10).worker.sight.dice), phone.throws) == (6, [])
