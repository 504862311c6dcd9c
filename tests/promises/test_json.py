"""Each `--json` output keeps its keys in released_keys.json. `play` is in test_routes.py."""

import shutil

import cv2
import pytest

from tests.promises.outside import FORMAT_1, assert_keys_kept

COMMAND_LINES = [
    "advise --scores 0,500 1 5 2 3 3 6",
    "advise --scores 0,0,0 --rules spicy 1r 2 3 3 4 6",
    "doctor --camera 999",
    "export",
    "grade labelled",
    "grade missing",
    "history",
    "history 1",
    "history 1 --as csv",
    "history 1 --as script",
    "keeps 1r 2 3 --rules spicy",
    "odds",
    "odds --rules zilch",
    "read labelled/01.jpg",
    "read missing.jpg",
    "replay bundle.zip",
    "replay missing.txt",
    "review 1",
    "rules",
    "solve --rules short.toml",
]


@pytest.fixture
def inputs(tmp_path, monkeypatch, pictures):
    """The working folder has the files that the command lines name."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "labelled").mkdir()
    shutil.copy(pictures / "01.jpg", "labelled")
    (tmp_path / "labelled/labels.jsonl").write_text('{"file": "01.jpg", "faces": [1,2,3,3,5,6]}')
    (tmp_path / "short.toml").write_text("target = 500\nopening = 0\n")
    shutil.copy(FORMAT_1 / "data/recordings/minute-20261225-1.zip", tmp_path / "bundle.zip")


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_a_command_keeps_its_keys(line, farkle_pi, saved, inputs):
    assert_keys_kept(line, *farkle_pi(*line.split(), "--json").lines)


def test_reading_a_video_keeps_its_keys(farkle_pi, pictures, tmp_path):
    frame = cv2.imread(str(pictures / "01.jpg"))
    height, width, _ = frame.shape
    path = tmp_path / "throw.avi"
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 15, (width, height))
    for _ in range(20):
        video.write(frame)
    video.release()
    assert_keys_kept("read VIDEO", *farkle_pi("read", path, "--json").lines)
