import numpy as np
import pytest

from farkle_pi.events.camera_events import Die
from farkle_pi.watching.headcount import Passing, missing
from farkle_pi.watching.things import Shape

WIDTH = 10


def dice(*xs):
    return [Die(1, x, 50, WIDTH) for x in xs]


def shape(x, reach=5):
    corners = np.array([[[-1, -1]], [[1, -1]], [[1, 1]], [[-1, 1]]]) * reach + (x, 50)
    return Shape(x, 50, 2 * reach, 2 * reach, reach, corners.astype(np.int32), at_the_rim=False)


def frame(spotted=(), blurs=(), arms=(), old=(), departures=0):
    return Passing(dice(*spotted), [*map(shape, blurs)], arms, dice(*old), departures)


def places_missing(*frames):
    return [each.x for each in missing(frames, dice(100, 130), WIDTH)]


def test_one_frame_with_a_die_too_many_is_enough():
    assert places_missing(frame([20, 30]), frame([60, 70, 220]), frame([100, 130])) == [220]


@pytest.mark.parametrize(
    ("blurs", "count"),
    [([170], 0), ([170, 220], 1), ([170, 172], 0)],
    ids=["once", "on its way", "in one place"],
)
def test_a_blur_is_a_die_if_it_is_seen_twice_on_its_way(blurs, count):
    assert len(places_missing(*(frame([60, 80], [x]) for x in blurs))) == count


def test_dice_that_lay_there_before_or_are_in_a_hand_did_not_roll_in():
    held = frame([60, 80, 200], arms=[shape(200, reach=25)])
    assert places_missing(frame([60, 80, 200], old=[200]), held) == []


def test_dice_that_are_swept_away_excuse_none_of_the_next_throw():
    swept = [frame([10, 30, 50], departures=3), *[frame()] * 3]
    assert places_missing(*swept) == []
    assert places_missing(*swept, frame([60, 70, 220])) == [220]


def test_dice_that_are_out_of_their_places_for_a_while_did_not_roll_in():
    assert places_missing(frame([60, 70, 220])._replace(displaced=1)) == []
