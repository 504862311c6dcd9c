import io
import json
import shutil
import sys

import pytest
from PIL import Image

from tests.helpers import ROOT


def test_keeps(farkle_pi):
    assert farkle_pi("keeps", 5, 2, 1, "--json").lines == [
        {
            "dice": [1, 2, 5],
            "keeps": [
                {"dice": [1, 5], "points": 150},
                {"dice": [1], "points": 100},
                {"dice": [5], "points": 50},
            ],
        }
    ]
    assert "Farkle" in farkle_pi("keeps", 2, 3).out


def test_keeps_from_standard_input_goes_on_after_a_bad_line(farkle_pi, monkeypatch):
    typed = "\ufeff1,1,1\r\n\r\n7 1\r\n2\t3\r\n".encode()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
    ran = farkle_pi("keeps", "-", "--rules", "Doubling", "--json")
    assert [line["keeps"][:1] for line in ran.lines] == [[{"dice": [1, 1, 1], "points": 1000}], []]
    assert ran.status == 1
    assert ran.err.startswith("farkle-pi: line 3: '7' is not a die: a face is 1 to 6")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("keeps 1 1 1 1 1 1 1", 1, "1 to 6 dice, not 7"),
        ("keeps 1 --rules nope.toml", 1, "nope.toml: No such file"),
        ("replay nope.txt", 1, "nope.txt: No such file"),
        ("replay x --players Ann,ann", 1, "Two players are called ann"),
        ("export", 1, "no fixes or recordings"),
        ("grade nowhere", 1, "labels.jsonl: No such file"),
        ("keeps", 2, "Missing argument"),
        ("play --camera usb", 2, "webcam's number"),
    ],
)
def test_errors_name_their_cause(farkle_pi, arguments, status, message):
    ran = farkle_pi(*arguments.split())
    assert (ran.status, ran.out) == (status, "")
    assert message in ran.err


def test_read_goes_on_after_a_bad_file_and_marks_the_rest(farkle_pi, pictures, tmp_path):
    (tmp_path / "notes.jpg").write_text("no picture")
    (tmp_path / "empty").mkdir()
    paths = [tmp_path / "notes.jpg", tmp_path / "empty", pictures / "03.jpg", pictures / "03.jpg"]
    ran = farkle_pi("read", *paths, "--json", "--annotate", tmp_path / "marked")
    notes, empty, good, _ = ran.lines
    assert (ran.status, set(notes), "no pictures" in empty["error"]) == (1, {"file", "error"}, True)
    assert (good["faces"], good["sure"], good["ms"] > 0) == ([5], True, True)
    assert set(good["dice"][0]) >= {"face", "x", "y", "size", "confidence", "red"}
    marked = sorted((tmp_path / "marked").iterdir())
    assert [path.name for path in marked] == ["03-read-2.jpg", "03-read.jpg"]
    die = good["dice"][0]
    red, green, _ = Image.open(marked[0]).getpixel(
        (round(die["x"] - 0.8 * die["size"]), round(die["y"]))
    )
    assert green > 160 > red


def test_a_folder_of_photographs_tells_its_own_story(farkle_pi, pictures):
    *events, result = farkle_pi("replay", pictures, "--players", "Ann, Bob", "--json").lines
    assert not any("scores" in event for event in events)
    assert result == {
        "file": str(pictures),
        "scores": {"Ann": 1250, "Bob": 1700},
        "turn": "Ann",
        "turn_points": 0,
        "winner": None,
        "winners": [],
        "asking": False,
        "differences": None,
        "questions": 0,
        "refused": 0,
    }


def test_in_a_folder_a_bank_that_is_not_allowed_is_given_up(farkle_pi, pictures, tmp_path):
    for number, name in enumerate(["01", "03", "04"]):
        shutil.copy(pictures / f"{name}.jpg", tmp_path / f"{number}.jpg")
    ran = farkle_pi("replay", tmp_path, "--json")
    assert "1.jpg: left out" in ran.out
    assert ran.lines[-1]["scores"] == {"P1": 0, "P2": 500}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("pres BANK", "unknown step 'pres': did you mean 'press'?"),
        ("press STOP", "unknown button 'STOP'"),
        ("keep 2", "2 is not a legal keep of 1 2 3 3 5 6"),
        ("dice 1 1", "Ann can throw 4 or 5 dice, not 2"),
        ("tray 9@1,1", "'9@1,1' is not a die in the tray"),
        ("see gone.jpg", "gone.jpg: No such file"),
        ("wait soon", "'soon' is not a number of seconds"),
        ("remove Cy", "Nobody is called Cy"),
        ("players Cy", "must come before"),
        ("expect score Ann 350", "expected score Ann 350, found 0"),
        ("expect winner Ann", "expected winner Ann, found none"),
    ],
)
def test_a_wrong_script_line_is_given_with_its_number(farkle_pi, tmp_path, line, message):
    (tmp_path / "bad.txt").write_text(f"players Ann, Bob\n\ndice 1 2 3 3 5 6\n{line}\n")
    ran = farkle_pi(
        "replay", tmp_path / "bad.txt", ROOT / "tests/scripts/basic-scoop.txt", "--json"
    )
    bad, good = [line for line in ran.lines if "file" in line]
    assert (ran.status, good["scores"]["Ann"]) == (1, 350)
    assert "bad.txt, line 4: " in bad["error"]
    assert message in bad["error"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_as_people_save_it(farkle_pi, pictures, tmp_path, encoding):
    shutil.copy(pictures / "04.jpg", tmp_path / "my dice#1.jpg")
    lines = [
        "Players Zoë,José",
        "RULES Doubling",
        "set Target = 10,000",
        "",
        "\tsee my dice#1.jpg # good",
        "Press bank",
    ]
    (tmp_path / "game.txt").write_bytes("\r\n".join(lines).encode(encoding))
    assert farkle_pi("replay", tmp_path / "game.txt", "--json").lines[-1]["scores"] == {
        "Zoë": 500,
        "José": 0,
    }


def test_grade_counts_the_misses_and_draws_them(farkle_pi, pictures, tmp_path):
    labels = [
        {"file": str(pictures / "02.jpg"), "faces": [4, 2, 2, 2]},
        {"file": str(pictures / "03.jpg"), "faces": [6, 6]},
    ]
    (tmp_path / "labels.jsonl").write_text("\n\n".join(map(json.dumps, labels)))
    (graded,) = farkle_pi("grade", tmp_path, "--sheet", tmp_path / "sheet.jpg", "--json").lines
    assert [graded[key] for key in ("throws", "right", "sure", "sure_and_wrong")] == [2, 1, 2, 1]
    assert (graded["confusion"][2][2], graded["confusion"][6]) == (3, [1, 0, 0, 0, 0, 1, 0])
    assert Image.open(tmp_path / "sheet.jpg").width > 300
    assert (
        "1 of 2 right, 2 sure, 1 sure and wrong"
        in farkle_pi("grade", tmp_path, "--sheet", tmp_path / "sheet.jpg").out
    )


def test_the_weights_setting_selects_the_weights(farkle_pi, pictures, data_dir):
    data_dir.mkdir()
    (data_dir / "settings.toml").write_text('weights = "mine"')
    assert "mine/classifier.onnx" in farkle_pi("read", pictures / "03.jpg").err
    shutil.copytree(ROOT / "models/weights", data_dir / "mine")
    assert farkle_pi("read", pictures / "03.jpg", "--json").lines[0]["faces"] == [5]
