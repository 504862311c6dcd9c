"""Joining another house's Wi-Fi, from a phone's request to a stand-in nmcli."""

import logging

import httpx2 as httpx
import pytest

from farkle_pi.box.hotspot_worker import PRESS_WITHIN, HotspotWorker
from farkle_pi.box.wifi import Network
from farkle_pi.events import actions
from farkle_pi.events.button import Button
from farkle_pi.support.errors import IllegalMoveError, InvalidInputError
from tests.test_faults import until
from tools.served import served

NETWORK, RIGHT, WRONG = "Gran: 5G", r"tea \and cäke", "tea and cake"


def test_only_a_press_on_the_box_joins_and_a_wrong_password_brings_the_hotspot_back(
    pi, tmp_path, caplog
):
    caplog.set_level(logging.DEBUG, "farkle_pi")
    (pi / "right").write_text(f"{RIGHT}\n", "utf-8")
    with (
        served(tmp_path / "box", ["Ann", "Bob"]) as (box, address),
        httpx.Client(base_url=f"{address}api", trust_env=False, timeout=60) as phone,
    ):

        def ask(password):
            phone.post("wifi", json={"network": NETWORK, "password": password}).raise_for_status()
            until(lambda: f"Press ROLL to join {NETWORK}" in phone.get("state").text)

        def press(button, outcome):
            box.press(button)
            until(lambda: phone.get("wifi").json()["state"] == outcome)

        box.command(actions.Hotspot(on=True))
        until(lambda: "The code is on the box" in phone.get("state").text)
        assert phone.get("wifi").json()["nearby"] == [NETWORK]

        ask(RIGHT)
        step = phone.get("state").json()["step"]
        phone.post("order", json={"do": "tap", "button": "ROLL", "step": step}).raise_for_status()
        ask(RIGHT)
        press(Button.UNDO, "idle")
        assert "add" not in (pi / "log").read_text()

        ask(WRONG)
        press(Button.ROLL, "failed")
        *_, forgotten, restarted = (pi / "log").read_text().splitlines()
        assert forgotten == "connection delete id farkle-trial"
        assert restarted == "connection up farkle-hotspot"
        until(lambda: "NOT JOINED" in phone.get("state").text)

        ask(RIGHT)
        press(Button.ROLL, "joined")
        assert (pi / "log").read_text().endswith("autoconnect yes\n")
        shown = phone.get("state").content + phone.get("wifi").content
    files = [pi / "log", *(path for path in (tmp_path / "box").rglob("*") if path.is_file())]
    assert b"tea " not in b"".join([shown, caplog.text.encode(), *(f.read_bytes() for f in files)])


def test_a_request_runs_out_and_no_other_can_take_its_place_before_the_press(pi):
    now = 0
    worker = HotspotWorker(print, lambda: now)
    worker.ask_to_join(Network(NETWORK, RIGHT))
    with pytest.raises(IllegalMoveError, match="Answer on the box"):
        worker.ask_to_join(Network("Next door"))
    now += PRESS_WITHIN
    with pytest.raises(IllegalMoveError, match="Too late"):
        worker.answer(yes=True)
    assert (worker.joining.state, (pi / "log").read_text()) == ("idle", "")


@pytest.mark.parametrize(
    ("name", "password"),
    [
        ("", ""),
        ("é" * 17, ""),
        ("a\nb", ""),
        ("a", "seven 7"),
        ("a", "z" * 64),
        ("a", "12345678\n"),
    ],
)
def test_what_no_wifi_could_have_is_refused_without_repeating_it(name, password):
    with pytest.raises(InvalidInputError, match=r"^A Wi-Fi's \w+ has \d to \d\d characters$"):
        Network(name, password)
