"""What a camera that stays in its place can tell the reader."""

from dataclasses import replace

import numpy as np
import pytest

from farkle_pi.sim.acts import Cube
from farkle_pi.sim.film import IVORY, Film

LOOKS = [IVORY, replace(IVORY, logo=6)]
ORNAMENT = Cube(6, 30, 170, 0.3, owner=1)  # a cube with a picture on it, which is always there
THROWN = [Cube(2, 60, 60, 1), Cube(5, 140, 80, 2)]


def still(*cubes):
    return Film(0, looks=LOOKS).still(cubes)


@pytest.mark.parametrize(("shake", "light"), [(0, 1), (4, 1), (0, 0.7)])
def test_what_was_on_the_table_before_raises_no_doubt(reader, shake, light):
    frame = still(ORNAMENT, *THROWN)
    before = (np.roll(still(ORNAMENT), shake, axis=1) * light).astype(np.uint8)
    assert not reader.read(frame).sure
    reading = reader.read(frame, table=before)
    assert (reading.faces, reading.sure) == ([2, 5], True)


def test_a_strange_die_that_came_with_the_throw_is_still_doubted(reader):
    reading = reader.read(still(ORNAMENT, *THROWN), table=still())
    assert (len(reading.dice), reading.sure) == (3, False)


def test_a_plain_die_that_was_there_before_is_still_a_die(reader):
    assert reader.read(still(*THROWN), table=still(THROWN[0])).faces == [2, 5]


@pytest.mark.parametrize("die_size", [None, 35])
def test_a_settled_die_is_given_back_once_and_as_it_was(reader, die_size):
    (two,) = reader.read(still(THROWN[0])).dice
    reading = reader.read(still(*THROWN), die_size, settled=[two])
    assert (reading.faces, reading.sure) == ([2, 5], True)
    assert reading.dice[0] is two
