import pytest

from farkle_pi import InvalidInputError
from farkle_pi.store.settings_store import read_settings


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
