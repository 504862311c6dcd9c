"""What orders do and refuse, through real requests."""

import json
import mimetypes
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from farkle_pi.events import actions
from farkle_pi.events.camera_events import Glimpse
from farkle_pi.web import connections
from farkle_pi.web.dialogs import SILENT_AFTER, OpenDialogs
from tests.web.browser import SHORT, bare_box, order, see, state, tell, until


def marks(box):
    return [(mark["face"], mark["x"], mark["y"]) for mark in state(box)["board"]["marks"]]


def labels(box, folder):
    box.recorder.wait()
    lines = (folder / "fixes/labels.jsonl").read_text().splitlines()
    by_file = {label["file"]: label["faces"] for label in map(json.loads, lines)}
    assert {path.name for path in folder.glob("fixes/*.jpg")} == set(by_file)
    return list(by_file.values())


def test_an_order_that_repeats_an_id_is_done_once_and_gets_the_first_reply(box):
    adjust = {"do": "adjust", "name": "Bob", "points": 50, "id": "one"}
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda _: box.client.post("order", json=adjust), range(4)))
    assert len({(reply.status_code, reply.text) for reply in replies}) == 1
    assert box.table.game.scores["Bob"] == 50

    refused = order(box, "remove", name="Cy", id="two")
    order(box, "add", name="Cy")
    again = order(box, "remove", name="Cy", id="two")
    assert (again.status_code, again.text) == (409, refused.text)
    assert "Cy" in box.table.game.scores


@pytest.mark.parametrize("die", [2, 3])
def test_a_fix_changes_the_die_that_it_names_and_fixing_it_back_restores_it(box, tmp_path, die):
    see(box, 1, 2, 3, 3, 4, 6)
    as_read = marks(box)
    order(box, "fix die", die=die, face=5)
    assert marks(box) == [*as_read[:die], (5, *as_read[die][1:]), *as_read[die + 1 :]]
    assert labels(box, tmp_path) == [[1, 2, 3, 4, 5, 6]]
    order(box, "fix", faces=[1, 2, 3, 3, 4, 6])
    assert (marks(box), labels(box, tmp_path)) == (as_read, [])
    # The released order names a die too, by listing the faces in the order of the marks.
    faces = [6 if place == die else face for place, (face, _, _) in enumerate(as_read)]
    order(box, "fix", faces=faces)
    assert [face for face, _, _ in marks(box)] == faces


def test_an_added_die_has_no_place_and_undoing_a_fix_keeps_the_picture(box, tmp_path):
    see(box, 1, 2, 3, 3, 4)
    before = state(box)["board"]
    order(box, "fix die", die=5, face=5)
    order(box, "fix die", die=1, face=1)
    assert [mark["in_picture"] for mark in state(box)["board"]["marks"]] == [True] * 5 + [False]
    assert labels(box, tmp_path) == [[1, 1, 3, 3, 4, 5]]
    order(box, "press", button="UNDO")
    assert (box.table.game.dice, labels(box, tmp_path)) == (
        (1, 2, 3, 3, 4, 5),
        [[1, 2, 3, 3, 4, 5]],
    )
    order(box, "press", button="UNDO")
    assert (state(box)["board"], labels(box, tmp_path)) == (before, [])


def test_a_fix_that_is_undone_with_its_throw_leaves_the_labels(box, tmp_path):
    see(box, 1, 2, 3, 3, 4, 6)
    order(box, "fix die", die=1, face=1)
    order(box, "press", button="BANK")
    order(box, "press", button="UNDO")
    assert labels(box, tmp_path)
    order(box, "press", button="UNDO")
    assert not labels(box, tmp_path)


