"""What each release saved still opens whole.

fixtures/formats has a sample for each released format, named after its commit or its number:
`data` is its data folder, and `expected.json` is what that version made of the folder. A released
sample is never edited. `python -m tools.format_sample NAME` writes a new one.
"""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from farkle_pi import Rules
from farkle_pi.settings.settings import Settings
from farkle_pi.store.journal import Journal
from farkle_pi.store.saved_format import FORMAT
from farkle_pi.store.settings_store import read_settings
from farkle_pi.support.schema import about
from farkle_pi.support.text import read_toml
from tests.helpers import ROOT
from tests.promises.outside import assert_holds, playing

SAMPLES = ROOT / "fixtures/formats"
RELEASES = ("9ebff01", "fdade77", "format-2")
MOVE_TAGS = (
    "adjust away back bank correct determine give giveup join lastround leave newrules points "
    "recast rename reseat rolloff throw"
)


@pytest.fixture(params=RELEASES)
def expected(request, data_dir):
    """Copies a release's sample to the data folder, and gives what that release made of it."""
    shutil.copytree(SAMPLES / request.param / "data", data_dir)
    return json.loads((SAMPLES / request.param / "expected.json").read_text("utf-8"))


def query(release, statement):
    address = (SAMPLES / release / "data/games.sqlite").as_uri()
    with closing(sqlite3.connect(f"{address}?immutable=1", uri=True)) as database:
        return [value for (value,) in database.execute(statement)]


def steps_of(script):
    """Each line, and each key that a line sets, since a later release may have more keys."""
    return script.replace("; ", "\nset ").splitlines()


def test_the_samples_have_the_latest_format_and_every_kind_of_move():
    assert query(RELEASES[-1], "PRAGMA user_version") == [FORMAT]
    steps = [json.loads(step) for one in RELEASES for step in query(one, "SELECT step FROM steps")]
    tags = {played["move"]["move"] for step in steps for played in step.get("moves", [])}
    assert tags == set(MOVE_TAGS.split())


def test_the_samples_have_every_key():
    settings = {key for path in SAMPLES.glob("*/every-*.toml") for key in read_toml(path)}
    rules = {key for path in SAMPLES.glob("*/data/rules/*.toml") for key in read_toml(path)}
    assert (settings, {"name", *rules}) == (set(about(Settings)), set(about(Rules)))


def test_every_setting_opens():
    first = read_settings(SAMPLES / "9ebff01/every-setting.toml")
    added = read_settings(SAMPLES / "fdade77/every-added-setting.toml")
    assert (first.voice, list(first.outline[2])) == (3, [632, 552])
    assert (added.panel, added.mqtt_name) == ("st7789", "kitchen")


def test_the_history_opens(expected, farkle_pi):
    [history] = farkle_pi("history", "--json").lines
    assert_holds(history, expected["history"])


def test_each_game_has_every_move(expected, farkle_pi):
    for number, script in expected["scripts"].items():
        steps = steps_of(script)
        found = steps_of(farkle_pi("history", number, "--as", "script").out)
        assert [step for step in found if step in steps or not step.startswith("set ")] == steps


def test_each_released_script_replays_to_its_scores(expected, farkle_pi, tmp_path):
    script = tmp_path / "game.txt"
    for game in expected["history"]["games"]:
        script.write_text(expected["scripts"][str(game["id"])], "utf-8")
        assert farkle_pi("replay", script, "--json").lines[-1]["scores"] == game["scores"]


@pytest.mark.parametrize("flags", [[], ["--reread"]])
def test_each_recording_replays(expected, data_dir, farkle_pi, flags):
    for name, summary in expected["recordings"].items():
        ran = farkle_pi("replay", data_dir / "recordings" / name, "--json", *flags)
        assert_holds(ran.lines[-1], summary)


def test_the_saved_rules_open(expected, farkle_pi):
    for name, rules in expected["rules"].items():
        assert_holds(farkle_pi("rules", name, "--json").lines[0], rules)


def test_the_fixes_can_be_graded(farkle_pi):
    fixes = json.loads((SAMPLES / "fdade77/expected.json").read_text("utf-8"))["fixes"]
    ran = farkle_pi("grade", SAMPLES / "fdade77/data/fixes", "--json")
    # Each was fixed to a face that its picture does not show, so each is listed as a miss.
    assert [fix["file"] in ran.out for fix in fixes] == [True] * 3


def test_play_resumes_with_the_settings_and_the_phones(expected, data_dir, farkle_pi):
    with playing(data_dir) as page:
        assert_holds(page.get("setup")["settings"], expected["settings"])
        for token, phone in expected["phones"].items():
            assert_holds(page.get("me", headers={"cookie": f"farkle-pi={token}"}), phone)
        board = page.state_when(lambda now: now["board"]["worth"] == expected["board"]["worth"])
        assert_holds(board["board"], expected["board"])
        page.order("tap", button="BANK")
    in_play, *earlier = farkle_pi("history", "--json").lines[0]["games"]
    assert in_play["scores"] == expected["scores_after_a_bank"]
    assert_holds(earlier, expected["history"]["games"][1:])
    assert not (data_dir / "damaged").exists()


def test_the_backups_restore(expected, data_dir, farkle_pi):
    (data_dir / "games.sqlite").write_bytes(b"damaged" * 1000)
    (data_dir / "game-in-play.jsonl").unlink(missing_ok=True)
    with playing(data_dir) as page:
        page.state_when(lambda state: "rebuilt" in json.dumps(state))
    # The first release did not back up the game in play.
    _in_play, *backed_up = expected["history"]["games"]
    [history] = farkle_pi("history", "--json").lines
    assert_holds(history["games"][-len(backed_up) :], backed_up)


def test_a_downloaded_backup_restores(data_dir, farkle_pi):
    expected = json.loads((SAMPLES / "format-2/expected.json").read_text("utf-8"))
    with playing(data_dir) as page:
        backup = (SAMPLES / "format-2/backup.zip").read_bytes()
        reply = page.client.post("restore", content=backup).json()
    assert (reply["games"], reply["rules"], reply["pictures_left_out"]) == (2, ["Bedtime"], 0)
    in_play, finished = farkle_pi("history", "--json").lines[0]["games"]
    assert in_play["scores"] == expected["scores_after_a_bank"]
    assert finished["scores"] == expected["history"]["games"][1]["scores"]


def test_the_orders_of_a_sample_are_not_done_again():
    journal = Journal(SAMPLES / "format-2/data/games.sqlite")
    assert all(map(journal.has_done, ("first-game", "fix", "second-game")))
