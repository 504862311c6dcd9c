import time

import pytest

from farkle_pi import InvalidInputError
from farkle_pi.smart_home import lights
from farkle_pi.store.settings_store import SettingsStore
from tests.smart_home.home import free_port, home, until

PRESETS = {"throw": 1, "bank": 2, "farkle": 3, "hot_dice": 4, "turn": 5}


def test_each_event_starts_its_preset_and_the_next_turn_follows(light, monkeypatch):
    monkeypatch.setattr(lights, "TURN_WAITS", 0.01)
    with home(wled=light.url, wled_presets=PRESETS) as box:
        for line, presets in (
            ("dice 111555", [4]),
            ("dice 123446", [4, 1]),
            ("bank", [4, 1, 2, 5]),
            ("dice 223346", [4, 1, 2, 5, 3, 5]),
        ):
            box.do(line)
            until(lambda presets=presets: light.presets() == presets)
    assert light.requests[0] == ("/json/state", "application/json", {"ps": 4})


def test_a_slow_light_is_sent_one_request_at_a_time_and_then_only_the_latest(light):
    light.may_answer.clear()
    with home(wled=light.url.removeprefix("http://"), wled_presets=PRESETS | {"undo": 6}) as box:
        box.do("dice 123446")
        until(light.presets)
        for line in ("dice 15234", "dice 1234", "press UNDO"):
            box.do(line)
        light.may_answer.set()
        until(lambda: light.presets()[-1] == 6)
    assert light.presets() == [1, 6]


def test_an_event_that_has_grown_old_is_not_sent(light, monkeypatch):
    light.may_answer.clear()
    with home(wled=light.url, wled_presets={"throw": 1, "bank": 2}) as box:
        box.do("dice 123446")
        until(light.presets)
        monkeypatch.setattr(lights, "LATEST_DELIVERY", 0.05)
        box.do("bank")
        time.sleep(0.1)
        light.may_answer.set()
    assert light.presets() == [1]


def test_a_light_that_fails_is_named_until_it_works(light):
    light.status = 503
    with home(wled=light.url, wled_presets=PRESETS) as box:
        box.do("dice 123446")
        until(lambda: "answers 503" in str(box.faults))
        light.status = 200
        box.do("bank")
        until(lambda: not box.faults["WLED light"])
    with home(wled=f"127.0.0.1:{free_port()}", wled_presets=PRESETS) as box:
        box.do("dice 123446")
        until(lambda: "refused" in str(box.faults))


def test_presets_may_be_a_toml_table_that_the_menu_leaves_alone(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('wled = "wled.local"\n[wled_presets]\nBank = 2\n')
    SettingsStore(path).change(volume=1)
    settings = SettingsStore(path).current
    assert (settings.wled_presets, settings.volume) == ({"bank": 2}, 1)
    path.write_text("wled_presets = {banked = 2}")
    with pytest.raises(InvalidInputError, match="any of turn, throw, hot_dice, bank"):
        SettingsStore(path)
