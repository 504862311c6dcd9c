from queue import SimpleQueue

import gpiozero
import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from farkle_pi.box import gpio
from farkle_pi.box.sound.tunes import TUNES, tune_of
from farkle_pi.events.announcement import Announcement, AnnouncementKind
from farkle_pi.events.button import Button
from farkle_pi.settings.settings import Settings
from farkle_pi.support.errors import DeviceError


@pytest.fixture
def pins():
    with MockFactory(pin_class=MockPWMPin) as factory:
        yield factory
        factory.reset()


def test_bank_acts_when_pushed_and_the_others_when_released(pins):
    presses = []
    with gpio.buttons(Settings(next_pin=17), lambda *press: presses.append(press), pins):
        pins.pin(6).drive_low()
        pins.pin(17).drive_low()
        assert presses == [(Button.BANK, False)]
        pins.pin(6).drive_high()
        pins.pin(17).drive_high()
    assert presses == [(Button.BANK, False), (Button.NEXT, False)]


def test_a_hold_is_not_also_a_press(pins):
    presses = SimpleQueue()
    with gpio.buttons(Settings(), lambda *press: presses.put(press), pins):
        pins.pin(26).drive_low()
        assert presses.get(timeout=10) == (Button.UNDO, True)
        pins.pin(26).drive_high()
    assert presses.empty()


@pytest.mark.parametrize("from_power_on", [False, True])
@pytest.mark.parametrize("button", Button)
def test_a_stuck_button_is_named_and_does_nothing_as_it_comes_free(pins, button, from_power_on):
    presses, now, wiring = [], 0, gpio.button_pins(Settings())
    other = Button.ROLL if button is Button.NEXT else Button.NEXT

    class Shorted(MockPWMPin):
        def _set_pull(self, value):
            super()._set_pull(value)
            self.drive_low()

    pin = pins.pin(wiring[button], pin_class=Shorted if from_power_on else MockPWMPin)

    def tap(tapped):
        tapped.drive_low()
        tapped.drive_high()

    with gpio.buttons(Settings(), lambda *press: presses.append(press), pins, lambda: now) as stuck:
        pin.drive_low()
        assert presses == [(button, False)] * (button is Button.BANK and not from_power_on)
        presses.clear()
        now = 9
        assert stuck() == []
        now = 11
        assert stuck() == [button]
        tap(pins.pin(wiring[other]))
        pin.drive_high()
        tap(pin)
        assert (stuck(), presses) == ([], [(other, False)])
        now = 13
        tap(pin)
    assert presses == [(other, False), (button, False)]


def test_a_pin_in_use_is_named_and_the_others_are_let_go(pins):
    with (
        gpiozero.LED(13, pin_factory=pins),
        pytest.raises(DeviceError, match="GPIO 13"),
        gpio.buttons(Settings(), print, pins),
    ):
        pass
    with gpio.buttons(Settings(), print, pins):
        assert pins.pin(5).when_changed


def test_no_gpio_is_a_fault_and_never_a_fake(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "none-such")
    with pytest.raises(DeviceError, match="No GPIO"), gpio.buttons(Settings(), print):
        pass


def test_the_buzzer_plays_the_notes_at_the_volume(pins):
    heard, pin = [], pins.pin(12)
    with gpio.buzzer(Settings(), pins, lambda _: heard.append((pin.frequency, pin.state))) as play:
        play(TUNES["banked"], 0)
        play(TUNES["banked"], 3)
        assert (heard, pin.state) == ([(1047, 0.5), (1568, 0.5)], 0)


def test_every_kind_of_announcement_and_the_main_faults_sound_different():
    kinds = [kind for kind in AnnouncementKind if kind is not AnnouncementKind.FAULT]
    codes = ["NO CAMERA", "NO PANEL", "NO BUTTONS", "NOT SAVED", "STUCK", "NO READER", "NO VOICE"]
    announcements = [Announcement(kind, "") for kind in kinds]
    announcements += [Announcement.fault(code, "") for code in codes]
    assert len({tune_of(item) for item in announcements}) == len(announcements)