@pytest.mark.parametrize("fixed_again", [False, True])
def test_a_fix_that_is_undone_after_a_restart_leaves_the_labels(tmp_path, fixed_again):
    with bare_box(tmp_path) as box:
        see(box, 1, 2, 3, 3, 4, 6)
        order(box, "fix die", die=1, face=1)
        order(box, "press", button="BANK")
        see(box, 2, 2, 3, 4, 5, 6)
        order(box, "fix die", die=0, face=5)
    with bare_box(tmp_path) as box:
        assert len(labels(box, tmp_path)) == 2
        if fixed_again:
            order(box, "fix", faces=[2, 2, 3, 4, 5, 6])
        else:
            order(box, "press", button="UNDO")
        assert labels(box, tmp_path) == [[1, 1, 3, 3, 4, 6]]


def test_the_boxs_own_dice_cannot_be_fixed_but_real_ones_thrown_for_a_bot_can(box):
    box.client.post("dialog", json={})  # The bot waits.
    tell(box, actions.Recast("Ann", "cautious", True), actions.Dice((2, 2, 3, 3, 4, 6)))
    assert box.table.game.turn == "Bob"
    for refused in (order(box, "fix", faces=[1] * 6), order(box, "fix die", die=0, face=1)):
        assert (refused.status_code, "The box threw" in refused.text) == (409, True)
    tell(box, actions.Recast("Bob", "cautious", False))
    see(box, 1, 2, 3, 3, 4, 6)
    assert order(box, "fix die", die=1, face=1).status_code == 200


def test_a_refused_order_changes_nothing(box):
    order(box, "rules", values=[["opening", 500]])
    see(box, 1, 2, 3, 3, 4, 6, unsure=[2])

    def assert_refused(do, **values):
        referee, before = box.table.referee, state(box)
        assert order(box, do, **values).status_code in (400, 409)
        assert box.table.referee is referee
        assert {**state(box), "banner": None} == {**before, "banner": None}

    assert_refused("tap", button="BANK")
    assert_refused("press", button="BANK")
    assert_refused("fix die", die=9, face=1)
    assert_refused("fix die", die=0, face=7)
    assert_refused("new game", players=[{"name": "Cy"}, {"name": "cy"}])
    assert_refused("new game", players=[])
    assert_refused("new game", rules=[["target", 0]])
    order(box, "tap", button="UNDO", held=True)
    order(box, "choose", index=state(box)["screen"]["items"].index("Game"))
    assert_refused("choose", index=state(box)["screen"]["items"].index("Redo"))


def test_quick_answers_and_quick_banks_are_taken(box):
    for _ in range(2):
        order(box, "dice", faces=[1, 2, 3, 3, 4, 6])
        order(box, "press", button="BANK")
    assert box.table.game.scores == {"Ann": 100, "Bob": 100}
    for do in ("answer", "choose"):
        see(box, 1, 2, 3, 3, 4, 6)
        box.events.put(Glimpse(box.hardware.clock()))
        until(lambda: state(box)["turn"]["question"])
        answers = [answer["label"] for answer in state(box)["turn"]["question"]["answers"]]
        order(box, do, index=next(n for n, label in enumerate(answers) if "farkle" in label))
        assert state(box)["recent"][0]["ending"] == "farkle"


def test_the_pages_buttons_play_the_game_while_the_box_has_a_menu_open(box):
    order(box, "dice", faces=[1, 2, 3, 3, 4, 6])
    order(box, "tap", button="UNDO", held=True)
    assert len(state(box)["turn"]["dice"]) == 6
    order(box, "press", button="BANK")
    assert box.table.game.scores["Ann"] == 100


def test_a_phone_keeps_its_seat_through_every_kind_of_renaming(box):
    order(box, "make", name="Bob", box_throws=True)
    box.client.post("seat", json={"name": "Bob"})
    phone = dict(box.client.cookies)
    box.client.cookies.clear()

    def seat():
        return box.page.phones.find(*phone.values()).seat

    order(box, "rename", name="Bob", new_name="Rob")
    assert seat() == "Rob"
    order(box, "press", button="UNDO")
    assert seat() == "Bob"
    order(box, "new game", players=[{"name": "Bobby", "was": "Bob", "box_throws": True}])
    assert seat() == "Bobby"


