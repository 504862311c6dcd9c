import httpx2 as httpx
import pytest

from farkle_pi.box import hotspot, systemd
from farkle_pi.store.settings_store import read_settings
from farkle_pi.web.access import COOKIE
from farkle_pi.web.phones import Phone
from tools.served import served


@pytest.fixture
def table(data_dir, monkeypatch):
    monkeypatch.setattr(hotspot, "HOTSPOT_FILE", data_dir / "no hotspot")
    with (
        served(data_dir, ["Ann", "Bob"]) as (box, address),
        httpx.Client(base_url=f"{address}api", trust_env=False, timeout=200) as page,
    ):
        yield box, page


def test_a_laptop_offers_only_the_doctor_and_only_to_those_at_the_table(table):
    box, page = table
    assert page.get("panel").json() == {"name": "ssd1309", "choices": []}
    assert page.get("wifi").json()["can_join"] is False
    assert page.post("panel", json={"name": "sh1106"}).status_code == 409
    assert page.post("wifi", json={"network": "Gran"}).status_code == 409
    results = {result["check"]: result for result in page.post("doctor").json()["results"]}
    assert results["service"]["verdict"] == results["libraries"]["verdict"] == "ok"
    for phone in (Phone(watch_only=True), Phone(seat="Bob")):
        page.cookies[COOKIE] = box.page.phones.remember(None, phone)
        assert {page.post(route).status_code for route in ("panel", "wifi", "doctor")} == {403}


def test_the_service_saves_a_new_panel_and_starts_again(table, data_dir, monkeypatch):
    box, page = table
    monkeypatch.setattr(systemd, "is_the_service", lambda: True)
    assert {"name": "no-panel", "label": "No panel"} in page.get("panel").json()["choices"]
    assert page.post("panel", json={"name": "vga"}).status_code == 400
    assert page.post("panel", json={"name": "ssd1309"}).json() == {"restarts": False}
    assert not box.stop.is_set()
    assert page.post("panel", json={"name": "pirate-audio"}).json() == {"restarts": True}
    assert box.stop.wait(60)
    assert read_settings(data_dir / "settings.toml").board == "pirate-audio"
