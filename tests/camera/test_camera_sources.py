"""How a camera is named, by its owner and in our messages."""

import sys

import cv2
import pytest

from farkle_pi.box import machine
from farkle_pi.camera import sources as camera_sources
from farkle_pi.camera.sources import checked_source, name_of
from farkle_pi.camera.switch import CameraSwitch
from farkle_pi.settings.settings import Settings
from farkle_pi.store.settings_store import read_settings
from farkle_pi.support.errors import InvalidInputError


@pytest.mark.parametrize(
    ("given", "source"),
    [
        ("Phone", "phone"),
        (" NONE ", "none"),
        ("2", 2),
        ("/dev/video4", "/dev/video4"),
        ("RTSP://Ann:Secret@cam/Live", "rtsp://Ann:Secret@cam/Live"),
    ],
)
def test_the_flag_and_the_settings_name_a_source_alike(tmp_path, given, source):
    (tmp_path / "settings.toml").write_text(f'camera = "{given}"')
    from_settings = camera_sources.source_from(read_settings(tmp_path / "settings.toml").camera)
    assert checked_source(given) == from_settings == source


@pytest.mark.parametrize("given", ["front", "gone.mp4", "ftp://a:secret@b", "a:secret@cam/x", "-1"])
def test_what_can_never_be_a_camera_is_refused(given):
    with pytest.raises(InvalidInputError) as refused:
        checked_source(given)
    assert "secret" not in str(refused.value)


@pytest.mark.parametrize(
    "url",
    [
        "http://ann:secret@cam:81/video",
        "http://ann:se@secret@cam/video",
        "rtsp://ann:secret/secret#secret@cam/live",
        "http://cam/video?user=ann&pwd=secret",
        "http://cam/video?pwd=x@secret",
        "rtsp://cam/user=ann_password=secret_channel=1",
        "http://ann:[secret@cam/",
    ],
)
def test_a_password_is_never_part_of_a_name(url):
    assert "secret" not in name_of(url)


def test_a_stream_is_named_by_its_host():
    assert name_of("http://ann:secret@cam:81/video") == "The stream at cam:81"


def test_linux_lists_each_webcam_once_and_no_codec(tmp_path, monkeypatch):
    entries = [("Lid", 0), ("Lid", 1), ("Desk", 0), ("bcm2835-codec-decode", 0)]
    for number, (name, index) in enumerate(entries):
        (tmp_path / f"video{number}").mkdir()
        (tmp_path / f"video{number}/name").write_text(f"{name}\n")
        (tmp_path / f"video{number}/index").write_text(f"{index}\n")
    monkeypatch.setattr(camera_sources, "LINUX_CAMERAS", tmp_path)
    monkeypatch.setattr(sys, "platform", "linux")
    offered = CameraSwitch("phone", is_a_pi=False).choices()
    assert list(offered.values()) == ["A phone", "Webcam 0: Lid", "Webcam 2: Desk", "No camera"]


def test_on_macos_a_webcam_is_first_opened_on_the_thread_that_chooses_it(monkeypatch):
    opened, real = [], cv2.VideoCapture
    monkeypatch.setattr(cv2, "VideoCapture", lambda source: opened.append(source) or real())
    monkeypatch.setattr(sys, "platform", "darwin")
    switch = CameraSwitch(1, is_a_pi=False)
    switch.choose("phone")
    switch.choose(switch.source_called("Webcam 3"))
    assert opened == [1, 3]


def test_a_laptop_is_expected_to_have_only_the_parts_that_somebody_asked_for(tmp_path, monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(machine, "MODEL", tmp_path / "model")
    assert not machine.expects_gpio()
    assert not machine.expects_a_panel(Settings(volume=1))
    assert machine.expects_a_panel(Settings(panel="sh1106"))
    (tmp_path / "model").write_text("Raspberry Pi 5 Model B Rev 1.0\0")
    assert machine.expects_gpio()
    assert machine.expects_a_panel(Settings())
