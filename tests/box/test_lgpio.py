"""gpiozero's real lgpio driver, on a stand-in for lgpio and for the kernel's list of chips."""

import sys
from types import SimpleNamespace
from unittest import mock

import gpiozero
import pytest
from gpiozero.pins.local import LocalPiFactory

from farkle_pi.box import gpio
from farkle_pi.events.button import Button
from farkle_pi.settings.settings import Settings
from farkle_pi.support.errors import DeviceError

PI_4, PI_5 = 0xC03114, 0xC04170
RP1, INTERNAL = "raspberrypi,rp1-gpio", "brcm,brcmstb-gpio"


class LgpioError(Exception):
    pass


@pytest.fixture
def boot(tmp_path, monkeypatch):
    def start(revision, chips):
        board = SimpleNamespace(opened=[], outputs=set(), hertz={}, edges={}, low=set(), busy=set())
        for number, compatible in chips.items():
            (tmp_path / f"gpiochip{number}/of_node").mkdir(parents=True)
            (tmp_path / f"gpiochip{number}/of_node/compatible").write_text(f"{compatible}\0")

        def open_chip(number):
            if number not in chips:
                raise LgpioError("can not open gpiochip")
            board.opened.append(number)
            return number

        def claim(_, pin, *flags):
            if pin in board.busy:
                raise LgpioError("GPIO busy")

        def on_edge(_, pin, __, function):
            board.edges[pin] = function
            return mock.Mock()

        lgpio = mock.Mock(error=LgpioError, gpiochip_open=open_chip, callback=on_edge)
        lgpio.gpio_claim_output = lambda _, pin: board.outputs.add(pin)
        lgpio.gpio_get_mode = lambda _, pin: 0b10 if pin in board.outputs else 0b100000  # pulled up
        lgpio.gpio_read = lambda _, pin: pin not in board.outputs | board.low
        lgpio.gpio_claim_input = claim
        lgpio.tx_pwm = lambda _, pin, hertz, duty: board.hertz.update({pin: hertz})
        monkeypatch.setitem(sys.modules, "lgpio", lgpio)
        monkeypatch.setattr(LocalPiFactory, "_get_revision", lambda _: revision)
        return board

    monkeypatch.setattr(gpio, "GPIO_CHIPS", tmp_path)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgpio")  # as the service has it
    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)
    yield start
    if gpiozero.Device.pin_factory:
        gpiozero.Device.pin_factory.close()
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.mark.parametrize(
    ("revision", "chips", "header"),
    [
        (PI_5, {11: INTERNAL, 12: INTERNAL, 13: INTERNAL, 14: INTERNAL, 15: RP1}, 15),
        (PI_5, {0: INTERNAL, 4: RP1}, 4),
        (PI_5, {0: RP1, 10: INTERNAL}, 0),
        (PI_4, {0: "brcm,bcm2711-gpio", 1: "raspberrypi,firmware-gpio"}, 0),
    ],
)
def test_the_buttons_and_the_buzzer_share_the_headers_chip(boot, revision, chips, header):
    board, presses = boot(revision, chips), []
    with gpio.buttons(Settings(), lambda *press: presses.append(press)), gpio.buzzer(Settings()):
        board.edges[6](header, 6, 0, 10**9)
    assert (board.opened, presses) == ([header], [(Button.BANK, False)])


def test_a_chip_that_will_not_open_is_named(boot):
    boot(PI_5, {})
    with pytest.raises(DeviceError, match="gpiochip0 will not open"), gpio.buzzer(Settings()):
        pass


def test_a_silent_buzzer_has_no_pwm_running(boot):
    board, heard = boot(PI_5, {15: RP1}), []
    with gpio.buzzer(Settings(), sleep=lambda _: heard.append(board.hertz[12])) as play:
        assert board.hertz[12] == 0
        for _ in range(2):
            play(((0, 0.1), (1047, 0.1), (2093, 0.1)), 2)
            assert board.hertz[12] == 0
    assert heard == [0, 1047, 2093] * 2


def test_a_push_whose_edge_is_still_being_debounced_is_not_stuck(boot):
    board, now = boot(PI_4, {0: "brcm,bcm2711-gpio"}), 0
    with gpio.buttons(Settings(), print, clock=lambda: now) as stuck:
        for now in (60, 120):
            board.low.add(6)
            assert stuck() == []
            board.edges[6](0, 6, 0, now * 10**9)
            board.low.remove(6)
            board.edges[6](0, 6, 1, now * 10**9 + 1)


def test_a_line_that_another_program_holds_is_named(boot):
    boot(PI_4, {0: "brcm,bcm2711-gpio"}).busy.add(13)
    with pytest.raises(DeviceError, match="GPIO 13: GPIO busy"), gpio.buttons(Settings(), print):
        pass
