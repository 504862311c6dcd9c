import pytest

from tests.helpers import ROOT

SCRIPTS = sorted((ROOT / "tests/scripts").glob("*.txt"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_script_meets_its_expectations(farkle_pi, script):
    assert "\nexpect " in script.read_text()
    ran = farkle_pi("replay", script, "--json")
    assert (ran.status, ran.err) == (0, "")
