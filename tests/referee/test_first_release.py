"""Simulated untidy games, recorded with the first release's referee and its questions answered.

Today's referee would ask other questions in each of them, and so end on other scores.
"""

from pathlib import Path
from shutil import copyfile
from zipfile import ZipFile

import pytest

RECORDINGS = Path(__file__).with_name("first_release")
SCORES = {
    "untidy-8.zip": {"Ann": 5650, "Bob": 5950},
    "untidy-31.zip": {"Ann": 14400, "Bob": 11350},
    "untidy-62.zip": {"Ann": 8950, "Bob": 8850},
}


@pytest.mark.parametrize("name", SCORES)
def test_a_recording_of_the_first_release_replays_to_the_scores_that_it_had(farkle_pi, name):
    assert farkle_pi("replay", RECORDINGS / name, "--json").lines[-1]["scores"] == SCORES[name]


def test_a_newer_recording_is_judged_by_todays_referee(farkle_pi, tmp_path):
    newer = copyfile(RECORDINGS / "untidy-31.zip", tmp_path / "newer.zip")
    with ZipFile(newer, "a") as bundle:
        bundle.writestr("referee.txt", "2\n")
    assert farkle_pi("replay", newer, "--json").lines[-1]["scores"] != SCORES["untidy-31.zip"]
