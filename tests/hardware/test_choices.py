"""The installer's questions, in a real terminal and on made-up lists of devices."""

import os
import subprocess

import pytest

from farkle_pi.box.panels.choices import PANELS
from farkle_pi.support.language import codes
from tests.helpers import ROOT

FIND_ALL = "find_board; find_camera; find_language"


@pytest.fixture
def installer(tmp_path):
    def run(line, typed=None):
        script = f"""set -euo pipefail
            fail() {{ echo "$*" && exit; }}
            source "$0"
            HAT_NAME=hat VIDEO_DEVICES=. WEBCAMS=/$PWD LOCALE=locale
            {line}"""
        keyboard, terminal = os.openpty()
        os.write(keyboard, (typed or "").encode())
        command = ["bash", "-c", script, ROOT / "hardware/install/choices.sh"]
        stdin = subprocess.DEVNULL if typed is None else terminal
        try:
            return subprocess.check_output(
                command, cwd=tmp_path, text=True, stdin=stdin, timeout=60
            )
        finally:
            os.close(keyboard)
            os.close(terminal)

    return run


def test_it_offers_what_the_program_takes(installer):
    assert installer('echo "${PANELS[@]}"').split() == list(PANELS)
    assert sorted(installer('echo "${LANGUAGES[@]}"').split()) == sorted(codes())


def test_it_asks_until_the_answer_is_one_and_has_defaults_for_no_terminal(installer, tmp_path):
    (tmp_path / "locale").write_text("LANG=en_GB.UTF-8\n")
    assert installer(FIND_ALL).split() == ["ssd1309", "pi", "en"]
    typed = "hat\n99\n0\nPirate-Audio\n2\n\n"
    assert installer(FIND_ALL, typed).split() == ["pirate-audio", "phone", "en"]


def test_it_does_not_ask_what_it_can_detect(installer, tmp_path):
    (tmp_path / "hat").write_text("Display HAT Mini\0")
    (tmp_path / "locale").write_text('LANG="fr_CA.UTF-8"\n')
    webcam = tmp_path / "usb-Cam-video-index0"
    webcam.touch()
    assert installer(FIND_ALL, "").split() == ["display-hat-mini", f"/{webcam}", "fr"]
    (tmp_path / "v4l-subdev0").mkdir()
    (tmp_path / "v4l-subdev0/name").write_text("imx708_wide\n")
    assert installer("find_camera", "") == "pi\n"


def test_a_wrong_choice_is_refused_with_the_right_ones(installer):
    assert installer("check_choices '' '' ''; check_choices none rtsp://cam/1 es") == ""
    assert "pirate-audio" in installer("check_choices pirate '' ''")
    assert "phone" in installer("check_choices '' iphone ''")
    assert "en de fr es" in installer("check_choices '' '' it")
