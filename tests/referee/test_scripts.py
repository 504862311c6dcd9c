import re

import pytest

from tests.helpers import ROOT

SCRIPTS = sorted((ROOT / "tests/scripts").glob("*.txt"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_script_meets_its_expectations(farkle_pi, script):
    assert "\nexpect " in script.read_text()
    ran = farkle_pi("replay", script, "--json")
    assert (ran.status, ran.err) == (0, "")


@pytest.mark.parametrize("name", ["thrown-not-nudged", "which-die-was-kept"])
def test_it_is_the_account_that_settles_these_scripts(farkle_pi, tmp_path, name):
    text = (ROOT / f"tests/scripts/account-{name}.txt").read_text()
    stills_alone = tmp_path / "stills.txt"
    stills_alone.write_text(re.sub(r"(?m)^(tray.*?) lifted.*", r"\1", text))
    assert "expected" in farkle_pi("replay", stills_alone).err
