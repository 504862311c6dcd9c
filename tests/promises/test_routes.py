"""The routes and orders that the manual shows, through a running `farkle-pi play`."""

import json
import shutil
import tomllib
import zipfile
from io import BytesIO

import pytest

from farkle_pi import Rules
from tests.promises.outside import FORMAT_1, assert_has_keys, playing

JPEG_START = b"\xff\xd8"
THROW = [1, 1, 2, 3, 4, 6]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = shutil.copytree(FORMAT_1 / "data", tmp_path_factory.mktemp("routes") / "data")
    with playing(folder) as page:
        yield page


@pytest.mark.parametrize(
    "route", ["me", "setup", "games/1", "games/1/review", "games/1/text", "games/1/csv", "../tv"]
)
def test_a_route_answers(page, route):
    assert page.client.get(page.client.base_url.join(route)).raise_for_status().content


def test_the_state_keeps_its_keys(page):
    keys = "step board turn recent best_turn screen banner conditions news said events"
    assert_has_keys(f"{keys} board.picture board.marks", page.get("state"))


@pytest.mark.parametrize(
    ("route", "body", "keys"),
    [
        ("setup/rules", {"values": [["target", 500]]}, "rules conditions"),
        ("rules/card", {"values": [["target", 500]]}, "rules rows conditions"),
        ("rules/find", {"answers": []}, "question most_questions rules to_set"),
    ],
)
def test_a_reply_keeps_its_keys(page, route, body, keys):
    assert_has_keys(keys, page.client.post(route, json=body).raise_for_status().json())


def test_the_events_are_states(page):
    with page.client.stream("GET", "events") as stream:
        data = next(line for line in stream.iter_lines() if line.startswith("data: {"))
    assert json.loads(data.removeprefix("data: ")).keys() == page.get("state").keys()


def test_the_downloads(page, farkle_pi, tmp_path):
    (tmp_path / "game.txt").write_bytes(page.client.get("games/1/script").content)
    assert farkle_pi("replay", tmp_path / "game.txt").status == 0
    assert zipfile.is_zipfile(BytesIO(page.client.get("export.zip").content))


def test_a_device_takes_a_seat_and_gives_it_up(page):
    at_the_table = page.get("me")
    page.client.post("seat", json={"name": "Eve"}).raise_for_status()
    assert page.get("me") != at_the_table
    page.client.post("seat", json={"name": None}).raise_for_status()
    assert page.get("me") == at_the_table


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [
        ("pair", {"pin": "000000"}, 403),
        ("order", {"do": "nothing"}, 400),
        ("order", {"do": "tap", "button": "ROLL", "step": -1}, 409),
        ("tray", {}, 404),
    ],
)
def test_a_refusal_keeps_its_status(page, route, body, status):
    reply = page.client.post(route, json=body)
    assert reply.status_code == status
    assert reply.json()["error"]


def test_the_orders_of_play(data_dir):
    with playing(data_dir, "--players", "Ann,Bob") as page:
        page.order("dice", faces=[1, 2, 3, 3, 4, 6])
        page.order("fix", faces=[1, 1, 1, 1, 5, 6])
        page.order("keep", faces=[1, 1, 1, 1])
        page.order("tap", button="BANK", held=False)
        page.order("points", points=600)
        page.order("press", button="UNDO")
        page.order("redo")
        page.order("give up")
        once = {"do": "adjust", "name": "Ann", "points": 1, "id": "once"}
        first, second = (page.client.post("order", json=once).json() for _ in range(2))
        assert first["step"] == second["step"]
    last = page.printed[-1]
    assert (last["scores"], last["turn"], last["winner"]) == (
        {"Ann": 1001, "Bob": 600},
        "Bob",
        None,
    )
    assert_has_keys("event text event_type player points dice url", *page.printed)


def test_the_orders_of_setting_up(data_dir):
    corners = [[0, 0], [90, 0], [90, 90]]
    with playing(data_dir, "--players", "Ann,Bob,Eve") as page:
        page.order("dice", faces=THROW)
        page.order("new game")
        page.order("add", name="Cy", bot="cautious", box_throws=True)
        page.order("make", name="Cy", bot=None, box_throws=True)
        page.order("rename", name="Cy", new_name="Di")
        page.order("seat", name="Di", place=2)
        page.order("remove", name="Eve")
        page.order("rules", values=[["target", 4000]])
        page.order("save rules", name="Short")
        page.order("prefer", key="volume", value=1)
        page.order("confirm", on=True)
        page.order("outline", corners=corners)
    assert list(page.printed[-1]["scores"]) == ["Ann", "Di", "Bob"]
    assert Rules.load(data_dir / "rules/Short.toml").target == 4000
    settings = tomllib.loads((data_dir / "settings.toml").read_text("utf-8"))
    assert [settings[key] for key in ("volume", "confirm", "outline")] == [1, True, corners]


def test_the_demos_tray_and_the_pictures(data_dir):
    with playing(data_dir, "--demo") as page:
        page.state_when(lambda _: page.client.get("live.jpg").content.startswith(JPEG_START))
        assert not page.get("tray")
        page.client.post("tray", json={}).raise_for_status()
        # The picture of a farkle is shown too, so any throw will do.
        picture = page.state_when(lambda state: state["board"]["picture"])["board"]["picture"]
        assert page.client.get(f"pictures/{picture}").content.startswith(JPEG_START)
        assert page.get("tray")
        page.client.post("tray", json={"at": [0, 0]}).raise_for_status()


def test_the_history_comes_in_pages(page):
    newest = page.get("history", params={"player": "", "limit": 1})
    older = page.get("history", params={"before": newest["next_before"]})
    assert newest["games"] + older["games"] == page.get("history")["games"]
