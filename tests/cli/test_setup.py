from itertools import product

import pytest

from farkle_pi.box.panels.choices import PANELS, choose_panel, panel_in_use
from farkle_pi.settings.boards import pin_uses, settings_from
from farkle_pi.store.settings_store import SettingsStore, read_settings


@pytest.fixture
def file(data_dir):
    data_dir.mkdir()
    return data_dir / "settings.toml"


def test_it_saves_what_it_is_given_and_keeps_the_rest(farkle_pi, file):
    file.write_text("# mine\nvolume = 1\nroll_pin = 4\n")
    assert farkle_pi("setup", "--board", "SH1106", "--camera", "0", "--language", "DE").status == 0
    saved = read_settings(file)
    assert (saved.panel, saved.camera, saved.language, saved.roll_pin) == ("sh1106", 0, "de", 4)
    assert file.read_text().startswith("# mine\nvolume = 1\n")


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("--board sh1106 --language it", "language"),
        ("--language de --board pirate", "pirate-audio"),
        ("--language de --board st7789", "buzzer_pin"),
        ("", "--board"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_saved(farkle_pi, file, options, named):
    file.write_text("buzzer_pin = 18\n")
    ran = farkle_pi("setup", *options.split())
    assert (ran.status > 0, named in ran.err) == (True, True)
    assert file.read_text() == "buzzer_pin = 18\n"


def test_any_panel_can_follow_any_other_with_nothing_of_the_old_wiring_left(file):
    for first, second in product(["sh1106-spi", "pirate-audio", "waveshare-1.3"], PANELS):
        file.write_text("dc_pin = 24\nnext_pin = 13\npanel = 'ssd1306'\n")
        for name in (first, second):
            choose_panel(name, SettingsStore(file), file.parent)
        saved, fresh = read_settings(file), settings_from(PANELS[second].keys)
        assert panel_in_use(saved) == second
        assert list(pin_uses(saved)) == list(pin_uses(fresh))
        assert (saved.panel_size, saved.quarter_turns) == (fresh.panel_size, fresh.quarter_turns)