def test_a_finished_game_keeps_its_names(tmp_path):
    with bare_box(tmp_path, ["Ann"], SHORT) as box:
        order(box, "points", points=400)
        assert order(box, "rename", name="Ann", new_name="Cy").status_code == 409
        assert order(box, "continue", game_id=1).status_code == 409
        order(box, "new game", players=[{"name": "Cy", "was": "Ann"}])
        assert box.client.get("history").json()["games"][0]["winners"] == ["Ann"]


def test_the_chosen_keep_and_the_recent_turns_survive_a_restart(tmp_path):
    with bare_box(tmp_path) as box:
        order(box, "points", points=350)
        order(box, "dice", faces=[1, 2, 3, 3, 5, 6])
        order(box, "keep", faces=[5])
        before = state(box)
    with bare_box(tmp_path) as box:
        after = state(box)
    assert after["board"]["worth"] == 50
    assert (after["recent"], after["news"]) == (before["recent"], before["news"])


@pytest.mark.parametrize(
    ("corners", "reason"),
    [
        ([[0, 0], [200, 200], [200, 0], [0, 200]], "edges cross"),
        ([[0, 0], [100, 100], [200, 200]], "too thin"),
        ([[5, 5]] * 4, "well apart"),
    ],
)
def test_a_crossed_or_empty_outline_is_refused_with_the_reason(box, corners, reason):
    assert reason in order(box, "outline", corners=corners).json()["error"]
    assert not box.settings_store.current.outline


def test_a_storage_error_is_a_500_with_its_cause_and_a_missing_game_is_a_404(box, monkeypatch):
    order(box, "points", points=350)
    assert box.client.get("games/9").status_code == 404

    def failing_card(*arguments, **options):
        raise OSError(5, "Input/output error")

    with monkeypatch.context() as patch:
        patch.setattr("sqlite3.connect", failing_card)
        replies = [box.client.get(route) for route in ("history", "games/1", "games/1/csv")]
    for reply in replies:
        assert (reply.status_code, "Input/output error" in reply.json()["error"]) == (500, True)


def test_silent_connections_lock_nobody_out_and_are_closed(box, monkeypatch):
    address = ("127.0.0.1", urlsplit(box.address).port)
    with ExitStack() as held:
        for _ in range(connections.MOST_CONNECTIONS + 20):
            held.enter_context(socket.create_connection(address))
        until(lambda: box.client.get("state").status_code == 200)
    monkeypatch.setattr(connections, "REQUEST_WITHIN", 0.2)
    half_a_body = b"POST /api/order HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"
    for sent in (b"", b"GET / HT", half_a_body):
        with socket.create_connection(address, timeout=30) as connection:
            connection.sendall(sent)
            assert connection.recv(1) == b""
    with box.client.stream("GET", "events") as stream:
        assert any(line == "event: ping" for line in stream.iter_lines())


def test_scripts_are_served_as_scripts_whatever_the_system_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")  # As some Windows machines have it.
    with bare_box(tmp_path) as box:
        assert "javascript" in box.client.get(f"{box.address}main.js").headers["content-type"]


def test_a_dialog_whose_page_falls_silent_stops_holding_the_bots():
    now = [0]
    dialogs = OpenDialogs(lambda: now[0])
    dialogs.keep_open("a")
    dialogs.keep_open("b")
    dialogs.close("a")
    assert dialogs.any_open
    now[0] = SILENT_AFTER
    assert not dialogs.any_open


def test_a_recording_plays_the_pages_presses_and_fixes_again(box, tmp_path, farkle_pi):
    see(box, 1, 2, 3, 3, 4, 6)
    for die, face in ((3, 5), (2, 1)):
        order(box, "fix die", die=die, face=face)
    order(box, "press", button="UNDO")
    order(box, "press", button="BANK")
    order(box, "dice", faces=[1, 2, 3, 3, 4, 6])
    order(box, "press", button="BANK")
    tell(box, actions.SaveMinute())
    replayed = farkle_pi("replay", *tmp_path.glob("recordings/*.zip"), "--json").lines[-1]
    assert replayed["scores"] == box.table.game.scores == {"Ann": 1500, "Bob": 100}
