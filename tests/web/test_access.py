"""Real requests on loopback. A phone is a client that is not taken for the same machine."""

import json
import zipfile
from io import BytesIO

import httpx2 as httpx
import pytest

from farkle_pi import Rules
from farkle_pi.events import actions
from farkle_pi.events.events import Command
from farkle_pi.view.screens import Pairing
from farkle_pi.web import access, phones
from farkle_pi.web.address import listen, page_address
from tools.served import served

PRIVATE = (
    "me state events setup live.jpg tray pictures/00001.jpg "
    "history games/1 games/1/review games/1/csv export.zip"
)


@pytest.fixture
def box(tmp_path, monkeypatch):
    real = access.same_machine
    monkeypatch.setattr(
        access, "same_machine", lambda request: real(request) and "phone" not in request.headers
    )
    with served(tmp_path, ["Ann", "Bob"], Rules.load().changed(opening=0)) as (box, address):
        box.client = lambda **headers: httpx.Client(
            base_url=f"{address}api", headers=headers, trust_env=False
        )
        yield box


def order(client, do, **values):
    return client.post(
        "order", json={"do": do, "step": client.get("state").json()["step"], **values}
    )


def paired(box, watch_only=False):
    phone = box.client(phone="yes")
    assert phone.post("pair", json={"pin": box.page.phones.invite(watch_only)}).status_code == 200
    return phone


def test_an_unpaired_phone_sees_nothing_and_changes_nothing(box):
    order(box.client(), "dice", faces=[1, 2, 3, 3, 4, 6])
    phone, before = box.client(phone="yes"), box.table.game
    assert {phone.get(route).status_code for route in PRIVATE.split()} == {401}
    for route, body in (("order", {"do": "new game"}), ("seat", {"name": None}), ("tray", {})):
        assert phone.post(route, json=body).status_code == 401
    assert box.table.game is before


def test_a_watching_phone_changes_nothing_and_never_sees_a_pin(box, monkeypatch):
    phone = paired(box, watch_only=True)
    assert order(phone, "dice", faces=[1, 2, 3, 3, 4, 6]).status_code == 403
    assert {phone.get(route).status_code for route in ("live.jpg", "export.zip", "setup")} == {403}
    assert phone.post("seat", json={"name": None}).status_code == 403
    monkeypatch.setattr(box, "invite", lambda watch_only: Pairing("http://box/", "987654"))
    box.command(actions.Invite())
    while "PAIRING" not in (state := phone.get("state").text):
        pass
    assert "987654" not in state.replace(" ", "")


def test_forgetting_ends_a_phones_stream_and_outlasts_a_restart(box, tmp_path):
    phone = paired(box)
    token = phone.cookies[access.COOKIE]
    assert phones.Phones(tmp_path).find(token)
    assert token not in (tmp_path / "phones.json").read_text()
    with phone.stream("GET", "events") as stream:
        lines = stream.iter_lines()
        assert json.loads(next(lines).removeprefix("data: "))["board"]["mover"] == 0
        box.command(actions.ForgetPhones())
        assert not any("forgotten" in line for line in lines)
    assert (phone.get("state").status_code, phones.Phones(tmp_path).find(token)) == (401, None)


def test_a_pin_pairs_one_phone_for_five_minutes_and_guesses_are_limited(tmp_path):
    now = [0]
    known = phones.Phones(tmp_path, lambda: now[0])
    pin = known.invite(False)
    for _ in range(5):
        with pytest.raises(phones.WrongPinError):
            known.pair("wrong")
    with pytest.raises(phones.TooManyPinsError):
        known.pair(pin)
    now[0] = 61
    assert known.find(known.pair(f"{pin[:3]} {pin[3:]}"))
    with pytest.raises(phones.WrongPinError):
        known.pair(pin)
    pin, now[0] = known.invite(False), 362
    with pytest.raises(phones.WrongPinError):
        known.pair(pin)


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example:80"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
    ],
)
def test_foreign_hosts_and_origins_are_refused(box, header):
    client = box.client(**header)
    assert client.get("state").status_code == 403
    assert client.post("order", json={"do": "add", "name": "Cy"}).status_code == 403


