"""What the first release saved still opens whole.

fixtures/formats/1/data is a data folder that it wrote, and expected.json is what it made of that
folder. The files beside them are older samples, with every key of the settings and the rules.
"""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from farkle_pi import Rules
from tests.promises.outside import FORMAT_1, assert_holds, playing

EXPECTED = json.loads((FORMAT_1 / "expected.json").read_text("utf-8"))
MOVE_TAGS = (
    "adjust bank determine give giveup join leave newrules points "
    "recast rename reseat rolloff throw"
)


def saved_tags(folder):
    with closing(sqlite3.connect(folder / "games.sqlite")) as database:
        steps = [json.loads(step) for (step,) in database.execute("SELECT step FROM steps")]
    return {played["move"]["move"] for step in steps for played in step.get("moves", [])}


def steps_of(script):
    """Each line, and each key that a line sets, since a later release may have more keys."""
    return script.replace("; ", "\nset ").splitlines()


def test_the_sample_has_every_kind_of_move(saved):
    assert saved_tags(saved) == set(MOVE_TAGS.split())


def test_the_history_opens(saved, farkle_pi):
    [history] = farkle_pi("history", "--json").lines
    assert_holds(history, EXPECTED["history"])


@pytest.mark.parametrize("number", EXPECTED["scripts"])
def test_a_game_has_every_move(saved, farkle_pi, number):
    expected = steps_of(EXPECTED["scripts"][number])
    found = steps_of(farkle_pi("history", number, "--as", "script").out)
    assert [step for step in found if step in expected or not step.startswith("set ")] == expected


@pytest.mark.parametrize("number", EXPECTED["scripts"])
def test_a_released_script_replays_to_its_scores(farkle_pi, tmp_path, number):
    script = tmp_path / "game.txt"
    script.write_text(EXPECTED["scripts"][number], "utf-8")
    [game] = [game for game in EXPECTED["history"]["games"] if game["id"] == int(number)]
    assert farkle_pi("replay", script, "--json").lines[-1]["scores"] == game["scores"]


def test_the_recording_replays(saved, farkle_pi):
    [recording] = (saved / "recordings").iterdir()
    assert_holds(farkle_pi("replay", recording, "--json").lines[-1], EXPECTED["recording"])


def test_the_saved_rules_open(saved, farkle_pi):
    assert_holds(farkle_pi("rules", "Oma", "--json").lines[0], EXPECTED["rules"])


def test_play_resumes_with_the_settings_and_the_phones(saved, farkle_pi):
    with playing(saved) as page:
        assert_holds(page.get("setup")["settings"], EXPECTED["settings"])
        for token, phone in EXPECTED["phones"].items():
            assert_holds(page.get("me", headers={"cookie": f"farkle-pi={token}"}), phone)
        assert_holds(page.get("state")["board"], EXPECTED["board"])
        page.order("tap", button="BANK")
    [history] = farkle_pi("history", "--json").lines
    assert history["games"][0]["scores"] == {"Ann": 250, "Zoë": 450, "Eve": 0}


def test_the_backup_restores(saved, farkle_pi):
    (saved / "games.sqlite").write_bytes(b"damaged" * 1000)
    with playing(saved) as page:
        page.choose("Restore the backup")
    [history] = farkle_pi("history", "--json").lines
    _played_since, *backed_up = EXPECTED["history"]["games"]
    assert [game["scores"] for game in history["games"]] == [game["scores"] for game in backed_up]


@pytest.fixture
def older_samples(data_dir):
    return shutil.copytree(FORMAT_1, data_dir, ignore=shutil.ignore_patterns("data", "additions"))


def test_the_older_games_open(older_samples, farkle_pi):
    [history] = farkle_pi("history", "--json").lines
    assert [(game["rules"], game["scores"], game["winners"]) for game in history["games"]] == [
        ("spicy", {"Ann": 350, "Zoë": 550, "Eve": 0}, []),
        ("flip", {"Ann": 0, "Zoë": 1000}, []),
        ("twisted", {"Ann": 1003, "Zoë": 305, "Cy": 0, "Di": 200}, ["Cy"]),
    ]
    assert farkle_pi("review").status == 0


@pytest.mark.parametrize("flags", [[], ["--reread"]])
def test_a_bundle_with_a_picture_replays(older_samples, farkle_pi, flags):
    ran = farkle_pi("replay", older_samples / "bundle.zip", "--json", *flags)
    assert ran.lines[-1]["scores"] == {"Ann": 350, "Zoë": 550, "Eve": 0}


def test_files_with_every_key_open(older_samples, farkle_pi):
    assert Rules.load(older_samples / "house.toml").target == 5000
    assert Rules.load(older_samples / "rules/Oma.toml").piggyback
    with playing(older_samples) as page:
        settings = page.get("setup")["settings"]
        assert (settings["voice"], settings["outline"][2]) == (3, [632, 552])
        assert page.get("me", headers={"cookie": "farkle-pi=sample"})["seat"] == "Eve"
        page.order("tap", button="BANK")
    assert farkle_pi("history", "--json").lines[0]["games"][0]["scores"]["Zoë"] == 950
