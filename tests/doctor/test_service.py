import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest
from filelock import FileLock

from farkle_pi.doctor import service
from farkle_pi.doctor.aim import aim
from farkle_pi.store import status
from farkle_pi.store.status import Status, leave_status, read_status, runtime_folder
from farkle_pi.support.errors import DeviceError, StorageError
from farkle_pi.support.faults import Device
from farkle_pi.vision.pictures import to_jpeg


@pytest.fixture
def untouchable(pi):
    """Any use of a device would be reported as its failure."""
    return replace(pi, camera=None, pins=object(), bus=object(), ask=pytest.fail)


def test_where_the_status_goes(tmp_path, monkeypatch):
    assert runtime_folder(tmp_path) == tmp_path / "run"
    assert runtime_folder(Path("/var/lib/farkle-pi")) == Path("/run/farkle-pi")
    monkeypatch.setenv("RUNTIME_DIRECTORY", "/run/other")
    assert runtime_folder(tmp_path) == Path("/run/other")


def test_no_frame_takes_the_old_one_away(tmp_path):
    leave_status(tmp_path, {}, b"frame")
    leave_status(tmp_path, {"camera": "gone"}, None)
    assert [path.name for path in tmp_path.iterdir()] == ["status.json"]
    assert read_status(tmp_path).faults == {"camera": "gone"}
    with pytest.raises(StorageError, match=r"status\.json"):
        leave_status(tmp_path / "status.json", {}, None)


def test_a_running_service_is_asked_and_no_device_is_touched(examine, untouchable, data_dir, tray):
    leave_status(data_dir / "run", {}, to_jpeg(tray))
    before = sorted(data_dir.rglob("*"))
    results = examine(untouchable)
    assert {results[check].verdict for check in ("camera", "focus", "panel", "buzzer")} == {"ok"}
    assert results["buttons"].advice == "sudo systemctl stop farkle-pi"
    assert sorted(data_dir.rglob("*")) == before
    with pytest.raises(DeviceError, match="Box > Aim camera"):
        aim(untouchable, data_dir, None, print)


def test_every_fault_of_the_service_is_passed_on(examine, untouchable, data_dir):
    devices = ["camera", "panel", "buttons", "buzzer", "page", "storage", "ROLL button", "newer"]
    leave_status(data_dir / "run", {device: f"bad {device}" for device in devices}, None)
    failures = {r.found for r in examine(untouchable).values() if r.verdict == "failed"}
    assert failures >= {f"bad {device}" for device in devices}


def test_damaged_weights_are_named_at_once_and_the_camera_is_not_blamed(
    examine, untouchable, data_dir, monkeypatch
):
    monkeypatch.setattr(service, "START_WAIT", 60)
    monkeypatch.setattr(time, "sleep", lambda _: pytest.fail("it waited for a frame"))
    (data_dir / "settings.toml").write_text("weights = 'tuned'")
    leave_status(data_dir / "run", {Device.READER: "finder.onnx is damaged"}, None)
    results = examine(untouchable)
    assert results["reader"][1:3] == ("failed", "finder.onnx is damaged")
    assert "`weights`" in results["reader"].advice
    assert results["camera"].verdict == "does not apply"


def test_a_service_that_is_starting_is_waited_for(data_dir, monkeypatch):
    steps = iter([None, b"frame"])
    monkeypatch.setattr(service, "START_WAIT", 60)
    monkeypatch.setattr(time, "sleep", lambda _: leave_status(data_dir / "run", {}, next(steps)))
    assert service.latest_status(data_dir)[1] == b"frame"


@pytest.mark.skipif(not status.LOCKS.exists(), reason="only Linux lists its locks")
def test_a_hung_service_is_known_by_its_lock(examine, untouchable, data_dir):
    with FileLock(data_dir / "play.lock"):
        results = examine(untouchable)
    assert (results["service"].verdict, "panel" in results) == ("failed", False)
    assert not service.is_playing(data_dir)


def test_a_status_from_a_killed_play_or_another_boot_is_not_believed(tmp_path):
    with subprocess.Popen([sys.executable, "-S", "-c", ""]) as ended:
        pass
    now, us = time.monotonic(), os.getpid()
    stale = [Status({}, ended.pid, now), Status({}, us, now - 60), Status({}, us, now + 600)]
    leave_status(tmp_path / "run", {}, None)
    assert service.is_playing(tmp_path)
    for text in (*map(msgspec.json.encode, stale), b"", b"\xff{"):
        (tmp_path / "run/status.json").write_bytes(text)
        assert not service.is_playing(tmp_path)


def test_a_builder_not_yet_in_the_group_is_told_to_log_in_again(examine, untouchable, monkeypatch):
    def refuse(folder):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse)
        results = examine(untouchable)
    assert results["storage"].advice.startswith("Log out and in again")
    assert "panel" not in results