def test_bad_orders_are_refused_with_the_reason(box):
    client = box.client()
    order(client, "dice", faces=[1, 2, 3, 3, 4, 6])
    tap = {"do": "tap", "button": "NEXT", "step": client.get("state").json()["step"]}
    for body, status, reason in (
        (tap, 200, ""),
        (tap, 409, "moved on"),
        ({"do": "tap", "button": "BANK"}, 400, "must give the step"),
        ({"do": "shut down"}, 400, "unknown order"),
        ({"do": "prefer", "key": "weights", "value": "x"}, 400, "makes no sense"),
        ({"do": "prefer", "key": "volume", "value": 9}, 400, "0 to 3"),
        ({"do": "save rules", "name": "../settings"}, 400, "cannot start with a dot"),
        ({"do": "outline", "corners": [[1, 1], [2, 2]]}, 409, "three corners"),
        ({"do": "add", "name": "x" * 20_000}, 413, ""),
    ):
        answer = client.post("order", json=body)
        assert (answer.status_code, reason in answer.text) == (status, True), answer.text


def test_a_seated_phone_acts_only_on_its_own_turn(box):
    table, phone = box.client(), paired(box)
    assert phone.post("seat", json={"name": "Bob"}).status_code == 409
    order(table, "make", name="Bob", box_throws=True)
    assert phone.post("seat", json={"name": "Bob"}).status_code == 200
    order(table, "dice", faces=[1, 2, 3, 3, 4, 6])
    assert order(phone, "tap", button="BANK").json() == {"error": "It is Ann's turn"}
    order(table, "tap", button="BANK")
    assert order(phone, "tap", button="ROLL").status_code == 200
    assert box.table.game.undo().turn == "Bob"


def test_downloads(box):
    client = box.client()
    assert client.get("export.zip").status_code == 404
    order(client, "dice", faces=[2, 2, 3, 3, 4, 6])
    box.events.put(Command(box.hardware.clock(), actions.SaveMinute()))
    order(client, "add", name="Zoë", step=None)
    (name,) = zipfile.ZipFile(BytesIO(client.get("export.zip").content)).namelist()
    assert name.startswith("recordings/minute-")
    assert (
        client.get("games/1/csv")
        .content.decode()
        .startswith("\ufeffturn,player,throws,ending,points,Ann,Bob,Zoë")
    )
    assert client.get("games/2/csv").status_code == client.get("games/1/pdf").status_code == 404


def test_a_busy_port_is_named_unless_none_was_asked_for():
    with listen("127.0.0.1", None) as first, listen("127.0.0.1", None) as second:
        assert page_address(first) != page_address(second)
        with pytest.raises(Exception, match=r"port \d+: Address already in use$"):
            listen("127.0.0.1", first.getsockname()[1])


@pytest.mark.parametrize("header", ["Forwarded", "X-Forwarded-For", "X-Real-IP", "Via"])
def test_a_request_that_a_proxy_forwarded_must_pair(box, header):
    proxied = box.client(**{header: "192.0.2.7"})
    assert proxied.get("state").status_code == 401
    assert proxied.post("pair", json={"pin": box.page.phones.invite(False)}).is_success
    assert proxied.get("state").is_success
    assert proxied.post("invite", json={}).status_code == 403


def test_a_new_table_takes_the_language_of_the_first_phone(box):
    for wanted in ("nl, de-AT;q=0.8, en;q=0.5", "fr"):
        phone = box.client(**{"phone": "yes", "accept-language": wanted})
        phone.post("pair", json={"pin": box.page.phones.invite(False)})
        assert phone.get("state").json()["language"] == "de"
