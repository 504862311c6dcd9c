import json

import pytest

from farkle_pi import InvalidInputError
from farkle_pi.settings.settings import Settings
from farkle_pi.store.settings_recovery import open_settings
from farkle_pi.store.settings_store import read_settings
from tests.helpers import Seated
from tests.promises.outside import playing

GOOD = '# ours\nhints = true\npictures_mb = 250\nnames = [\n  "Zoë",\n]\nvolume = 1\n'.encode()


@pytest.fixture
def path(tmp_path):
    (tmp_path / "settings.toml").write_bytes(GOOD)
    assert open_settings(tmp_path)[1] is None
    return tmp_path / "settings.toml"


def test_a_file_cut_off_within_any_line_is_set_aside_and_put_back(path):
    for length in range(len(GOOD) - 1):
        if not GOOD[:length].endswith((b"ours\n", b"true\n", b"250\n", b"]\n")):
            path.write_bytes(GOOD[:length])
            store, trouble = open_settings(path.parent)
            assert "set aside" in str(trouble), GOOD[:length]
            assert (store.current.volume, path.read_bytes()) == (1, GOOD)


@pytest.mark.parametrize("damaged", [bytes(60), b"\xff" * 60, GOOD[:20] + bytes(40), GOOD[:18]])
def test_with_no_good_copy_the_defaults_are_used(tmp_path, damaged):
    (tmp_path / "settings.toml").write_bytes(damaged)
    store, trouble = open_settings(tmp_path)
    assert (store.current, "defaults" in str(trouble)) == (Settings(), True)
    assert (tmp_path / "damaged/1/settings.toml").read_bytes() == damaged
    assert open_settings(tmp_path)[1] is None


def test_a_change_from_the_menu_is_among_the_last_good_settings(path):
    open_settings(path.parent)[0].change(volume=3)
    path.write_bytes(bytes(60))
    assert open_settings(path.parent)[0].current.volume == 3


def test_a_typing_mistake_stays_where_it_is_and_keeps_its_line_number(path):
    path.write_bytes(GOOD.replace(b"= 250", b"250"))
    store, trouble = open_settings(path.parent)
    assert (store.current.pictures_mb, "line 3" in str(trouble)) == (250, True)
    with pytest.raises(InvalidInputError, match="line 3"):
        read_settings(path)


def test_a_file_that_ends_after_a_whole_line_is_obeyed_and_the_rest_is_kept(path):
    path.write_bytes(GOOD.removesuffix(b"volume = 1\n"))
    store, trouble = open_settings(path.parent)
    assert store.current.volume == Settings().volume
    assert "Back at their defaults: volume." in str(trouble)
    assert (path.parent / "damaged/1/settings.toml").read_bytes() == GOOD
    assert open_settings(path.parent)[1] is None


@pytest.mark.parametrize(
    ("left", "named"),
    [
        (b"hints = false\r\n", "pictures_mb, names, volume, mqtt, wled_presets."),
        (GOOD + b'mqtt = "mqtt://ann:secret@host"\n[wled_presets]\nbank = 1\n', "wled_presets."),
    ],
)
def test_lost_settings_are_named_without_their_values(path, left, named):
    path.write_bytes(GOOD + b'mqtt = "mqtt://ann:secret@host"\n[wled_presets]\nbank = 1\nwin = 2\n')
    open_settings(path.parent)
    path.write_bytes(left)
    told = str(open_settings(path.parent)[1])
    assert (f"defaults: {named}" in told, "secret" in told) == (True, False)


def test_edits_that_were_meant_are_obeyed_or_refused(path):
    path.write_bytes(GOOD.replace(b"hints = true\n", b""))
    store, trouble = open_settings(path.parent)
    assert (store.current.hints, trouble) == (False, None)
    path.write_text("volume = 9\n")
    with pytest.raises(InvalidInputError, match="volume cannot be 9"):
        open_settings(path.parent)


def test_a_private_file_stays_private(path):
    path.chmod(0o600)
    store, _ = open_settings(path.parent)
    assert {file.stat().st_mode & 0o777 for file in path.parent.glob("*.toml")} == {0o600}
    store.change(volume=3)
    assert {file.stat().st_mode & 0o777 for file in path.parent.glob("*.toml")} == {0o600}


def test_play_resumes_the_game_and_says_what_happened(path):
    Seated(path.parent).do("points 350").journal.close()
    path.write_bytes(bytes(60))
    with playing(path.parent) as page:
        state = page.state_when(lambda state: "set aside" in json.dumps(state))
    assert state["board"]["seats"][0]["score"] == 350
    assert any("last good settings" in line.get("text", "") for line in page.printed)
