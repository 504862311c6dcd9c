"""The colour panels, through luma's real drivers on a fake bus."""

from random import Random

import pytest
from PIL import Image

from farkle_pi.box.panels import lcd
from farkle_pi.box.panels.drivers import open_panel
from farkle_pi.settings.boards import settings_from
from farkle_pi.sim.bus import ColourPanelBus
from farkle_pi.support.errors import DeviceError


@pytest.fixture(autouse=True)
def no_wait_for_the_reset(monkeypatch):
    monkeypatch.setattr(lcd, "RESET_SECONDS", 0)


def noise(size):
    return Image.frombytes("RGB", size, Random(0).randbytes(3 * size[0] * size[1]))


@pytest.mark.parametrize(
    ("keys", "size", "clockwise", "chip_select", "outputs"),
    [
        ({"panel": "st7789"}, (240, 240), 0, 0, {24, 25, 18}),
        ({"panel": "ili9341"}, (320, 240), 0, 0, {24, 25, 18}),
        ({"panel": "ili9341", "backlight_pin": "none"}, (320, 240), 0, 0, {24, 25}),
        ({"board": "display-hat-mini"}, (320, 240), 180, 1, {9, 13}),
        ({"board": "display-hat-mini", "panel_upside_down": True}, (320, 240), 0, 1, {9, 13}),
        ({"board": "pirate-audio"}, (240, 240), 270, 1, {9, 13}),
        ({"board": "waveshare-1.3"}, (240, 240), 0, 0, {25, 27, 24}),
    ],
)
def test_the_picture_reaches_the_panel(keys, size, clockwise, chip_select, outputs):
    settings = settings_from(keys)
    bus = ColourPanelBus(size, settings.dc_pin)
    with open_panel(settings, bus, bus) as show:
        show(noise(size), False)
        assert bus.picture.tobytes() == noise(size).rotate(-clockwise).tobytes()
        assert (bus.opened, set(bus.levels)) == ((0, chip_select), outputs)
        assert bus.levels.get(settings.backlight_pin) != bus.LOW
    assert bus.commands[0] == lcd.SOFTWARE_RESET
    assert bus.opened is None
    assert bus.levels.get(settings.backlight_pin) != bus.HIGH


def test_a_dim_panel_is_darker_and_a_small_picture_keeps_its_shape():
    bus = ColourPanelBus((240, 240), 24)
    with open_panel(settings_from({"panel": "st7789"}), bus, bus) as show:
        show(Image.new("1", (128, 64), 255), True)
    assert bus.picture.getbbox() == (0, 60, 240, 180)
    assert 40 < bus.picture.getpixel((120, 120))[0] < 100


def test_a_missing_spi_bus_is_named():
    class Missing(ColourPanelBus):
        def open(self, port, device):
            raise FileNotFoundError(2, "No such file")

    bus = Missing((320, 240), 24)
    with (
        pytest.raises(DeviceError, match="ILI9341 on SPI: SPI device not found"),
        open_panel(settings_from({"panel": "ili9341"}), bus, bus),
    ):
        pass


@pytest.mark.parametrize(
    ("keys", "mode"), [({"panel": "st7789"}, 3), ({"board": "waveshare-1.3"}, 0)]
)
def test_a_module_that_may_have_no_chip_select_gets_a_clock_that_idles_high(keys, mode):
    settings = settings_from(keys)
    bus = ColourPanelBus((240, 240), settings.dc_pin)
    bus.mode = 0
    with open_panel(settings, bus, bus):
        assert bus.mode == mode
