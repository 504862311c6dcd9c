"""The code that `play --camera phone` shows, and where it must not show it."""

import os
import re
import subprocess

import cv2
import numpy as np

from tests.cli.test_play import in_a_terminal
from tests.helpers import PROGRAM
from tests.test_faults import until

PLAY = ("play", "--camera", "phone", "--host", "127.0.0.1", "--port", "0")
HALVES = {" ": (0, 0), "▀": (255, 0), "▄": (0, 255), "█": (255, 255)}


def scanned(screen):
    rows = re.findall("[ ▀▄█]{25,}", screen)
    modules = np.array(
        [[HALVES[c][half] for c in row] for row in rows for half in (0, 1)], np.uint8
    )
    picture = cv2.resize(modules, None, fx=8, fy=8, interpolation=cv2.INTER_NEAREST)
    return cv2.QRCodeDetector().detectAndDecode(picture)[0]


def test_a_terminal_shows_a_code_that_scans_and_the_page_is_opened(tmp_path, monkeypatch):
    opened = tmp_path / "opened"
    monkeypatch.setenv("BROWSER", f"sh -c 'echo $0 > {opened}' %s")
    with in_a_terminal(*PLAY) as (process, type_and_await):
        screen = type_and_await("", "Press q to quit").rpartition("Press q to quit")[0]
        link = scanned(screen.rpartition("\x1b[H")[2])
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/camera#\d{6}", link)
        until(lambda: opened.exists() and opened.read_text().strip() == link.partition("camera")[0])
        type_and_await(" ", "r ROLL")
        type_and_await("q", "Scores")
        assert process.wait(30) == 0


def test_no_pin_is_printed_to_the_journal_and_pair_still_works(tmp_path, farkle_pi):
    journal = tmp_path / "journal"
    with journal.open("w") as output:
        stream = f"{journal.stat().st_dev}:{journal.stat().st_ino}"
        environment = {**os.environ, "JOURNAL_STREAM": stream}
        command = [PROGRAM, *PLAY, "--verbose"]
        with subprocess.Popen(command, stdout=output, stderr=output, env=environment) as process:
            try:
                until(lambda: "Waiting for a phone" in journal.read_text())
                (code,) = farkle_pi("pair", "--json").lines
            finally:
                process.terminate()
    logged = journal.read_text()
    assert not any(secret in logged for secret in (code["pin"], "camera#", "█"))


def test_windows_is_told_to_open_webcams_the_quick_way(farkle_pi, monkeypatch):
    monkeypatch.delenv("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", raising=False)
    farkle_pi("--version")
    assert os.environ["OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS"] == "0"
