"""Coaching, and what happens to lying dice and the outline when a phone is moved."""

import cv2
import numpy as np
import pytest

from farkle_pi.events.camera_events import Die, Reason, Still
from farkle_pi.watching.coach import Coach
from farkle_pi.watching.phone_watcher import PhoneWatcher
from farkle_pi.watching.size_tracker import new_among
from tests.watching.camera_moves import seen_by
from tools.filmed import Shoot

TRAY = ((110, 30), (530, 30), (530, 450), (110, 450))


@pytest.fixture(scope="module")
def lying():
    return Shoot().place(1, 2, 3, 3, 5, 6).wait(0.1).frames[0]


def moved(frame, across):
    return seen_by(lambda _: (0, 1, across, 0), frame, 0)


def stills(watcher, frames, outline=()):
    start = getattr(watcher, "fed", 0)
    watcher.fed = start + len(frames)
    fed = (watcher.feed(n / 15, frame, outline) for n, frame in enumerate(frames, start))
    return [event for events in fed for event in events if isinstance(event, Still)]


def test_it_coaches_through_darkness_and_shaking_until_the_view_is_ready(reader, lying):
    watcher = PhoneWatcher(reader)
    assert watcher.coach.verdict == "looking"
    stills(watcher, [lying // 12] * 6)
    assert watcher.coach.verdict == "too_dark"
    stills(watcher, [moved(lying, 0.02 * (n % 2)) for n in range(8)])
    assert watcher.coach.verdict == "shaking"
    stills(watcher, [lying] * 22)
    assert watcher.coach.verdict == "ready"
    assert sorted(die.face for die in watcher.dice) == [1, 2, 3, 3, 5, 6]


def test_hands_and_tumbling_dice_are_not_shaking():
    coach, verdicts = Coach(), set()
    for number, frame in enumerate(Shoot().place(1, 2, 3).wait(0.1).throw(4, 5, 6).frames):
        coach.see_frame(number / 15, frame)
        verdicts.add(coach.verdict)
    assert verdicts == {"looking"}


@pytest.mark.parametrize("reason", [Reason.TOO_LOW, Reason.TOO_FAR])
def test_advice_about_the_dice_outlasts_an_empty_table(reason):
    coach, dice = Coach(), (Die(1, 0, 0),)
    coach.see_still(Still(0, dice, sure=False, reason=reason))
    coach.see_still(Still(1, ()))
    assert coach.verdict == reason
    coach.see_still(Still(2, dice))
    assert coach.verdict == "ready"


def test_dice_that_show_when_the_lens_is_uncovered_are_no_throw(reader, lying):
    seen = stills(PhoneWatcher(reader), [np.zeros_like(lying)] * 8 + [lying] * 8)
    assert (len(seen[-1].dice), seen[-1].new_view) == (6, True)


@pytest.mark.parametrize("outline", [(), TRAY])
def test_dice_that_come_into_view_as_the_phone_is_propped_up_are_no_throw(reader, lying, outline):
    watcher, ceiling = PhoneWatcher(reader), np.full_like(lying, 200)
    seen = stills(watcher, [ceiling] * 8 + [lying] * 14, outline)
    assert [(len(still.dice), still.new_view) for still in seen] == [(0, False), (6, True)]
    assert watcher.outline_is_lost == bool(outline)


def test_a_lamp_that_is_switched_on_does_not_cost_the_throw(reader):
    film = Shoot().wait(0.5).throw(1, 2, 3, 4, 4, 6).wait(0.8)
    frames = [frame // 2 for frame in film.frames[:9]] + film.frames[9:]
    assert [(len(s.dice), s.new_view) for s in stills(PhoneWatcher(reader), frames)][-1] == (
        6,
        False,
    )


def test_white_dice_thrown_onto_black_felt_are_a_throw(reader, lying):
    on_black = np.where(lying.min(axis=2, keepdims=True) > 140, lying, np.uint8(12))
    seen = stills(PhoneWatcher(reader), [np.full_like(lying, 12)] * 8 + [on_black] * 14)
    assert seen[-1].dice
    assert not seen[-1].new_view


def test_a_tap_that_shakes_the_picture_brings_no_dice_and_keeps_the_outline(reader, lying):
    watcher = PhoneWatcher(reader)
    (before,) = stills(watcher, [lying] * 8, TRAY)
    shaken = [moved(lying, across) for across in (0.03, -0.02, 0.012, -0.005)]
    after = stills(watcher, shaken + [lying] * 10, TRAY)
    assert not [still for still in after if new_among(still.dice, still.carried(before.dice))]
    assert not watcher.outline_is_lost


def test_marks_are_in_the_whole_frame_even_with_an_outline(reader, lying):
    whole, outlined = PhoneWatcher(reader), PhoneWatcher(reader)
    stills(whole, [lying] * 8)
    stills(outlined, [lying] * 8, TRAY)
    assert len(outlined.dice) == 6
    assert all(min(die.widths_from(twin) for twin in whole.dice) < 0.2 for die in outlined.dice)


@pytest.mark.parametrize(("across", "is_lost"), [(0.01, False), (0.12, True)])
def test_the_outline_outlasts_a_nudge_but_not_a_move_made_while_hidden(
    reader, lying, across, is_lost
):
    watcher = PhoneWatcher(reader)
    stills(watcher, [lying] * 8, TRAY)
    watcher.resume()
    seen = stills(watcher, [moved(lying, across)] * 40, TRAY)
    assert watcher.outline_is_lost == seen[-1].new_view == is_lost


def test_the_outline_outlasts_play(reader):
    watcher = PhoneWatcher(reader)
    film = Shoot().wait(0.5).throw(1, 2, 3, 4, 4, 6).wait(0.5).throw(5, 5).wait(0.5)
    seen = stills(watcher, film.frames, TRAY)
    assert [len(still.dice) for still in seen] == [0, 6, 0, 2]
    assert not watcher.outline_is_lost
    assert not any(still.new_view for still in seen)


def test_a_phone_turned_upside_down_loses_its_outline(reader, lying):
    watcher = PhoneWatcher(reader)
    stills(watcher, [lying] * 8 + [cv2.rotate(lying, cv2.ROTATE_180)] * 40, TRAY)
    assert watcher.outline_is_lost
