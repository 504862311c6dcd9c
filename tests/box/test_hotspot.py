"""The hotspot, from the menu to NetworkManager, whose nmcli is a stand-in that keeps a log."""

import logging
import time

import httpx2 as httpx
import pytest

from farkle_pi.box import hotspot
from farkle_pi.box.hotspot_worker import HotspotWorker
from farkle_pi.events import actions
from farkle_pi.events.button import Button
from farkle_pi.support.errors import DeviceError, IllegalMoveError
from farkle_pi.view.screens import Banner, Listing, WifiCode
from tools.served import served

PASSWORD = "k7mq2xw9hp"


def screen_when(box, is_wanted):
    deadline = time.monotonic() + 60
    while not is_wanted(screen := box.table.view(box.hardware.clock()).steady):
        assert time.monotonic() < deadline, screen
        time.sleep(0.01)
    return screen


def choose(box, *labels):
    box.press(Button.UNDO, held=True)
    for label in labels:
        menu = screen_when(box, lambda s, label=label: isinstance(s, Listing) and label in s.items)
        box.command(actions.Choose(menu.items.index(label)))


def test_it_is_started_and_stopped_from_the_menu_and_only_the_panel_has_its_password(
    pi, tmp_path, caplog
):
    caplog.set_level(logging.DEBUG, "farkle_pi")
    with served(tmp_path, ["Ann", "Bob"]) as (box, address):
        (pi / "slow").touch()
        choose(box, "Extras", "Hotspot", "Start, show its code")
        screen_when(box, lambda screen: screen == Banner("HOTSPOT", "Starting..."))
        (pi / "slow").unlink()
        screen_when(box, lambda screen: screen == WifiCode("Farkle", PASSWORD))
        with httpx.Client(base_url=address, trust_env=False) as page:
            while "The code is on the box" not in (state := page.get("api/state").text):
                assert PASSWORD not in state
        assert PASSWORD not in state.replace(" ", "").replace(",", "")

        box.press(Button.ROLL)
        (pi / "refusing").touch()
        choose(box, "Extras", "Hotspot", "Back to home Wi-Fi")
        refusal = screen_when(box, lambda screen: getattr(screen, "alarm", False))
        assert refusal.text == "Not authorized to control networking."

        box.press(Button.ROLL)
        (pi / "refusing").unlink()
        (pi / "slow").touch()
        choose(box, "Extras", "Hotspot", "Back to home Wi-Fi")
        screen_when(box, lambda screen: screen == Banner("HOTSPOT", "Stopping..."))
        (pi / "slow").unlink()
        screen_when(box, lambda screen: not isinstance(screen, Banner))
    assert (pi / "active").read_text() == "Home\n"
    assert PASSWORD not in caplog.text


def test_showing_the_code_again_drops_no_phone(pi):
    for on in (True, True, False, False):
        hotspot.switch(on)
    assert (pi / "log").read_text().splitlines() == [
        "connection up farkle-hotspot",
        "connection down farkle-hotspot",
    ]


def test_a_second_switch_waits_for_the_first(pi):
    switched = []
    worker = HotspotWorker(switched.append)
    (pi / "slow").touch()
    worker.switch(True)
    with pytest.raises(IllegalMoveError, match="still changing"):
        worker.switch(False)
    (pi / "slow").unlink()
    while not switched:
        time.sleep(0.01)
    assert switched == [actions.HotspotSwitched(True)]


def test_each_reason_for_having_no_hotspot_is_named(pi):
    (pi / "radio").write_text("disabled\n")
    with pytest.raises(DeviceError, match="--country"):
        hotspot.switch(True)
    (pi / "nmcli").unlink()
    with pytest.raises(DeviceError, match="NetworkManager is not installed"):
        hotspot.switch(True)
    (pi / "hotspot").write_text("Farkle\n")
    with pytest.raises(DeviceError, match="hotspot cannot be read"):
        HotspotWorker(print).switch(True)
    (pi / "hotspot").unlink()
    with pytest.raises(DeviceError, match="Only an installed Pi"):
        HotspotWorker(print).switch(True)
