"""Each `--json` output has the keys that the manual shows. `play` is in test_routes.py."""

import shutil

import cv2
import pytest

from tests.promises.outside import FORMAT_1, RULE_KEYS, assert_has_keys


def within(path, keys):
    return "".join(f" {path}.{key} " for key in keys.split())


ADVICE = "win exact keep action points risk"
ODDS = "turn_value farkle bank_at exact"
READING = "file faces sure reason ms" + within("dice[]", "face x y size confidence red sure")
KEYS = {
    "advise --scores 0,500 1 5 2 3 3 6": ADVICE,
    "advise --scores 0,0,0 --rules spicy 1r 2 3 3 4 6": f"{ADVICE} red",
    "doctor --camera 999": "check verdict found advice",
    "export": "file contents",
    "grade labelled": "folder throws right sure sure_and_wrong misses confusion ms",
    "grade missing": "file error",
    "history": "damaged"
    + within("games[]", "id day rules scores winners")
    + within("players[]", "name games wins turns farkles average best_turn")
    + within("dice", "counts chance verdict"),
    "keeps 1r 2 3 --rules spicy": "dice red" + within("keeps[]", "dice red points"),
    "odds": ODDS,
    "odds --rules zilch": f"{ODDS} long_run bank_at_after_farkles",
    "read labelled/01.jpg": READING,
    "read missing.jpg": "file error",
    "replay bundle.zip": "event text file scores turn turn_points winner winners asking "
    "questions refused",
    "replay missing.txt": "file error",
    "review 1": "turns exact winners"
    + within("players[]", "name chances")
    + within("players[].slips[]", "turn dice turn_points done better cost exact"),
    "rules": f"{RULE_KEYS} card conditions",
    "solve --rules short.toml": "progress seconds bytes file solved first_player_wins",
}


@pytest.fixture
def inputs(tmp_path, monkeypatch, pictures):
    """The working folder has the files that the command lines name."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "labelled").mkdir()
    shutil.copy(pictures / "01.jpg", "labelled")
    (tmp_path / "labelled/labels.jsonl").write_text('{"file": "01.jpg", "faces": [1,2,3,3,5,6]}')
    (tmp_path / "short.toml").write_text("target = 500\nopening = 0\n")
    shutil.copy(FORMAT_1 / "data/recordings/minute-20261225-1.zip", tmp_path / "bundle.zip")


@pytest.mark.parametrize("line", KEYS)
def test_a_command_keeps_its_keys(line, farkle_pi, saved, inputs):
    assert_has_keys(KEYS[line], *farkle_pi(*line.split(), "--json").lines)


def test_reading_a_video_keeps_its_keys(farkle_pi, pictures, tmp_path):
    frame = cv2.imread(str(pictures / "01.jpg"))
    height, width, _ = frame.shape
    path = tmp_path / "throw.avi"
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 15, (width, height))
    for _ in range(20):
        video.write(frame)
    video.release()
    assert_has_keys(f"{READING} time", *farkle_pi("read", path, "--json").lines)
