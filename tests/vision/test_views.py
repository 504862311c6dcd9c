"""The reader on ray-traced throws, from above and from the side."""

import shutil

import cv2
import numpy as np
import pytest

from benchmarks import views
from farkle_pi.events.camera_events import Reason
from farkle_pi.sim.acts import Cube
from farkle_pi.sim.film import Film
from farkle_pi.vision.net_io import View
from farkle_pi.watching.size_tracker import SizeTracker

pytestmark = pytest.mark.skipif(
    not shutil.which("c++"), reason="the ray tracer needs a compiler: sudo apt install g++"
)
SEED = 7


# The drawn dice include clear, marbled and dim ones.
@pytest.mark.parametrize(
    ("kind", "least_right"),
    [
        ("45 to 60 degrees", 4),
        ("one die that fills 40 to 80% of the picture", 4),
        ("dice of 12, 16 and 22 mm", 3),
    ],
)
def test_hard_throws_are_right_or_doubted(reader, kind, least_right):
    tally, _ = views.grade(reader, kind, count=6, seed=SEED)
    assert tally.right >= least_right
    assert tally.sure_and_wrong == 0


def test_clutter_alone_is_read_as_empty_or_doubted(reader):
    tally, _ = views.grade(reader, "clutter and no dice", count=12, seed=SEED)
    assert tally.sure_and_wrong == 0
    # The clutter has cubes with square spots, so only about half of such pictures read as empty.
    assert tally.right >= 3


def test_a_stacked_die_at_a_slant_is_doubted_and_named(reader):
    tally, reasons = views.grade(reader, "a stacked die, at a slant", count=6, seed=SEED)
    assert tally.sure == 0
    assert reasons[Reason.STACKED] >= 4


def test_most_stacks_are_doubted_from_above(reader):
    tally, reasons = views.grade(reader, "a stacked die, from above", count=30, seed=SEED)
    assert tally.sure <= 8
    assert reasons[Reason.STACKED] >= 15


@pytest.mark.parametrize(
    ("kind", "view"),
    [("0 to 20 degrees from overhead", View.OVERHEAD), ("60 to 70 degrees", View.LOW)],
)
def test_the_dice_tell_where_the_camera_is(reader, kind, view):
    assert {reader.read(scene.picture).view for scene in views.throws(kind, 3, SEED)} == {view}


def test_a_die_is_placed_at_the_middle_of_its_top(reader):
    (scene,) = views.throws("one die, at a slant", 1, SEED)
    (die,), (mark,) = reader.read(scene.picture).dice, scene.dice
    assert np.hypot(*(mark.pips.mean(0) - (die.x, die.y))) < 0.15 * mark.width


class Spy:
    """The real reader, which notes what it is told of the size and the view."""

    def __init__(self, reader):
        self.reader, self.told = reader, []

    def read(self, frame, die_size, view):
        self.told.append((die_size is not None, view))
        return self.reader.read(frame, die_size, view)


def test_the_view_is_remembered_and_follows_a_camera_that_is_moved(reader, pictures):
    scenes = views.throws("45 to 60 degrees", 4, SEED)
    low = next(scene.picture for scene in scenes if reader.read(scene.picture).sure)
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
