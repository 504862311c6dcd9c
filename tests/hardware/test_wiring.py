from collections import Counter
from xml.etree import ElementTree

import pytest
from gpiozero.pins.pi import PiBoardInfo
from msgspec.structs import replace

from farkle_pi.settings.settings import Settings
from tests.helpers import ROOT
from tools import wiring

STALE = "run `python -m tools.wiring`"
PIN_KEYS = [key for key in Settings.__struct_fields__ if key.endswith("_pin")]
BOARDS = {"Pi 4": 0xC03114, "Pi 5": 0xC04170, "Zero 2 W": 0x902120}


def test_the_pin_table_is_that_of_the_default_settings():
    assert wiring.table(Settings()) in wiring.PAGE.read_text("utf-8"), STALE


def test_the_picture_is_that_of_the_default_settings():
    assert wiring.PICTURE.read_text("utf-8") == wiring.picture(Settings()), STALE


def test_the_picture_names_every_signal_and_the_lamp():
    words = {element.text for element in ElementTree.parse(wiring.PICTURE).iter()}
    assert {wire.signal for wire in wiring.wires(Settings())} | {"Lamp"} <= words


@pytest.mark.parametrize("key", PIN_KEYS)
def test_every_pin_setting_moves_a_wire(key):
    moved = replace(Settings(), **{key: 16})
    (wire,) = set(wiring.wires(moved)) - set(wiring.wires(Settings()))
    assert (wire.signal, wire.pin) == ("BCM 16", 36)
    assert wiring.picture(moved) != wiring.picture(Settings())


@pytest.mark.parametrize("revision", BOARDS.values(), ids=BOARDS)
def test_header_pins_are_where_gpiozero_says(revision):
    pins = PiBoardInfo.from_revision(revision).headers["J8"].pins
    assert {bcm: pins[pin].name for bcm, pin in wiring.HEADER_PIN.items()} == {
        bcm: f"GPIO{bcm}" for bcm in range(28)
    }
    for wire in wiring.wires(Settings()):
        name = {"3.3 V": "3V3", "ground": "GND"}.get(wire.signal, wire.signal)
        assert pins[wire.pin].name == name.replace("BCM ", "GPIO")


def test_the_parts_list_has_a_lead_for_every_wire():
    leads = Counter(wire.part for wire in wiring.wires(Settings()))
    i2c, colour, buzzer = (leads.pop(part) for part in (wiring.I2C, wiring.SPI, wiring.BUZZER))
    buttons, cut_up = leads.total(), 1
    listed = (ROOT / "hardware/parts.md").read_text("utf-8")
    assert f"| {colour + buttons + buzzer + cut_up} | Jumper leads" in listed
    assert f"takes {i2c} (I2C), {colour - 1} (SPI) or {colour} (colour)" in listed
    assert f"The buttons take {buttons} and the buzzer {buzzer}" in listed


def test_no_header_pin_takes_two_leads():
    pins = [wire.pin for wire in wiring.wires(Settings())]
    assert len(pins) == len(set(pins))
