"""Frames, photos and the choice of a camera, by real requests on loopback."""

import zipfile
from io import BytesIO

import cv2
import httpx2 as httpx
import numpy as np
import pytest
from starlette.exceptions import HTTPException

from farkle_pi import Rules
from farkle_pi.box.hardware import Hardware
from farkle_pi.camera.switch import CameraSwitch
from farkle_pi.events import actions
from farkle_pi.vision.pictures import open_picture, to_jpeg
from farkle_pi.web import access, camera_page
from farkle_pi.web.rate_limit import RateLimit
from tests.test_faults import until
from tools.filmed import Shoot
from tools.served import served

GREY = to_jpeg(np.full((240, 320, 3), 128, np.uint8))
PICTURE_ROUTES = ("photo", "camera/frame?sender=a", "camera/hidden?sender=a", "camera/start")


@pytest.fixture
def box(tmp_path, monkeypatch):
    """A phone is a client that is not taken for the same machine."""
    real = access.same_machine
    monkeypatch.setattr(
        access, "same_machine", lambda request: real(request) and "phone" not in request.headers
    )
    monkeypatch.setattr(camera_page, "MOST_FRAMES_A_SECOND", 1000)
    switch = CameraSwitch("phone", is_a_pi=False)
    laptop = Hardware(switch.open, switch=switch, has_gpio=False, has_panel=False)
    rules = Rules.load().changed(opening=0)
    with served(tmp_path, ["Ann", "Bob"], rules, hardware=laptop) as (box, address):
        box.client = lambda **headers: httpx.Client(
            base_url=f"{address}api", headers=headers, trust_env=False, verify=False, timeout=60
        )
        box.owner = box.client()
        yield box


def paired(box, watch_only=False):
    pin = box.owner.post("invite", json={"watch_only": watch_only}).json()["pin"]
    phone = box.client(phone="yes")
    phone.post("pair", json={"pin": pin}).raise_for_status()
    return phone


def film(phone, frame, done, sender="a"):
    """Send this frame until `done` is true of the reply."""
    jpeg = to_jpeg(frame)

    def send():
        reply = phone.post(f"camera/frame?sender={sender}", content=jpeg)
        return reply.status_code == 200 and done(reply.json())

    until(send)


def shows(*faces):
    return lambda sight: (
        sees(len(faces))(sight) and faces == tuple(sorted(die["face"] for die in sight["dice"]))
    )


def sees(count):
    return lambda sight: sight["verdict"] == "ready" and len(sight["dice"]) == count


def news(box):
    return " ".join(box.owner.get("state").json()["news"])


def test_only_a_player_at_the_table_may_send_pictures(box):
    box.owner.post("order", json={"do": "add", "name": "Far", "box_throws": True})
    remote = paired(box)
    remote.post("seat", json={"name": "Far"}).raise_for_status()
    for client, status in ((box.client(phone="yes"), 401), (paired(box, True), 403), (remote, 403)):
        assert {client.post(route, content=GREY).status_code for route in PICTURE_ROUTES} == {
            status
        }
    assert not box.page.has_had_a_phone


def test_only_the_computer_gets_a_pin_and_only_the_table_chooses_the_camera(box):
    phone = paired(box)
    told = phone.get("camera").json()
    assert (told["link"], told["choices"][-1], told["needs_a_phone"]) == (None, "No camera", True)
    watcher = paired(box, watch_only=True)
    assert watcher.get("camera").json()["choices"] == []
    assert phone.get("camera?another").json()["link"] is None
    assert phone.get("camera/code.svg").status_code == 403
    assert phone.post("invite", json={}).status_code == 403
    assert watcher.post("camera", json={"name": "No camera"}).status_code == 403
    assert box.owner.post("camera", json={"name": "/etc/passwd"}).status_code == 400
    phone.post("camera", json={"name": "No camera"}).raise_for_status()
    until(lambda: not box.table.faults.reasons)
    assert box.settings_store.current.camera == "none"
    assert phone.post("camera/frame?sender=a", content=GREY).status_code == 409


