import subprocess
import sys

import cv2
import numpy as np
import pytest

from farkle_pi.box.panels.viewfinder import ROOM, sharpness, viewfinder
from farkle_pi.sim.acts import Cube
from farkle_pi.sim.film import Film


@pytest.fixture(scope="module")
def trays():
    film = Film(0, (768, 432))
    return film.frame, film.still([Cube(n, 28 * n, 60 + 80 * (n % 2)) for n in range(1, 7)])


def test_the_tray_is_lines_and_each_die_is_a_spot(trays):
    empty, thrown = (np.array(viewfinder(frame), np.uint8)[:, :ROOM] for frame in trays)
    assert empty[32, 2 : ROOM // 2 - 20].any() and empty[32, ROOM // 2 + 20 : -2].any()
    assert not empty[16:48, 32:68].any()
    assert cv2.connectedComponents(thrown[16:48, 28:72].copy())[0] - 1 == 6


def test_the_bar_falls_as_the_view_blurs(trays):
    blurs = [cv2.GaussianBlur(trays[1], (0, 0), sigma) for sigma in (0.3, 1.5, 4)]
    sharp, soft, blurred = (np.array(viewfinder(frame))[26:, 114].sum() for frame in blurs)
    assert sharp > soft > blurred


def test_sharpness_does_not_follow_the_light_or_noise(trays):
    assert sharpness(trays[1] // 2) == pytest.approx(sharpness(trays[1]), abs=3)
    assert sharpness(np.random.default_rng(0).integers(95, 105, (99, 99, 3), np.uint8)) == 0


@pytest.mark.parametrize("shape", [(1154, 1536), (640, 360), (2, 900), (1, 1)])
def test_any_frame_fits_the_panel(shape):
    picture = viewfinder(np.zeros((*shape, 3), np.uint8))
    assert (picture.mode, picture.size) == ("1", (128, 64))


def test_importing_it_does_not_hold_up_the_first_screen():
    code = "import sys, farkle_pi.box.panels.viewfinder; print({'cv2', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
