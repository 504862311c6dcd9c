import errno
from random import Random
from threading import Event
from types import SimpleNamespace

import pytest
from PIL import Image

from farkle_pi.box.panels.drivers import open_panel
from farkle_pi.settings.settings import Settings
from farkle_pi.sim.bus import PanelBus, picture_of
from farkle_pi.support import supervisor
from farkle_pi.support.errors import DeviceError

PICTURE = Image.frombytes("1", (128, 64), Random(0).randbytes(1024))
CONTROLLERS = ["ssd1306", "sh1106", "ssd1309"]


def test_the_fake_bus_lays_out_pixels_as_the_panels_do():
    memory = bytearray(1024)
    memory[(21 // 8) * 128 + 100] = 1 << (21 % 8)
    assert picture_of(bytes(memory)).getbbox() == (100, 21, 101, 22)


@pytest.mark.parametrize("panel", CONTROLLERS)
@pytest.mark.parametrize("upside_down", [False, True])
def test_the_picture_reaches_an_i2c_panel(panel, upside_down):
    shown = []
    with open_panel(
        Settings(panel=panel, panel_upside_down=upside_down), PanelBus(shown.append)
    ) as show:
        show(PICTURE, False)
    expected = PICTURE.transpose(Image.Transpose.ROTATE_180) if upside_down else PICTURE
    assert shown[-1].tobytes() == expected.tobytes()


@pytest.mark.parametrize("panel", CONTROLLERS)
def test_an_spi_panel_is_reset_and_gets_the_picture(panel):
    levels, resets, pixels = {}, [], bytearray()

    def output(pin, level):
        levels[pin] = level
        resets.extend([level] * (pin == 22))

    pins = SimpleNamespace(LOW=0, HIGH=1, OUT=0, setup=lambda *_: None, output=output)
    bus = SimpleNamespace(
        open=lambda *_: None,
        close=lambda: None,
        writebytes=lambda data: pixels.extend(data * levels[23]),
    )
    with open_panel(
        Settings(panel=panel, panel_bus="spi", dc_pin=23, reset_pin=22), bus, pins
    ) as show:
        show(PICTURE, False)
    assert resets == [0, 1]
    assert picture_of(bytes(pixels[-1024:])).tobytes() == PICTURE.tobytes()


def test_a_missing_bus_is_named():
    with (
        pytest.raises(DeviceError, match=r"SSD1309 on I2C.*i2c-250"),
        open_panel(Settings(i2c_port=250)),
    ):
        pass


def test_a_panel_that_drops_off_the_bus_is_reported_once_and_picked_up_again(monkeypatch):
    monkeypatch.setattr(supervisor, "FIRST_PAUSE", 0.001)
    shown, reports, stop = [], [], Event()

    class Loose(PanelBus):
        failures = 3

        def write_i2c_block_data(self, *given):
            if len(shown) >= 2 and self.failures:
                self.failures -= 1
                raise OSError(errno.EIO, "Input/output error")
            super().write_i2c_block_data(*given)

    def report(device, reason):
        reports.append((device, reason))
        if reason is None:
            stop.set()

    bus = Loose(shown.append)
    supervisor.supervise(
        "panel",
        lambda: open_panel(Settings(), bus),
        lambda show: show(PICTURE, False),
        report,
        stop,
    ).join(20)
    assert [(device, reason and "0x3C" in reason) for device, reason in reports] == [
        ("panel", True),
        ("panel", None),
    ]
    assert shown[-1].tobytes() == PICTURE.tobytes()


@pytest.mark.parametrize("panel", CONTROLLERS)
def test_a_redraw_revives_a_panel_that_lost_its_power_and_never_blanks_it(panel):
    commands, shown = [], []

    class Listening(PanelBus):
        def write_i2c_block_data(self, address, mode, data):
            commands.extend([list(data)] * (mode == 0))
            super().write_i2c_block_data(address, mode, data)

    with open_panel(Settings(panel=panel), Listening(shown.append)) as show:
        off, *set_up = max(commands, key=len)
        commands.clear()
        show(PICTURE, False)
        assert set_up not in commands
        commands.clear()
        show(PICTURE, False)
        assert (off, commands[0], commands[-1]) == (0xAE, set_up, [0xAF])
        assert not any(off in command for command in commands)
    assert shown[-1].tobytes() == shown[-2].tobytes() == PICTURE.tobytes()


def test_an_idle_panel_that_is_pulled_out_in_mid_picture_comes_back(monkeypatch):
    """luma names a failed command, but lets a failed write of pixels through as an OSError."""
    monkeypatch.setattr(supervisor, "FIRST_PAUSE", 0.001)
    shown, reports, stop = [], [], Event()

    class Loose(PanelBus):
        def write_i2c_block_data(self, address, mode, data):
            if len(shown) == 3 and mode and not reports:
                raise OSError(errno.EIO, "Input/output error")
            super().write_i2c_block_data(address, mode, data)

    def report(device, reason):
        reports.append(reason)
        if reason is None:
            stop.set()

    bus = Loose(shown.append)
    supervisor.supervise(
        "panel",
        lambda: open_panel(Settings(), bus),
        lambda show: show(PICTURE, False),
        report,
        stop,
    ).join(20)
    assert reports == ["SSD1309 on I2C: [Errno 5] Input/output error", None]
    assert shown[-1].tobytes() == PICTURE.tobytes()