def test_the_code_stays_the_same_until_it_is_used_and_then_works_over_tls(box, tmp_path):
    link = box.page.phone_link()
    box.owner.post("invite", json={"watch_only": True})
    assert box.owner.get("camera").json()["link"] == link
    phone = box.client(phone="yes")
    phone.post("pair", json={"pin": link[-6:]}).raise_for_status()
    assert box.client(phone="yes").post("pair", json={"pin": link[-6:]}).status_code == 403
    origin = f"https://127.0.0.1:{phone.post('camera/start').json()['tls_port']}"
    frame = f"{origin}/api/camera/frame?sender=a"
    assert phone.post(frame, content=GREY, headers={"origin": origin}).status_code == 200
    assert phone.post(frame, content=GREY, headers={"origin": "https://x.test"}).status_code == 403
    box.owner.post("order", json={"do": "add", "name": "Cy"}).raise_for_status()
    box.command(actions.SaveMinute())
    until(lambda: box.owner.get("export.zip").status_code == 200)
    export = zipfile.ZipFile(BytesIO(box.owner.get("export.zip").content))
    assert b"PRIVATE KEY" in (tmp_path / "camera-page.pem").read_bytes()
    assert not [name for name in export.namelist() if b"PRIVATE KEY" in export.read(name)]


def test_frames_past_the_limits_are_refused(box, monkeypatch):
    monkeypatch.setattr("farkle_pi.camera.phone_camera.SILENT_AFTER", 600)
    post = box.owner.post
    assert post("camera/frame?sender=a", content=GREY * 600).status_code == 413
    assert post("camera/frame?sender=a", content=b"nothing").status_code == 400
    assert post("camera/frame", content=GREY).status_code == 400
    assert post("camera/frame?sender=a", content=GREY).status_code == 200
    assert post("camera/frame?sender=b", content=GREY).json()["taken"]
    assert box.owner.get("camera").json()["link"] is None
    assert "camera#" in box.owner.get("camera?another").json()["link"]
    assert post("camera/frame?sender=b&take", content=GREY).status_code == 200
    assert post("camera/frame?sender=a", content=GREY).status_code == 409
    post("camera/hidden?sender=b")


def test_a_rate_limit_refuses_only_what_is_too_much():
    now = 0
    limit = RateLimit(2, 10, "photos", lambda: now)
    limit.count_one()
    limit.count_one()
    now = 9
    with pytest.raises(HTTPException, match="429: Too many photos: the limit is 2 in 10 s"):
        limit.count_one()
    now = 10
    limit.count_one()


def test_dice_are_no_throw_when_the_phone_comes_back_or_is_turned_or_replaced(box):
    shoot = Shoot().place(1, 2, 3, 3, 5, 6).wait(0.1).place(1, 1, 2, 3, 4, 4).wait(0.1)
    first, second = shoot.frames[0], shoot.frames[-1]
    phone = paired(box)
    film(phone, first, sees(6))
    phone.post("camera/hidden?sender=a")
    until(lambda: "page is hidden" in news(box))
    film(phone, second, sees(6))
    box.command(actions.Outline(((110, 30), (530, 30), (530, 450), (110, 450))))
    film(phone, second, lambda sight: sight["outline"])
    turned = cv2.rotate(first, cv2.ROTATE_90_CLOCKWISE)
    film(phone, turned, lambda sight: not sight["outline"] and sees(6)(sight))
    until(lambda: "the outline is dropped" in news(box))
    # The first replies can still be about the other phone's last frame.
    film(paired(box), second, shows(1, 1, 2, 3, 4, 4), sender="b")
    assert box.table.game.move_number == 0
    film(phone, Shoot().wait(0.1).frames[0], sees(0), sender="b")
    film(phone, first, lambda _: box.table.game.dice == (1, 2, 3, 3, 5, 6), sender="b")


def test_a_photo_is_a_throw_with_marks_on_its_picture(box, pictures, reader):
    reply = paired(box).post("photo", content=(pictures / "01.jpg").read_bytes())
    assert reply.json() == {"faces": [1, 2, 3, 3, 5, 6], "sure": True}
    assert box.table.game.dice == (1, 2, 3, 3, 5, 6)
    board = box.owner.get("state").json()["board"]
    shown = reader.read(open_picture(box.owner.get(f"pictures/{board['picture']}").content))
    for mark, die in zip(board["marks"], shown.dice, strict=True):
        assert (mark["x"], mark["y"]) == pytest.approx((die.x, die.y), abs=die.size / 4)


def test_a_file_that_is_no_throw_changes_nothing(box, pictures):
    whole, before = (pictures / "01.jpg").read_bytes(), box.table.game
    refused = {b"": 400, b"<html>": 400, whole[:3000]: 400, GREY: 409, bytes(25_000_001): 413}
    for body, status in refused.items():
        assert box.owner.post("photo", content=body).status_code == status
    assert box.table.game is before
