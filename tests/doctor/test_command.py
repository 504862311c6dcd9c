import json
import os
import socket
import subprocess

import cv2
import pytest
import typer
from typer.testing import CliRunner

from farkle_pi.box import machine
from farkle_pi.cli.doctor import doctor
from tests.helpers import PROGRAM


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "MODEL", tmp_path / "model")
    app = typer.Typer()
    app.command()(doctor)
    return lambda *arguments, typed=None: CliRunner().invoke(
        app, arguments, typed, catch_exceptions=False
    )


def verdicts(ran):
    return {line["check"]: line["verdict"] for line in map(json.loads, ran.stdout.splitlines())}


def test_a_laptop_passes_and_is_told_what_does_not_apply(run):
    ran = run()
    assert ran.exit_code == 0
    for check in ("camera", "panel", "buttons", "buzzer", "power"):
        assert f"{check} does not apply This is not a Raspberry Pi" in " ".join(ran.stdout.split())


def test_a_webcam_is_judged_and_its_view_is_saved(run, tray, tmp_path, monkeypatch):
    class Webcam:
        isOpened = grab = set = release = lambda *_: True  # noqa: N815

        def retrieve(self):
            return True, tray

    monkeypatch.setattr(cv2, "VideoCapture", lambda number: Webcam())
    monkeypatch.setattr("farkle_pi.doctor.camera.WARM_UP_FRAMES", 2)
    ran = run("--camera", "0", "--json")
    assert (ran.exit_code, verdicts(ran)["focus"]) == (0, "ok")
    assert (tmp_path / "doctor.jpg").exists()


def test_a_failure_gives_status_1_and_the_other_checks_go_on(run, data_dir):
    data_dir.mkdir()
    (data_dir / "settings.toml").write_text("volume = 11")
    ran = run("--camera", "99", "--json")
    failures = [check for check, verdict in verdicts(ran).items() if verdict == "failed"]
    assert (ran.exit_code, failures, [*verdicts(ran)][-1]) == (1, ["settings", "camera"], "power")


@pytest.mark.parametrize(
    "arguments", [("--camera", "front"), ("--aim", "--json"), ("--bench", "--json")]
)
def test_wrong_usage(run, arguments):
    assert run(*arguments).exit_code == 2


def test_the_bench_test_ends_with_a_short_report_that_holds_no_password(run, data_dir, monkeypatch):
    monkeypatch.setenv("HOME", str(data_dir.parent))
    monkeypatch.setenv("PATH", "")
    data_dir.mkdir()
    (data_dir / "settings.toml").write_text('volume = "rtsp://ann:hocus sesame@cam/live?pw=secret"')
    ran = run("--bench", typed="")
    report = ran.stdout.partition("For a bug report")[2]
    assert (ran.exit_code, len(report.splitlines()) < 12) == (1, True)
    assert "FAILED settings: ~/data/settings.toml" in report
    assert "not tried: panel, buttons, buzzer, speaker, camera" in report
    assert [word for word in ("hocus", "sesame", "secret") if word in ran.output] == []


@pytest.mark.parametrize("camera", ["phone", "none"])
def test_with_no_camera_to_open_no_throw_is_asked_for(run, camera, monkeypatch):
    monkeypatch.setenv("PATH", "")
    ran = run("--bench", "--camera", camera, typed="")
    assert (ran.exit_code, "Throw six" in ran.stdout) == (0, False)


def test_a_stream_that_is_down_is_reported_without_its_password(run, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # It never listens, so it refuses.
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        ran = run("--bench", "--camera", f"http://ann:sesame@{address}/?key=secret", typed="\n")
    assert f"FAILED camera: The stream at {address}" in ran.stdout
    assert "camera's app is running" in " ".join(ran.stdout.split())
    assert [word for word in ("sesame", "secret") if word in ran.output] == []


def test_a_terminal_gets_each_verdict_in_colour():
    screen, terminal = os.openpty()
    with subprocess.Popen([PROGRAM, "doctor"], stdout=terminal) as doctoring:
        os.close(terminal)  # A read then fails, and does not hang, if the doctor ends early.
        shown = b""
        while b"-bit Python" not in shown:
            shown += os.read(screen, 999)
        doctoring.terminate()
    os.close(screen)
    assert b"\x1b[32mok " in shown


def test_a_pi_is_known_by_its_model(run, tmp_path):
    (tmp_path / "model").write_text("Raspberry Pi Zero 2 W Rev 1.0\0")
    assert machine.pi_model() == "Raspberry Pi Zero 2 W Rev 1.0"
