"""The whole box, while its parts fail and come back."""

import subprocess
import time
from contextlib import contextmanager
from queue import SimpleQueue

import pytest

from farkle_pi import Rules
from farkle_pi.box import gpio
from farkle_pi.box.hardware import Hardware
from farkle_pi.events import actions
from farkle_pi.events.button import Button
from farkle_pi.events.events import Command
from farkle_pi.sim.bus import PanelBus
from farkle_pi.sim.film import Film
from farkle_pi.sim.rig import Rig
from farkle_pi.store.backups import backups_in
from farkle_pi.support.errors import DeviceError
from farkle_pi.vision.pictures import open_picture
from tests.helpers import PROGRAM
from tests.sim import demo_games
from tools.served import served


def until(holds):
    for _ in range(3000):
        if holds():
            return
        time.sleep(0.02)
    raise AssertionError("it never came about")


class Bench:
    def __init__(self):
        self.rig, self.plugged_in, self.locks = Rig(Film(3, (640, 560)), real_time=True), True, []
        self.hardware = Hardware(self.camera, self.rig.pins, PanelBus(SimpleQueue().put))

    @contextmanager
    def camera(self, locked):
        def capture():
            if not self.plugged_in:
                raise DeviceError("The Pi camera sends no frames")
            return next(self.rig.wait(0))

        self.locks.append(locked)
        yield capture


@pytest.fixture
def bench(tmp_path):
    bench = Bench()
    with served(
        tmp_path, ["Ann"], Rules.load().changed(opening=0, target=200), hardware=bench.hardware
    ) as (
        bench.box,
        _,
    ):
        until(lambda: bench.rig.wired() and bench.box.page.feed.latest and bench.locks)
        bench.screen = lambda: bench.box.page.feed.latest.view.steady
        yield bench


def test_play_goes_on_by_buttons_without_the_camera_and_by_camera_when_it_is_back(
    bench, pictures, tmp_path
):
    box, rig = bench.box, bench.rig
    bench.plugged_in = False
    until(lambda: bench.screen().note == "No camera: press ROLL")
    for button in (
        [Button.ROLL] * 2
        + [Button.NEXT, Button.ROLL] * 2
        + [Button.ROLL, Button.NEXT] * 2
        + [Button.ROLL]
    ):
        rig.push(button)
    rig.push(Button.BANK)
    until(lambda: box.table.game.scores == {"Ann": 150})
    bench.plugged_in = True
    until(lambda: not box.table.faults.reasons and box.table.camera.tray_known)
    rig.film.frame = open_picture(pictures / "01.jpg")
    until(lambda: box.table.game.dice == (1, 2, 3, 3, 5, 6))
    box.events.put(Command(box.hardware.clock(), actions.Bank()))
    until(lambda: backups_in(tmp_path))


def test_a_stuck_button_is_named_and_the_others_work(bench, monkeypatch):
    monkeypatch.setattr(gpio, "STUCK_AFTER", 1)
    (pin := bench.rig.pins.pin(6)).drive_low()
    until(lambda: bench.screen().note == "BANK button is stuck")
    bench.rig.push(Button.UNDO)
    until(lambda: "Nothing to undo" in bench.box.page.feed.latest.json)
    pin.drive_high()
    until(lambda: not bench.box.table.faults.reasons)


def test_aiming_frees_the_focus_and_shutting_down_asks_first(bench):
    bench.box.command(actions.Aim())
    until(lambda: bench.locks[-1:] == [False])
    bench.rig.push(Button.NEXT)
    until(lambda: bench.locks[-1:] == [True])
    bench.box.press(Button.UNDO, held=True)
    for button in (Button.NEXT, Button.NEXT, Button.ROLL, Button.ROLL):
        bench.rig.push(button)
    until(lambda: getattr(bench.screen(), "title", "") == "Shut down?")
    bench.rig.push(Button.ROLL)
    assert bench.box.stop.wait(60)


@pytest.mark.parametrize(("preset", "target"), [("spicy", 600), ("twisted", 900), ("flip", 2000)])
def test_the_simulated_table_plays_the_variants_to_a_winner(preset, target):
    game, kinds, _ = demo_games.play(preset, target)
    assert game.winners
    assert not kinds["fault"] + kinds["refused"]


def test_damaged_weights_are_named_and_logged_and_the_camera_is_not_blamed(tmp_path, caplog):
    (tmp_path / "weights").mkdir()
    for name in ("finder", "classifier"):
        (tmp_path / f"weights/{name}.onnx").write_bytes(b"not a network")
    bench = Bench()
    bench.plugged_in = False
    with served(tmp_path, ["Ann"], hardware=bench.hardware) as (box, _):
        until(lambda: box.table.faults.reasons)
        box.settings_store.change(weights=str(tmp_path / "weights"))
        bench.plugged_in = True
        until(lambda: "reader" in box.table.faults.reasons)
        assert list(box.table.faults.reasons) == ["reader"]
        assert ".onnx: not a network" in box.table.faults.reasons["reader"]
        until(lambda: box.page.feed.latest.view.steady.note == "No reader: press ROLL")
    assert "The reader failed" in caplog.text
    assert "Traceback" in caplog.text


@pytest.mark.parametrize("words", [["--verbose", "rules", "nope"], ["rules", "nope", "--verbose"]])
def test_verbose_adds_the_traceback_to_an_error(words):
    ran = subprocess.run([PROGRAM, *words], capture_output=True, text=True)
    assert "Traceback" in ran.stderr
    assert ran.stderr.splitlines()[-1].startswith("farkle-pi: unknown preset")
