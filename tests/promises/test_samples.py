"""Each format has a sample, so that later releases can be tested against it.

A released sample is never edited. Optional keys and files that were added to format 1 later have
their sample in fixtures/formats/1/additions, which is a data folder.
"""

import shutil

import pytest

from farkle_pi import Rules
from farkle_pi.settings.settings import Settings
from farkle_pi.store.saved_format import FORMAT
from farkle_pi.store.settings_store import read_settings
from farkle_pi.support.schema import about
from farkle_pi.support.text import read_toml
from tests.helpers import ROOT
from tests.promises.outside import playing

SAMPLES = ROOT / "fixtures/formats"
ADDITIONS = SAMPLES / "1/additions"
FINAL_SCORES = {"Ann": 2850, "Bob": -50}


def test_there_is_a_sample_of_every_format_with_every_key():
    assert sorted(int(folder.name) for folder in SAMPLES.iterdir()) == list(range(1, FORMAT + 1))
    released, added = SAMPLES / "1/settings.toml", ADDITIONS / "every-added-setting.toml"
    assert {*read_toml(released), *read_toml(added)} == set(about(Settings))
    assert {"name", *read_toml(ADDITIONS / "rules/Mum & Dad.toml")} == set(about(Rules))


def test_the_added_settings_and_rules_open():
    settings = read_settings(ADDITIONS / "every-added-setting.toml")
    assert (settings.panel, settings.mqtt_name) == ("st7789", "kitchen")
    assert Rules.load(ADDITIONS / "rules/Mum & Dad.toml").four_of_a_kind == "T+1000"


def test_a_recording_with_house_rules_replays(farkle_pi):
    ran = farkle_pi("replay", ADDITIONS / "recordings/game-20261229-1.zip", "--json")
    assert ran.lines[-1]["scores"] == FINAL_SCORES


@pytest.mark.parametrize("database_is_lost", [False, True])
def test_games_with_house_rules_open_from_the_database_or_its_backups(
    data_dir, farkle_pi, database_is_lost
):
    shutil.copytree(ADDITIONS, data_dir)
    if database_is_lost:
        (data_dir / "games.sqlite").write_bytes(b"")
    with playing(data_dir) as page:
        page.order("tap", button="BANK")
    [history] = farkle_pi("history", "--json").lines
    # The fourth 3 was added to the three that were kept, which makes the triple and 1,000.
    assert [game["scores"] for game in history["games"]] == [{"Ann": 1300, "Bob": 0}, FINAL_SCORES]
