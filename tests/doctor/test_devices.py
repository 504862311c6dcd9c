import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest
from gpiozero.pins.mock import MockPWMPin

from farkle_pi.box.panels.viewfinder import viewfinder
from farkle_pi.camera.cameras import open_camera
from farkle_pi.doctor import controls, power
from farkle_pi.doctor.aim import aim
from farkle_pi.doctor.panel import bordered
from farkle_pi.doctor.software import check_software
from farkle_pi.doctor.voice import check_voice
from farkle_pi.settings.settings import Settings
from farkle_pi.support.errors import DeviceError


@pytest.fixture(autouse=True)
def short_tune(monkeypatch):
    monkeypatch.setitem(controls.TUNES, "hot dice", ((1047, 0.001),))


def pushing(pins, wiring):
    def ask(request):
        if number := wiring.get(request.split()[1]):
            pins.pin(number).drive_low()
            pins.pin(number).drive_high()

    return ask


def program(folder, name, output=""):
    (folder / name).write_text(f"#!/bin/sh\necho '{output}'\n")
    (folder / name).chmod(0o755)


def test_a_good_box_passes(examine, pi, pins, shown, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(__version__="0.3.31"))
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in ("vcgencmd", "espeak-ng"):
        program(tmp_path, name, "throttled=0x0")
    wiring = {"ROLL": 5, "BANK": 6, "NEXT": 13, "UNDO": 26}
    results = examine(replace(pi, ask=pushing(pins, wiring)))
    others = {check: result.verdict for check, result in results.items() if result.verdict != "ok"}
    assert others == {"saved games": "does not apply", "backups": "does not apply"}
    assert shown[-1].tobytes() == bordered("Push UNDO", Settings()).tobytes()
    assert any(state.state for state in pins.pin(12).states)


def test_swapped_loose_and_shorted_buttons_are_told_apart(pi, pins, monkeypatch):
    class Shorted(MockPWMPin):
        def _set_pull(self, value):
            super()._set_pull(value)
            self.drive_low()

    monkeypatch.setattr(controls, "PUSH_WAIT", 0.01)
    pins.pin(26, pin_class=Shorted)
    machine = replace(pi, ask=pushing(pins, {"ROLL": 6, "BANK": 5}))
    results = controls.check_controls(machine, Settings())
    assert [result.found for result in results if result.verdict == "failed"] == [
        "Its push came on GPIO 6, which is BANK's",
        "Its push came on GPIO 5, which is ROLL's",
        "No push came on GPIO 13 in 0 s",
        "It is down, though nobody was asked to push it",
    ]


def test_with_nothing_wired_every_check_still_runs(examine, pi, data_dir, monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "none-such")
    (data_dir / "settings.toml").write_text("i2c_port = 250\nweights = 'gone'")
    results = examine(replace(pi, camera=open_camera, pins=None, bus=None))
    failures = [check for check, result in results.items() if result.verdict == "failed"]
    assert failures == ["libraries", "panel", "buttons", "buzzer", "weights", "camera"]
    assert "i2cdetect -y 250 must show 3c" in results["panel"].advice
    assert "D2" in results["panel"].advice


def test_a_video_in_the_settings_is_looked_for_where_play_looks(examine, pi, data_dir):
    opened = []
    (data_dir / "settings.toml").write_text("camera = 'throws.mp4'")
    examine(replace(pi, camera=lambda source: opened.append(source) or pi.camera(source)))
    assert opened == [str(data_dir / "throws.mp4")]


def test_with_no_terminal_no_push_is_waited_for(pi):
    results = [r for r in controls.check_controls(pi, Settings()) if "button" in r.check]
    assert [result.verdict for result in results] == ["does not apply"] * 4


def test_a_broken_opencv_is_reported_and_not_used(examine, pi, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    results = examine(pi)
    assert results["libraries"].found.startswith("OpenCV cannot be loaded")
    assert (results["camera"].verdict, results["panel"].verdict) == ("does not apply", "ok")


def test_a_32_bit_system_fails(monkeypatch):
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    assert next(check_software(None)).verdict == "failed"


@pytest.mark.parametrize(
    ("firmware", "alarm", "verdict"),
    [
        ("throttled=0x50005", None, "failed"),
        ("throttled=0x50000", None, "warning"),
        ("throttled=0x80008", None, "warning"),
        ("Can not open device file", "1", "failed"),
        (None, "0", "ok"),
        (None, None, "warning"),
    ],
)
def test_the_voltage(tmp_path, monkeypatch, firmware, alarm, verdict):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(power, "SENSORS", tmp_path)
    if firmware:
        program(tmp_path, "vcgencmd", firmware)
    if alarm:
        (tmp_path / "hwmon1").mkdir()
        (tmp_path / "hwmon1/name").write_text("rpi_volt\n")
        (tmp_path / "hwmon1/in0_lcrit_alarm").write_text(f"{alarm}\n")
    assert power.check_power().verdict == verdict


@pytest.mark.parametrize(("turned_on", "verdict"), [(True, "warning"), (False, "does not apply")])
def test_a_missing_voice_says_what_to_install(tmp_path, monkeypatch, turned_on, verdict):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = check_voice(turned_on, None)
    assert (result.verdict, "no espeak-ng on" in result.found) == (verdict, True)


def test_aiming_shows_the_view_on_the_panel(pi, shown, tray, data_dir):
    def interrupt(picture):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        aim(pi, data_dir, None, interrupt)
    assert shown[-1].tobytes() == viewfinder(tray).tobytes()
    with pytest.raises(DeviceError, match="no panel or terminal"):
        aim(replace(pi, pi_model=None), data_dir, None, None)
