"""A whole new box with each kind of panel, from its pins to its pixels."""

import threading
import time
from contextlib import contextmanager, nullcontext

import numpy as np
import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin
from PIL import ImageColor

from farkle_pi import Game
from farkle_pi.app import Box
from farkle_pi.box.hardware import Hardware
from farkle_pi.box.panels.painters import Painter
from farkle_pi.game.seating import UNNAMED
from farkle_pi.sim.bus import ColourPanelBus
from farkle_pi.store.settings_store import SettingsStore
from farkle_pi.store.startup import saved_games
from farkle_pi.view.player_colours import COLOURS
from farkle_pi.view.screens import Scores


def until(ready):
    deadline = time.monotonic() + 60
    while not ready():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def empty_tray():
    time.sleep(0.1)
    return np.full((120, 160, 3), 90, np.uint8)


@contextmanager
def new_box(folder, settings_text):
    (folder / "settings.toml").write_text(settings_text)
    store = SettingsStore(folder / "settings.toml")
    pins = MockFactory(pin_class=MockPWMPin)
    bus = ColourPanelBus(store.current.panel_size, store.current.dc_pin)
    hardware = Hardware(lambda _: nullcontext(empty_tray), pins, bus, panel_pins=bus)
    boxes = []

    def run():
        with saved_games(folder) as journal:
            boxes.append(Box(hardware, Game.start(UNNAMED), journal, store, folder))
            boxes[0].run(lambda announcement: None)

    def press(*numbers):
        for pin in map(pins.pin, numbers):
            until(
                lambda pin=pin: pin.when_changed and pins.pin(store.current.undo_pin).when_changed
            )
            pin.drive_low()
            pin.drive_high()

    thread = threading.Thread(target=run)
    thread.start()
    until(lambda: boxes)
    try:
        yield boxes[0], press, bus
    finally:
        boxes[0].stop.set()
        thread.join()


@pytest.mark.parametrize(
    ("settings_text", "next_pin", "roll_pin"),
    [('board = "waveshare-1.3"', 19, 21), ('panel = "ili9341"', 13, 5)],
)
def test_a_colour_panel_shows_each_players_colour(tmp_path, settings_text, next_pin, roll_pin):
    with new_box(tmp_path, settings_text) as (box, press, bus):
        press(next_pin, roll_pin, roll_pin)
        wanted = {ImageColor.getrgb(COLOURS[name]) for name in ("Red", "Blue", "Green")}
        until(lambda: wanted <= {colour for _, colour in bus.picture.getcolors(100_000)})
        assert box.table.faults.reasons == {}


def test_no_panel_is_no_fault(tmp_path):
    with new_box(tmp_path, 'panel = "none"') as (box, press, bus):
        press(5)
        until(lambda: box.table.game.turn == "Red")
        assert (box.table.faults.reasons, bus.commands) == ({}, [])


@pytest.mark.parametrize("painter", [Painter(), Painter((240, 240), True)])
def test_a_name_that_the_font_lacks_is_shown_as_its_players_colour(painter):
    lacking, coloured = (Scores((("Ann", 0), (name, 50)), name) for name in ("奶奶", "Blue"))
    assert painter.draw(lacking).tobytes() == painter.draw(coloured).tobytes()
    assert painter.draw(Scores((("Ann", 0), ("Бабушка", 50)), "Бабушка")) != painter.draw(coloured)
