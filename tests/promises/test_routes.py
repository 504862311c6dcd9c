"""The routes, the orders and the screens, through a running `farkle-pi play`.

Each reply keeps its keys in released_keys.json.
"""

import json
import shutil
import zipfile
from io import BytesIO

import pytest

from tests.promises.outside import FORMAT_1, assert_keys_kept, playing

JPEG_START = b"\xff\xd8"
THROW = [1, 1, 2, 3, 4, 6]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = shutil.copytree(FORMAT_1 / "data", tmp_path_factory.mktemp("routes") / "data")
    with playing(folder) as page:
        yield page


@pytest.mark.parametrize("route", ["me", "history", "games/1", "games/1/review"])
def test_a_reply_keeps_its_keys(page, route):
    assert_keys_kept(f"GET {route}", page.get(route))


def test_the_setup_keeps_its_keys(page):
    setup = page.get("setup")
    setup["rule_sets"] = {"standard": setup["rule_sets"]["standard"]}
    assert_keys_kept("GET setup", setup)


def test_the_events_are_states(page):
    with page.client.stream("GET", "events") as stream:
        data = next(line for line in stream.iter_lines() if line.startswith("data: {"))
    assert json.loads(data.removeprefix("data: ")).keys() == page.get("state").keys()


def test_the_downloads(page):
    assert "Zoë" in page.client.get("games/1/text").text
    assert "turn,player,throws,ending,points" in page.client.get("games/1/csv").text
    assert 'players "Ann", "Bob"' in page.client.get("games/1/script").text
    with zipfile.ZipFile(BytesIO(page.client.get("export.zip").content)) as export:
        assert export.namelist()[0].startswith("recordings/")


def test_a_device_takes_a_seat_and_gives_it_up(page):
    for name in ("Eve", None):
        page.client.post("seat", json={"name": name}).raise_for_status()
        assert page.get("me")["seat"] == name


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


def names(state):
    return [seat["name"] for seat in state["board"]["seats"]]


def test_the_orders_of_play_and_the_screens(data_dir):
    with playing(data_dir, "--players", "Ann,Bob", "--record") as page:
        page.order("prefer", key="hints", value=True)
        page.order("rules", values=[["opening", 500]])
        page.order("dice", faces=[1, 2, 3, 3, 4, 6])
        state = page.order("fix", faces=[1, 1, 1, 1, 5, 6])
        assert state["board"]["worth"] == 1050
        page.order("keep", faces=[1, 1, 1, 1])
        turn = page.state_when(lambda state: state["board"]["hint"])
        assert turn["screen"]["screen"] == "turn"

        page.order("tap", button="BANK")
        scores = page.state_when(lambda state: state["screen"]["screen"] == "scores")
        assert scores["board"]["seats"][0]["score"] == 1000

        listing = page.order("tap", button="UNDO", held=True)
        assert listing["screen"]["screen"] == "listing"
        page.choose("Game", "Pause")
        banner = page.get("state")
        assert banner["screen"]["screen"] == "banner"

        page.order("tap", button="ROLL")
        page.order("tap", button="UNDO", held=True)
        page.choose("Box", "Aim camera")
        assert page.get("state")["screen"]["screen"] == "aiming"

    for state in (turn, scores, listing, banner):
        screen = state["screen"]
        assert_keys_kept(f"screen {screen['screen']}", screen)
    assert_keys_kept("GET state", turn, scores)
    assert_keys_kept("play", *page.printed)
    assert {"note", "page", "recorded"} <= {line.get("event") for line in page.printed}


def test_the_orders_of_setting_up(data_dir):
    with playing(data_dir, "--players", "Ann,Bob") as page:
        state = page.order("add", name="Cy", bot="cautious", box_throws=True)
        assert_keys_kept("a bot's seat", state["board"]["seats"][2])
        state = page.order("make", name="Cy", bot=None, box_throws=True)
        assert state["board"]["seats"][2].get("bot") is None
        assert names(page.order("rename", name="Cy", new_name="Di")) == ["Ann", "Bob", "Di"]
        assert names(page.order("seat", name="Di", place=2)) == ["Ann", "Di", "Bob"]
        assert names(page.order("remove", name="Di")) == ["Ann", "Bob"]

        assert page.order("rules", values=[["target", 4000]])["board"]["rules"]["target"] == 4000
        page.order("save rules", name="Short")
        assert page.get("setup")["rule_sets"]["Short"]["target"] == 4000

        assert page.order("dice", faces=THROW)["board"]["keeps"]
        assert not page.order("new game")["board"]["keeps"]

        corners = [[0, 0], [90, 0], [90, 90]]
        page.order("prefer", key="volume", value=1)
        page.order("prefer", key="voice", value=0)
        page.order("confirm", on=True)
        page.order("outline", corners=corners)
        settings = page.get("setup")["settings"]
        changed = [settings[key] for key in ("volume", "voice", "confirm", "outline")]
        assert changed == [1, 0, True, corners]


def test_the_demos_tray_and_the_pictures(data_dir):
    with playing(data_dir, "--demo") as page:
        page.state_when(lambda _: page.client.get("live.jpg").content.startswith(JPEG_START))
        assert page.get("tray") == []
        page.client.post("tray", json={}).raise_for_status()
        # The picture of a farkle is shown too, so any throw will do.
        picture = page.state_when(lambda state: state["board"]["picture"])["board"]["picture"]
        assert page.client.get(f"pictures/{picture}").content.startswith(JPEG_START)
        _face, x, y = page.get("tray")[0]
        page.client.post("tray", json={"at": [x, y]}).raise_for_status()
        page.state_when(lambda _: len(page.get("tray")) == 5)


def test_order_ids_paging_and_the_television(page):
    before = page.get("state")["board"]["seats"][0]
    order = {"do": "adjust", "name": before["name"], "points": 1, "id": "once"}
    assert len({page.client.post("order", json=order).raise_for_status().text for _ in "ab"}) == 1
    assert page.get("state")["board"]["seats"][0]["score"] == before.get("score", 0) + 1

    everything = page.get("history")
    older = page.get("history", params={"player": "", "before": 3, "limit": 1})
    assert [game["id"] for game in older["games"]] == [2]
    assert older["players"] == everything["players"]
    assert page.client.get(page.client.base_url.join("/tv")).status_code == 200
