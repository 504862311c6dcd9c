"""The frames that a phone posts."""

import numpy as np
import pytest

from farkle_pi.camera import phone_camera
from farkle_pi.camera.phone_camera import PhoneCamera, Sender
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


@pytest.mark.parametrize(
    "body", [b"", b"GIF89a", grey(9)[:-40], grey(9, (8, 8)), grey(9, (200, 2000))], ids=len
)
def test_a_bad_frame_is_refused_and_takes_nobody_s_place(phone, body):
    with pytest.raises(PictureError):
        phone.receive(ANN, body)
    assert not phone.has_ever_sent
