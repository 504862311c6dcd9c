"""The frames that a phone posts."""

from contextlib import suppress

import numpy as np
import pytest

from farkle_pi.camera import phone_camera
from farkle_pi.camera.phone_camera import PhoneCamera, Sender
from farkle_pi.camera.switch import CameraSwitch
from farkle_pi.support.errors import IllegalMoveError, NotReadyError, PictureError
from farkle_pi.vision.pictures import to_jpeg

ANN, BOB = Sender("ann"), Sender("bob")


def grey(level, size=(240, 320)):
    return to_jpeg(np.full((*size, 3), level, np.uint8))


@pytest.fixture
def phone(monkeypatch):
    monkeypatch.setattr(phone_camera, "WAITS_AT_MOST", 0)
    phone = PhoneCamera(lambda: phone.now)
    phone.now = 0.0
    return phone


def test_only_the_newest_frame_is_captured(phone):
    phone.receive(ANN, grey(50))
    phone.receive(ANN, grey(200))
    assert phone.capture().mean() == pytest.approx(200, abs=2)


def test_it_says_why_no_frames_come(phone):
    with pytest.raises(NotReadyError, match="Waiting for a phone"):
        phone.capture()
    phone.receive(ANN, grey(50))
    phone.hide(BOB.id)
    assert phone.is_sending
    phone.hide(ANN.id)
    with pytest.raises(NotReadyError, match="hidden"):
        phone.capture()
    phone.receive(ANN, grey(50))
    phone.now += 1.6
    with pytest.raises(NotReadyError, match="Wi-Fi"):
        phone.capture()


def test_a_second_phone_must_wait_until_the_first_is_silent(phone):
    phone.receive(ANN, grey(50))
    with pytest.raises(IllegalMoveError, match="Another phone"):
        phone.receive(BOB, grey(50))
    phone.now += 1.6
    phone.receive(BOB, grey(50))
    phone.capture()
    assert phone.captured_from == BOB


def test_a_hidden_phone_keeps_its_place_unless_another_is_chosen(phone):
    phone.receive(ANN, grey(50))
    for _ in range(2):
        with pytest.raises(IllegalMoveError, match="Another phone"):
            phone.receive(BOB, grey(50))
        phone.hide(ANN.id)
        phone.now += 30
    phone.receive(ANN, grey(50))
    phone.receive(BOB, grey(50), takes_over=True)
    with pytest.raises(IllegalMoveError, match="Another phone"):
        phone.receive(ANN, grey(50))


@pytest.mark.parametrize(("away", "camera"), [(30, ANN), (phone_camera.HELD_FOR + 1, BOB)])
def test_a_phone_that_stepped_in_gives_way_unless_the_first_was_long_away(phone, away, camera):
    phone.receive(ANN, grey(50))
    phone.hide(ANN.id)
    phone.now += away
    for sender in (BOB, ANN, BOB):
        with suppress(IllegalMoveError):
            phone.receive(sender, grey(50))
    phone.capture()
    assert phone.captured_from == camera


def test_a_phone_that_never_comes_is_no_fault_once_play_has_begun():
    switch = CameraSwitch("phone", is_a_pi=False)
    assert not switch.is_off
    switch.play_has_begun()
    assert switch.is_off and switch.needs_a_phone
    switch.phone.receive(ANN, grey(50))
    assert not switch.is_off


@pytest.mark.parametrize(
    "body", [b"", b"GIF89a", grey(9)[:-40], grey(9, (8, 8)), grey(9, (200, 2000))], ids=len
)
def test_a_bad_frame_is_refused_and_takes_nobody_s_place(phone, body):
    with pytest.raises(PictureError):
        phone.receive(ANN, body)
    assert not phone.has_ever_sent
