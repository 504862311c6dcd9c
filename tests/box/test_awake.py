"""wakepy's real method for a Mac, on a stand-in for caffeinate."""

import os

import pytest
from wakepy.core.constants import IdentifiedPlatformType

from farkle_pi.box import machine
from farkle_pi.box.awake import kept_awake
from tests.test_faults import until


@pytest.fixture
def caffeinate(tmp_path, monkeypatch):
    """The file in which the stand-in leaves its process id."""
    program = tmp_path / "caffeinate"
    program.write_text(f'#!/bin/sh\necho $$ >"{tmp_path}/pid"\nexec /bin/cat\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("wakepy.core.mode.CURRENT_PLATFORM", IdentifiedPlatformType.MACOS)
    monkeypatch.setattr("wakepy.core.method.CURRENT_PLATFORM", IdentifiedPlatformType.MACOS)
    monkeypatch.setattr("farkle_pi.box.awake.LETS_GO_WITHIN", 60)
    return tmp_path / "pid"


def test_a_laptop_is_kept_awake_until_the_game_ends(caffeinate):
    with kept_awake():
        until(lambda: caffeinate.exists() and caffeinate.read_text())
        os.kill(int(caffeinate.read_text()), 0)
    with pytest.raises(ProcessLookupError):
        os.kill(int(caffeinate.read_text()), 0)


def test_a_box_needs_no_inhibitor(caffeinate, monkeypatch):
    monkeypatch.setattr(machine, "pi_model", lambda: "Raspberry Pi 5")
    with kept_awake():
        pass
    assert not caffeinate.exists()
