"""Whatever changes the game happens once, and UNDO takes back the last thing that was done."""

import httpx2 as httpx
import pytest

from farkle_pi.events import actions
from tests.web.browser import ANY_BANK, PICTURE, bare_box, order, see, state, tell, until
from tools.served import served


@pytest.fixture
def demo(tmp_path):
    with (
        served(tmp_path, ["Ann", "Bob"], ANY_BANK) as (box, address),
        httpx.Client(base_url=f"{address}api", trust_env=False, timeout=60) as box.client,
    ):
        yield box


def test_while_the_demo_throws_a_second_throw_and_undo_are_refused(demo, monkeypatch):
    state(demo)
    monkeypatch.setattr(demo.hardware.tray._requests, "put", lambda acts: None)  # a slow hand
    assert demo.client.post("tray", json={}).is_success
    assert state(demo)["turn"]["throwing"]
    assert demo.client.post("tray", json={}).status_code == 409
    assert "land" in order(demo, "press", button="UNDO").json()["error"]


def test_a_photo_with_an_id_is_one_throw_even_after_a_restart(tmp_path):
    for _ in range(2):
        with bare_box(tmp_path) as box:
            for _ in range(2):
                assert box.client.post("photo?id=one", content=PICTURE).is_success
            assert box.table.game.move_number == 1


def test_an_order_that_was_given_up_for_lost_is_refused_if_it_comes_after_all(box):
    assert box.client.get("orders/late").json() == {"outcome": "unknown"}
    assert order(box, "adjust", name="Ann", points=50, id="late").status_code == 409
    assert box.table.game.scores["Ann"] == 0


def test_nothing_is_played_during_a_pause(box):
    order(box, "pause")
    replies = [
        order(box, "dice", faces=[1, 2, 3, 3, 4, 6]),
        order(box, "points", points=300),
        box.client.post("photo", content=PICTURE),
    ]
    assert {reply.json()["error"] for reply in replies} == {"The game is paused"}
    assert box.table.game.move_number == 0


def test_undo_says_what_it_takes_back_and_goes_in_order(box):
    see(box, 1, 2, 3, 3, 4, 6)
    order(box, "fix die", die=1, face=5)
    order(box, "adjust", name="Bob", points=100)
    order(box, "fix die", die=2, face=1)
    taken_back = []
    while label := state(box)["turn"]["undo"]:
        order(box, "press", button="UNDO")
        taken_back.append((label, state(box)["board"]["worth"], box.table.game.scores["Bob"]))
    assert taken_back == [
        ("Undo the fix", 150, 100),
        ("Undo the score change", 150, 0),
        ("Undo the fix", 100, 0),
        ("Undo Ann's throw", 0, 0),
    ]


@pytest.fixture
def bot(box):
    """Bob is a bot that moves only when it is told to."""
    box._advice.think = lambda *args, **keys: None
    order(box, "make", name="Bob", bot="cautious", box_throws=True)
    return box


def test_the_box_throws_the_same_dice_after_undo_and_nobody_ends_its_turn(bot):
    order(bot, "points", points=300)
    throws = set()
    for _ in range(4):
        tell(bot, actions.BoxThrow())
        throws.add(bot.table.game.last.move)
        order(bot, "press", button="UNDO")
    assert len(throws) == 1
    assert order(bot, "give up").json()["error"] == "Bob is playing"


def test_a_misread_farkle_is_fixed_after_the_bot_has_thrown(bot):
    see(bot, 2, 2, 3, 3, 4, 6)
    tell(bot, actions.Dice((1, 2, 3, 3, 4, 6)), actions.Bank())
    assert state(bot)["turn"]["can_fix"]
    assert order(bot, "fix die", die=0, face=1).is_success
    assert (bot.table.game.turn, bot.table.game.scores["Bob"]) == ("Ann", 0)
    assert state(bot)["board"]["worth"] == 100
    order(bot, "press", button="UNDO")
    assert bot.table.game.scores["Bob"] == 100


def test_a_bot_says_why_it_waits(bot):
    order(bot, "points", points=300)
    bot.client.post("dialog", json={"id": "fix"})
    until(lambda: "change" in state(bot)["turn"]["waiting_for"])


def test_a_phone_keeps_its_player_and_never_gets_one_who_takes_the_name(box):
    order(box, "make", name="Bob", box_throws=True)
    box.client.post("seat", json={"seat": 1})
    with httpx.Client(base_url=box.client.base_url, trust_env=False) as table:

        def new_game(*players):
            remote = [{"name": name, "was": was, "box_throws": True} for name, was in players]
            assert table.post("order", json={"do": "new game", "players": remote}).is_success
            return box.client.get("me").json()["seat_id"]

        assert new_game(("Ann", 1), ("Bob", 0)) == 0
        assert new_game(("Cy", None), ("Ann", 1)) is None


def test_the_evening_is_tallied_and_a_match_is_won(tmp_path):
    with bare_box(tmp_path, rules=ANY_BANK.changed(target=500, last_round="none")) as box:
        order(box, "points", points=500)  # a single game
        order(box, "prefer", key="best_of", value=3)
        for turns, champion in (([500], None), ([0, 500], None), ([500], "Ann")):
            order(box, "new game", roll_off=False)
            for points in turns:
                order(box, "points", points=points)
            assert state(box)["tally"]["champion"] == champion
        assert state(box)["tally"]["wins"] == [["Ann", 3], ["Bob", 1]]
        order(box, "press", button="UNDO")
        assert dict(state(box)["tally"]["wins"]) == {"Ann": 2, "Bob": 1}


def test_an_entry_that_answers_no_question_is_refused_and_not_queued(box):
    order(box, "dice", faces=[1, 2, 3, 4, 6, 6])
    order(box, "dice", faces=[1, 5, 3, 4, 6, 6])
    assert "Answer first" in order(box, "points", points=500).json()["error"]


def test_the_boxs_dice_are_the_same_after_a_restart(tmp_path):
    throws = set()
    for _ in range(2):
        with bare_box(tmp_path) as box:
            order(box, "make", name="Ann", box_throws=True)
            order(box, "throw")
            throws.add(box.table.game.last.move)
            order(box, "press", button="UNDO")
    assert len(throws) == 1


def test_a_throw_is_fixed_behind_a_later_change_even_after_a_restart(tmp_path):
    with bare_box(tmp_path) as box:
        order(box, "dice", faces=[2, 2, 3, 3, 4, 6])
        order(box, "add", name="Cy")
        order(box, "adjust", name="Cy", points=100)
    with bare_box(tmp_path, None, None) as box:
        assert order(box, "fix", faces=[1, 2, 3, 3, 4, 6]).is_success
        assert (box.table.game.turn, box.table.game.scores["Cy"]) == ("Ann", 100)
