import pytest

from farkle_pi import Game, InvalidInputError, Rules
from farkle_pi.store.journal import Journal
from farkle_pi.store.settings_store import SettingsStore, read_settings
from farkle_pi.store.startup import game_to_play
from farkle_pi.support.errors import RulesError


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('pannel = "sh1106"', "did you mean 'panel'"),
        ('panel = "lcd"', '"ssd1306", "sh1106", "ssd1309"'),
        ("bank_pin = 5", "roll_pin and bank_pin are both pin 5"),
        ("outline = [[1, 2]]", "three corners"),
    ],
)
def test_bad_settings_name_the_file_and_the_cause(tmp_path, text, message):
    (tmp_path / "settings.toml").write_text(text)
    with pytest.raises(InvalidInputError, match=f"settings.toml: .*{message}"):
        read_settings(tmp_path / "settings.toml")


def test_settings_as_people_type_them(tmp_path):
    (tmp_path / "settings.toml").write_text(
        '\ufeffPanel = "SH1106"\r\n\r\ncamera = "1"\r\nweights = "Mine"', "utf-8"
    )
    settings = read_settings(tmp_path / "settings.toml")
    assert (settings.panel, settings.camera, settings.weights) == (
        "sh1106",
        1,
        str(tmp_path / "Mine"),
    )


@pytest.fixture
def store(tmp_path):
    store = SettingsStore(tmp_path / "settings.toml")
    store.save_rules("Oma", Rules.load().changed(target=4000))
    store.save_rules("Opa", Rules.load().changed(target=6000))
    store.change(next_rules="oma")
    return store


def test_the_next_rules_follow_a_rename_and_go_with_a_delete(store):
    store.rename_rules("Oma", "OMA")
    store.rename_rules("oma", " Gran ")
    assert (store.current.next_rules, store.next_rules().name) == ("Gran", "Gran")
    store.delete_rules("gran")
    assert (store.next_rules(), next(iter(store.rule_sets()))) == (None, "Opa")


@pytest.mark.parametrize(
    ("name", "new_name", "why"),
    [
        ("Oma", "opa", "already"),
        ("Oma", "standard", "preset"),
        ("Oma", "../Oma", "dot"),
        ("standard", "Ours", "no saved rules"),
        ("Opa", "Ours", "Short are built on Opa"),
    ],
)
def test_a_rename_that_would_lose_rules_is_refused(store, tmp_path, name, new_name, why):
    (tmp_path / "rules/Short.toml").write_text('extends = "Opa.toml"')
    before = store.rule_sets()
    with pytest.raises(RulesError, match=why):
        store.rename_rules(name, new_name)
    assert store.rule_sets() == before


def test_the_next_rules_wait_for_a_new_game_and_serve_once(store):
    journal = Journal()
    journal.begin(Game.start(["Ann"]).enter(500))
    assert game_to_play(journal, None, None, False, store)[0].rules.name == "standard"
    assert game_to_play(journal, ["Bob"], None, False, store)[0].rules.target == 4000
    assert store.next_rules() is None
