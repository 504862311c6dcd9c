"""Playing on the page, in a real browser, with two devices on one game."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from farkle_pi import Rules
from farkle_pi.events import actions
from farkle_pi.events.button import Button
from farkle_pi.events.camera_events import Die, Glimpse, Still
from farkle_pi.table import advice_worker as advice
from farkle_pi.web import access
from tests.web.browser import (
    EXPLORER,
    SHORT,
    acted,
    bare_box,
    button,
    caught_up,
    order,
    see,
    state,
    tell,
    until,
)
from tools.served import served

SLY = "<img src=x>"


def kept(page):
    script = "dice => dice.map(die => die.ariaPressed === 'true' ? 'x' : '-').join('')"
    return page.locator("#dice button").evaluate_all(script)


def test_dialogs_are_private_questions_are_shared_and_a_bot_waits(box, visit, monkeypatch):
    monkeypatch.setattr(advice, "BEFORE_A_TURN", 0.01)
    phone, other = visit(box.address), visit(box.address)
    box.press(Button.UNDO, held=True)
    until(lambda: box.table.snapshot.busy)
    order(box, "make", name="Bob", bot="cautious", box_throws=True)
    box.press(Button.UNDO, held=True)
    see(box, 2, 2, 3, 3, 4, 6, unsure=[3])
    button(phone, "Fix").tap()
    until(lambda: phone.evaluate("0") or box.page.dialogs.any_open)
    expect(other.locator("#dice .die")).to_have_count(6)
    expect(other.get_by_role("dialog")).to_have_count(0)
    expect(button(phone, "Die 4: perhaps 3")).to_have_attribute("aria-pressed", "true")
    acted(phone, box, button(phone, "5").tap)
    assert [mark.face for mark in box.page.feed.latest.view.board.marks] == [2, 2, 3, 5, 4, 6]
    expect(other.locator("#worth")).to_have_text("50")

    box.events.put(Glimpse(box.hardware.clock()))
    for page in (phone, other):
        expect(page.locator(".question")).to_be_visible()
    until(lambda: phone.evaluate("0") or not box.page.dialogs.any_open)
    button(phone, "More").tap()
    until(lambda: phone.evaluate("0") or box.page.dialogs.any_open)
    acted(other, box, button(other, re.compile("farkle")).tap)
    moves = box.table.game.move_number
    phone.wait_for_timeout(700)
    assert (box.table.game.turn, box.table.game.move_number) == ("Bob", moves)
    button(phone, "Close").tap()
    until(lambda: phone.evaluate("0") or box.table.game.move_number > moves)


def test_tapping_dice_chooses_a_keep_and_the_focus_stays(box, visit):
    phone, other = visit(box.address), visit(box.address)
    order(box, "dice", faces=[1, 1, 3, 4, 4, 4])
    caught_up(phone, box)
    dice = phone.locator("#dice button")
    for place, shown, points in ((4, "xx----", 200), (0, "-x----", 100), (5, "-x-xxx", 500)):
        acted(phone, box, dice.nth(place).click)
        assert kept(phone) == shown
        expect(other.locator("#bank")).to_have_text(f"Bank {points}")
    dice.nth(2).click()
    expect(phone.locator("#notice")).to_contain_text("That 3 scores nothing")
    # Three taps before the box has answered any of them
    phone.evaluate(
        "for (const s of ['#dice :nth-child(2)', '#dice button', '#bank']) {"
        "document.querySelector(s.replace(' :', ' > :')).click() }"
    )
    expect(other.locator("#scores b")).to_have_text(["500", "0"])
    order(box, "dice", faces=[1, 2, 3, 3, 4, 6])
    caught_up(phone, box)
    expect(dice.nth(2)).to_be_focused()


def test_a_double_tap_counts_once_and_a_lost_reply_is_asked_for_again(box, visit):
    phone = visit(box.address)
    tell(box, actions.Points(100), actions.Points(200), actions.Points(300))
    acted(phone, box, phone.locator("#undo").dblclick)
    sent = []

    def lose_the_first_reply(route):
        sent.append(route.request.post_data_json)
        reply = route.fetch()
        route.abort() if len(sent) == 1 else route.fulfill(response=reply)

    phone.route("**/api/order", lose_the_first_reply)
    for label in ("More", "Change a score", "Take", "5", "0", "Make it 50"):
        button(phone, label).tap()
    until(lambda: phone.evaluate("0") or len(sent) == 2)
    expect(phone.get_by_role("dialog")).to_have_count(0)
    assert sent[0] == sent[1]
    assert box.table.game.scores == {"Ann": 50, "Bob": 200}


def test_a_silent_box_is_noticed_and_the_page_catches_up_by_itself(tmp_path, visit, monkeypatch):
    with bare_box(tmp_path) as box:
        order(box, "dice", faces=[1, 2, 3, 3, 5, 6])
        monkeypatch.setattr("farkle_pi.web.play.PING_EVERY", 600)  # The stream stays open, mute.
        phone = visit("about:blank")
        phone.clock.install()
        phone.goto(box.address)
        expect(button(phone, "Bank 150")).to_be_enabled()
        phone.route("**/api/me", lambda route: None)
        phone.clock.run_for(4999)
        assert "No connection" in phone.locator("#lost").inner_text()
        for label in ("Bank 150", re.compile("^Undo"), "Fix", "Enter", "Keep the 1"):
            expect(button(phone, label)).to_be_disabled()
        monkeypatch.undo()
        monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path))
    with bare_box(tmp_path, port=urlsplit(box.address).port) as box:
        order(box, "press", button="BANK")
        phone.unroute_all(behavior="ignoreErrors")
        expect(phone.locator("#turn-title")).to_have_text("Bob's turn")
        expect(phone.locator("#lost")).to_be_hidden()


def test_a_remote_seat_is_renamed_and_plays_on(box, visit):
    order(box, "make", name="Bob", box_throws=True)
    far = visit(box.address)
    button(far, "More").tap()
    far.get_by_label("This device plays for").select_option("Bob")
    button(far, "Close").tap()
    expect(far.locator("#undo")).to_be_hidden()
    order(box, "rename", name="Bob", new_name=SLY)
    expect(far.locator("#note")).to_contain_text(f"You are {SLY}")
    expect(far.locator("#main")).to_be_disabled()
    order(box, "points", points=100)
    acted(far, box, button(far, "Throw 6 dice").tap)
    assert box.table.game.undo().turn == SLY


def test_a_newcomer_plays_the_demo_to_a_win_with_the_two_large_buttons(tmp_path, visit):
    with served(tmp_path, ["Ann"], SHORT.changed(target=50)) as (box, address):
        page = visit(address)
        while box.table.game.turn:
            caught_up(page, box)
            move = box.table.game.move_number
            page.locator("#bank" if box.table.game.dice else "#main").tap()
            until(lambda move=move: page.evaluate("0") or box.table.game.move_number > move)
        expect(page.locator("#turn-title")).to_have_text("Ann wins!")
        points = f"{box.table.game.scores['Ann']:,}"
        expect(page.locator(".standings")).to_contain_text(f"Best turn: {points} by Ann")
        acted(page, box, button(page, "Play again").tap)
        assert box.table.game.scores == {"Ann": 0}


def test_a_game_by_keyboard_alone(tmp_path, visit):
    with bare_box(tmp_path, ["Ann", "Bob", "Cy"], SHORT) as box:
        page = visit(box.address)
        keys, said = page.keyboard, page.locator("#said")

        def enter(dice):
            keys.type(f"e{dice}")
            acted(page, box, lambda: keys.press("Enter"))
            expect(page.get_by_role("dialog")).to_have_count(0)

        expect(said).to_contain_text("Ann's turn")
        enter("152336")
        expect(said).to_contain_text("1 2 3 3 5 6, keep 1 5, throw 4, bank 150")
        acted(page, box, lambda: keys.press("n"))
        acted(page, box, lambda: keys.press("k"))
        enter("444236")
        for key, words in {
            "t": "Bob's turn",
            "S": "Ann 100, Bob 0, Cy 0.",
            "c": "400 points this turn.",
            "b": "Bob has banked 0.",
            "w": "Playing: Ann, Bob, Cy. Rules: boxed. Played with 6 dice. At 400,",
        }.items():
            keys.press(key)
            expect(said).to_contain_text(words)
        keys.press("d")
        expect(page.locator("#notice")).to_have_text(state(box)["said"]["throw"])
        keys.press("Control+h")
        expect(page.get_by_role("dialog", name="Keyboard keys")).to_contain_text("Leave the game")
        keys.press("Escape")
        acted(page, box, lambda: keys.press("k"))
        keys.press("q")
        expect(page.get_by_role("dialog")).to_contain_text("Should Cy leave")
        keys.press("Tab")
        keys.press("Tab")
        acted(page, box, lambda: keys.press("Enter"))
        enter("223346")
        expect(said).to_contain_text("Bob wins")
        assert box.table.game.scores == {"Ann": 100, "Bob": 400}


def test_a_phone_pairs_by_pin_or_by_the_codes_address(box, visit, monkeypatch):
    monkeypatch.setattr(access, "same_machine", lambda request: False)
    page = visit(box.address)
    expect(page.get_by_role("heading", name="Pair this phone")).to_be_visible()
    assert "Ann" not in page.content()
    page.get_by_label("PIN").fill(box.page.phones.invite(False))
    button(page, "Pair").click()
    expect(button(page, "Bank")).to_be_visible()
    watching = visit(f"{box.address}#{box.page.phones.invite(True)}")
    expect(watching.locator("#turn-title")).to_have_text("Ann's turn")
    expect(button(watching, "Bank")).to_be_hidden()


def test_a_throw_with_dice_missing_says_what_to_do_and_that_works(box, visit):
    phone = visit(box.address)
    tell(box, actions.Photo(tuple(Die(face, 50 * face, 50, 40) for face in range(1, 5)), True))
    expect(phone.locator("#note")).to_contain_text("Tap Fix to add a die")
    for label in ("Fix", "A die is missing", "5", "6", "Use 6 dice"):
        button(phone, label).tap()
    expect(phone.locator("#headline")).to_have_text("Straight: 1,500")


def test_a_remote_seat_enters_its_own_turn_in_a_game_of_cards(tmp_path, visit):
    with bare_box(tmp_path, rules=Rules.load("flip")) as box:
        order(box, "make", name="Ann", box_throws=True)
        far = visit(box.address)
        button(far, "More").tap()
        far.get_by_label("This device plays for").select_option("Ann")
        button(far, "Close").tap()
        expect(far.locator("#undo")).to_be_hidden()
        button(far, "Enter points").tap()
        far.keyboard.type("1000\n")
        expect(far.locator("#scores b")).to_have_text(["1,000", "0"])


def test_an_assumption_is_shown_and_one_tap_takes_the_other_reading(box, visit):
    phone = visit(box.address)
    keep = [(1, 30, 40), (5, 80, 45)]
    thrown = [*keep, (2, 120, 60), (3, 60, 110), (3, 150, 130), (6, 100, 160)]
    tipped = [(1, 30, 40), (1, 98, 50), (5, 30, 170), (3, 170, 170), (4, 130, 120), (6, 175, 20)]
    for tray in ([], thrown, keep, tipped):
        box.events.put(Still(box.hardware.clock(), tuple(Die(*die) for die in tray)))
    expect(phone.locator("#note")).to_contain_text("A kept 5 was tipped over")
    expect(phone.locator("#worth")).to_have_text("200")
    other_reading = button(phone, re.compile("^No. Kept 1"))
    acted(phone, box, other_reading.tap)
    expect(phone.locator("#worth")).to_have_text("250")


def test_a_tap_counts_only_for_what_was_under_it_when_it_began(box, visit):
    order(box, "dice", faces=[1, 2, 3, 3, 4, 6])
    phone = visit(box.address, before=EXPLORER)
    phone.evaluate("explorer.catchUp()")
    phone.mouse.move(*phone.evaluate("explorer.aimAt('#bank')"))
    phone.mouse.down()
    order(box, "dice", faces=[5, 2, 3, 3, 4])
    phone.evaluate("explorer.catchUp().then(() => explorer.pass(5000))")
    phone.mouse.up()
    assert phone.evaluate("explorer.result().done") == []
    # No time passes here: a tap on a die does not hold Bank up, though its number changes.
    order(box, "dice", faces=[1, 5, 3, 4])
    phone.evaluate("explorer.catchUp()")
    bank, die = (phone.evaluate(f"explorer.aimAt('{each}')") for each in ("#bank", "#dice button"))
    for point in (die, bank):
        phone.touchscreen.tap(*point)
        phone.evaluate("explorer.settle()")
    assert box.table.game.scores["Ann"] == 200


@pytest.mark.parametrize("arrives", [True, False])
def test_a_dialog_learns_what_became_of_an_order_whose_replies_were_lost(box, visit, arrives):
    phone = visit(box.address, before="skipped = 0; Date.now = () => +new Date() + skipped")
    phone.route("**/api/order", lambda route: (arrives and route.fetch(), route.abort()))
    phone.route("**/api/orders/*", lambda route: route.abort())
    for label in ("More", "Change a score", "5", "0"):
        button(phone, label).tap()
    with phone.expect_event("requestfailed"):
        phone.keyboard.press("Enter")
    phone.evaluate("skipped = 16000")
    dialog = phone.get_by_role("dialog")
    expect(dialog).to_contain_text("Finding out whether that was done")
    phone.keyboard.type("0\n")
    phone.unroute_all(behavior="wait")
    if arrives:
        expect(dialog).to_have_count(0)
    else:
        expect(dialog).to_contain_text("Nothing changed")
    assert box.table.game.scores["Ann"] == (50 if arrives else 0)


def test_hidden_tabs_leave_their_connections_to_the_one_in_view(box, visit):
    page = visit(box.address)
    hide = """Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"))"""
    for _ in range(6):
        expect(page.locator("#turn-title")).to_be_visible()
        page.evaluate(hide)
        page = page.context.new_page()
        page.goto(box.address)
    tell(box, actions.Points(100))
    acted(page, box, page.locator("#undo").tap)
