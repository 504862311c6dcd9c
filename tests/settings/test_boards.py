import pytest

from farkle_pi.settings.boards import BOARDS, settings_from
from farkle_pi.settings.settings import Settings
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.support.errors import InvalidInputError
from farkle_pi.support.schema import checked


@pytest.mark.parametrize("board", BOARDS)
def test_a_board_is_valid_as_it_comes(board):
    keys = BOARDS[board].settings
    assert checked(Settings, keys) == keys
    assert settings_from({"board": board}).has_colour_panel == (board != "none")


def test_a_key_in_the_file_wins_over_the_boards_and_the_board_is_never_written_out(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('Board = "Pirate-Audio"\nundo_pin = 20\n')
    store = SettingsStore(path)
    store.change(volume=1)
    assert (store.current.undo_pin, store.current.next_pin, store.current.bus) == (20, 16, "spi")
    assert "next_pin" not in path.read_text()


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"roll_pin": 6}, "roll_pin and bank_pin are both pin 6"),
        ({"buzzer_pin": 3}, "buzzer_pin and the panel's I2C clock are both pin 3"),
        ({"panel": "ili9341", "buzzer_pin": 18}, "buzzer_pin and backlight_pin are both pin 18"),
        ({"panel": "st7789", "undo_pin": 8}, "undo_pin and the panel's chip select are both"),
        ({"board": "display-hat-mini", "next_pin": 13}, "next_pin and backlight_pin .* board ="),
        ({"board": "display-hat-mini", "buzzer_pin": 17}, "buzzer_pin and the Display HAT Mini's"),
        ({"board": "pirate-audio", "buzzer_pin": 25}, "buzzer_pin and the Pirate Audio's sound"),
        ({"panel": "ili9341", "panel_rotation": 90}, "the panel is not square"),
    ],
)
def test_a_pin_used_twice_is_refused_with_both_uses(keys, reason):
    with pytest.raises(InvalidInputError, match=reason):
        settings_from(keys)


def test_the_pins_of_a_panel_that_is_not_there_are_free():
    assert settings_from({"panel": "none", "roll_pin": 2, "bank_pin": 24}).bus is None
