"""The reader on ray-traced throws, from above and from the side."""

import shutil

import cv2
import numpy as np
import pytest

from farkle_pi.events.camera_events import Reason
from farkle_pi.sim.acts import Cube
from farkle_pi.sim.film import Film
from farkle_pi.sim.paint import floats
from farkle_pi.vision.net_io import View
from farkle_pi.watching.size_tracker import SizeTracker
from models.training.tracing.bodies import any_clutter
from models.training.tracing.plain import SPOTS, picture_of, plain_die, plain_table
from models.training.tracing.setup import Camera

pytestmark = pytest.mark.skipif(
    not shutil.which("c++"), reason="the ray tracer needs a compiler: sudo apt install g++"
)
FACES = [1, 2, 3, 4, 5, 6]


def table(tilt, faces=FACES, die_pixels=40):
    return plain_table(Camera(384, die_pixels, tilt, distance=22), faces)


@pytest.mark.parametrize("tilt", [0, 30, 45, 55])
def test_plain_dice_are_read_right_and_sure_from_any_height(reader, tilt):
    reading = reader.read(picture_of(table(tilt)))
    assert (reading.faces, reading.sure) == (FACES, True)


def test_a_die_that_fills_the_picture(reader):
    setup = table(10, [], die_pixels=240)
    setup.put(plain_die(setup), floats([0, 0, 0]), 0.3, face=5)
    assert reader.read(picture_of(setup)).faces == [5]


def test_dice_of_three_sizes(reader):
    setup = table(20, [])
    for face, spot, scale in zip(FACES, SPOTS, [0.75, 1, 1.4] * 2, strict=True):
        setup.put(plain_die(setup, scale), floats([*spot, 0]), face, face)
    assert reader.read(picture_of(setup)).faces == FACES


@pytest.mark.parametrize("kind", ["ball", "coin", "cap", "rod", "finger"])
def test_a_thing_beside_the_dice_is_never_a_sure_die(reader, kind):
    setup = table(20, [2, 4, 6])
    setup.put(any_clutter(setup.rng, setup.textures, kind), floats([0, -2, 0]), 0.2)
    assert [die.face for die in reader.read(picture_of(setup)).dice if die.sure] == [2, 4, 6]


@pytest.mark.parametrize("tilt", [0, 50])
def test_a_die_that_lies_askew_on_another_is_doubted_and_named(reader, tilt):
    setup = table(tilt, [2, 3, 4, 5, 6])
    under = setup.placed[1]
    setup.put(plain_die(setup), under.foot + floats([0.3, 0.1, 1]), under.yaw + 0.7, face=1)
    reading = reader.read(picture_of(setup))
    assert (reading.sure, reading.reason) == (False, Reason.STACKED)


def test_a_cocked_die_is_doubted_and_named(reader):
    setup = table(0, [1, 2, 3, 4, 6])
    setup.put(plain_die(setup), floats([*SPOTS[-1], 0]), 0, face=5, tip=floats([0.6, 0, 0]))
    reading = reader.read(picture_of(setup))
    assert (reading.sure, reading.reason) == (False, Reason.COCKED)


@pytest.mark.parametrize(("tilt", "view"), [(10, View.OVERHEAD), (62, View.LOW)])
def test_the_dice_tell_where_the_camera_is(reader, tilt, view):
    assert reader.read(picture_of(table(tilt))).view == view


def test_a_die_is_placed_at_the_middle_of_its_top(reader):
    setup = table(55, [3])
    (die,) = reader.read(picture_of(setup)).dice
    top, width = setup.project(floats([*SPOTS[0], 1]))
    assert np.hypot(*(top - (die.x, die.y))) < 0.15 * width


class Spy:
    """The real reader, which notes what it is told of the size and the view."""

    def __init__(self, reader):
        self.reader, self.told = reader, []

    def read(self, frame, die_size, view):
        self.told.append((die_size is not None, view))
        return self.reader.read(frame, die_size, view)


def test_the_view_is_remembered_and_follows_a_camera_that_is_moved(reader, pictures):
    low = picture_of(table(55))
    above = cv2.imread(str(pictures / "01.jpg"))
    spy = Spy(reader)
    tracker = SizeTracker(spy)
    tracker.read(low)
    tracker.glance(low)
    assert spy.told == [(False, None), (True, View.LOW)]
    assert tracker.read(above).faces == [1, 2, 3, 3, 5, 6]
    tracker.glance(above)
    assert spy.told[-1] == (True, View.OVERHEAD)


def test_a_short_count_gets_a_second_look_and_a_full_one_does_not(reader):
    film, spy = Film(0), Spy(reader)
    dice = [Cube(3, 60, 60), Cube(5, 120, 120)]
    tracker = SizeTracker(spy)
    tracker.read(film.still(dice))
    tracker.read(film.still(dice))
    assert len(spy.told) == 2
    assert tracker.read(film.still(dice[:1])).faces == [3]
    assert len(spy.told) == 4
