"""Each format has a sample, so that later releases can be tested against it."""

from farkle_pi import Rules
from farkle_pi.schema import about
from farkle_pi.settings import Settings
from farkle_pi.store.saved_format import FORMAT
from farkle_pi.text import read_toml
from tests.helpers import ROOT


def test_there_is_a_sample_of_every_format_with_every_key():
    samples = ROOT / "fixtures/formats"
    assert sorted(int(folder.name) for folder in samples.iterdir()) == list(range(1, FORMAT + 1))
    assert set(read_toml(samples / f"{FORMAT}/settings.toml")) == set(about(Settings))
    assert {"name", *read_toml(samples / f"{FORMAT}/rules/Oma.toml")} == set(about(Rules))
