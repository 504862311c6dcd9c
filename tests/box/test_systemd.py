import os
import socket
import subprocess
from contextlib import suppress

import pytest

from farkle_pi.box import systemd
from farkle_pi.support.errors import DeviceError
from tests.helpers import PROGRAM


@pytest.fixture(params=["a path", "abstract"])
def manager(request, tmp_path_factory, monkeypatch):
    abstract, path = request.param == "abstract", str(tmp_path_factory.mktemp("s") / "notify")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listening:
        listening.bind("\0" * abstract + path)
        monkeypatch.setenv("NOTIFY_SOCKET", "@" * abstract + path)
        monkeypatch.setenv("WATCHDOG_USEC", "600000")
        yield listening


def heard(manager):
    messages = []
    with suppress(BlockingIOError):
        while True:
            messages.append(manager.recv(99, socket.MSG_DONTWAIT))
    return messages


def test_play_says_ready_and_pings_even_with_no_camera(manager):
    manager.settimeout(60)
    quiet = {
        "stdin": subprocess.DEVNULL,
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.DEVNULL,
    }
    with subprocess.Popen([PROGRAM, "play", "--camera", "99", "--port", "0"], **quiet) as process:
        try:
            messages = [manager.recv(99) for _ in range(4)]
        finally:
            process.terminate()
    assert (messages, process.returncode) == ([b"READY=1", *[b"WATCHDOG=1"] * 3], 0)


def test_pings_stop_only_when_the_camera_has_been_in_one_call_for_20_seconds(manager):
    watchdog = systemd.Watchdog()
    watchdog.feed(0, None)
    heard(manager)
    for now, busy_since, pings in (
        (19.9, 0, 1),
        (20.5, 0, 0),
        (40, 0, 0),
        (41, None, 1),
        (42, 41.9, 1),
    ):
        watchdog.feed(now, busy_since)
        assert heard(manager) == [b"WATCHDOG=1"] * pings


def test_only_the_service_powers_off_and_a_refusal_is_named(tmp_path, monkeypatch):
    assert not systemd.is_the_service()
    monkeypatch.setenv("SYSTEMD_EXEC_PID", str(os.getpid()))
    assert systemd.is_the_service()
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "systemctl").write_text('#!/bin/sh\necho "$1: Access denied" >&2\nexit 1\n')
    (tmp_path / "systemctl").chmod(0o755)
    with pytest.raises(DeviceError, match="poweroff: Access denied"):
        systemd.power_off()
