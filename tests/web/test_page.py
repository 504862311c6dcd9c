"""The page in a real browser."""

import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from farkle_pi import Rules
from farkle_pi.web import access
from tests.helpers import ROOT
from tools.served import served

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
AXE = ROOT.joinpath("node_modules/axe-core/axe.min.js")
SHORT = Rules.load("boxed").changed(target=400, opening=0)
SLY = "<img src=x>"
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="sudo apt install chromium")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser):
    contexts, complaints = [], []

    def visit(address):
        contexts.append(browser.new_context(viewport={"width": 390, "height": 800}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or complaints.append(sent.url))
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not complaints


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def caught_up(page, box):
    while (
        page.evaluate("import('./box.js').then(({box}) => box.state?.step)")
        != box.table.snapshot.step
    ):
        page.wait_for_timeout(20)


def acted(page, box, act):
    caught_up(page, box)
    step = box.table.snapshot.step
    act()
    for _ in range(1500):
        if box.table.snapshot.step != step:
            return caught_up(page, box)
        page.wait_for_timeout(20)
    raise AssertionError(page.locator("#refusal").inner_text())


def test_a_game_from_two_browsers_with_a_fix_an_undo_a_remote_seat_and_a_restart(tmp_path, visit):
    with served(tmp_path, ["Ann"], SHORT) as (box, address):
        table, far = visit(f"{address}#setup"), visit(address)
        table.get_by_label("New player").fill(SLY)
        table.locator("#add-part").select_option("Remote: the box throws")
        button(table, "Add").click()
        far.get_by_label("This device plays for").select_option(SLY)
        expect(button(far, "Undo")).to_be_hidden()
        table.get_by_role("link", name="Play").click()
        button(table, "Throw").click()
        expect(table.locator("#tray .marks button")).to_have_count(6)
        thrown = box.table.game.last.move.dice
        button(table, f"Fix the {thrown[-1]}").last.click()
        acted(table, box, table.locator("#fix").get_by_role("button", name="1").click)
        assert (box.table.game.dice, box.table.game.move_number) == (
            tuple(sorted((1, *thrown[:-1]))),
            2,
        )
        caught_up(far, box)
        button(far, "Bank").click()
        expect(far.get_by_role("alert")).to_have_text("It is Ann's turn")
        acted(table, box, button(table, "Bank").click)
        expect(far.locator("#turn-title")).to_have_text(f"{SLY}'s turn")
        acted(table, box, button(table, "Undo").click)
        worth = table.locator("#worth").inner_text()
    expect(far.get_by_role("status")).to_have_text("Looking for the box…")
    with served(tmp_path, port=urlsplit(address).port, seed=2) as (box, _):
        expect(far.locator("#lost")).to_be_hidden()
        caught_up(far, box)
        assert far.locator("#worth").inner_text() == worth
        while (game := box.table.game).turn:
            page = table if game.turn == "Ann" else far
            page.wait_for_timeout(1000 * bool(game.dice))  # a BANK so soon after another is ignored
            acted(
                page,
                box,
                button(page, "Bank" if game.dice else "Throw" if page is table else "Roll").click,
            )
        for page in (table, far):
            expect(page.locator("#turn-title")).to_have_text(f"{game.winner} wins")
            expect(page.locator("#scores b")).to_have_text(
                [f"{score:,}" for score in game.scores.values()]
            )
        far.get_by_role("link", name="History").click()
        far.locator("#games summary").click()
        expect(far.get_by_role("img", name=re.compile("Chance of winning"))).to_be_visible()
        with far.expect_download() as download:
            far.get_by_role("link", name="Transcript").click()
        assert f"{game.winner} wins" in Path(download.value.path()).read_text()


def test_a_game_by_keyboard_alone(tmp_path, visit):
    with served(tmp_path, ["Ann", "Bob", "Cy"], SHORT) as (box, address):
        page = visit(address)
        keys, said = page.keyboard, page.locator("#said")

        def tab_to(name):
            while page.evaluate("document.activeElement.id") != name:
                keys.press("Tab")

        def enter(dice):
            tab_to("typed-dice")
            keys.type(dice)
            acted(page, box, lambda: keys.press("Enter"))
            keys.press("Tab")

        expect(said).to_contain_text("Ann's turn")
        enter("1 5 2 3 3 6")
        expect(said).to_contain_text("Keep 1 and 5 for 150, throw any four")
        acted(page, box, lambda: keys.press("n"))
        acted(page, box, lambda: keys.press("k"))
        enter("444 236")
        for key, words in {
            "t": "Bob's turn.",
            "S": "Ann 100, Bob 0, Cy 0.",
            "c": "400 points this turn.",
            "b": "Bob has banked 0.",
            "w": "Playing: Ann, Bob, Cy. Rules: boxed. Played with 6 dice. At 400,",
        }.items():
            keys.press(key)
            expect(said).to_contain_text(words)
        keys.press("?")
        expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Leave the game")
        keys.press("Escape")
        page.wait_for_timeout(1000)
        acted(page, box, lambda: keys.press("k"))
        keys.press("q")
        expect(page.get_by_role("dialog")).to_contain_text("Should Cy leave")
        keys.press("Tab")
        acted(page, box, lambda: keys.press("Enter"))
        enter("2 2 3 3 4 6")
        expect(said).to_contain_text("Bob wins with 400")
        assert box.table.game.scores == {"Ann": 100, "Bob": 400}


def test_setting_up(tmp_path, visit):
    with served(tmp_path, ["Ann", "Bob"]) as (box, address):
        page = visit(f"{address}#setup")
        acted(page, box, button(page, "Move Bob earlier").click)
        acted(page, box, lambda: page.get_by_label("How Ann plays").select_option("Bot, cautious"))
        page.get_by_label("Rule set").select_option("zilch")
        acted(page, box, button(page, "Use it").click)
        page.get_by_text("House rules").click()
        page.get_by_label("The score that brings the end").fill("5,000")
        page.get_by_label("Four or more 2s").check()
        acted(page, box, button(page, "Apply").click)
        acted(page, box, lambda: page.get_by_label("Effects").fill("1"))
        button(page, "Corner 1").press("ArrowRight")
        acted(page, box, button(page, "Set the outline").click)
        game, settings = box.table.game, box.settings_store.current
        assert [(seat.name, seat.bot) for seat in game.position.seats] == [
            ("Bob", None),
            ("Ann", "cautious"),
        ]
        assert game.rules == Rules.load("zilch").changed(target=5000, toxic_twos=True)
        assert (settings.volume, settings.outline[0], settings.outline[2]) == (
            1,
            (51, 45),
            (418, 403),
        )


def test_a_phone_pairs_by_pin_or_by_the_codes_address(tmp_path, visit, monkeypatch):
    monkeypatch.setattr(access, "same_machine", lambda request: False)
    with served(tmp_path, ["Ann", "Bob"]) as (box, address):
        page = visit(address)
        expect(page.get_by_role("heading", name="Pair this phone")).to_be_visible()
        assert "Ann" not in page.content()
        page.get_by_label("PIN").fill(box._phones.invite(False))
        button(page, "Pair").click()
        expect(button(page, "Bank")).to_be_visible()
        watching = visit(f"{address}#{box._phones.invite(True)}")
        expect(watching.locator("#turn-title")).to_have_text("Ann's turn")
        expect(button(watching, "Bank")).to_be_hidden()


@pytest.mark.skipif(not AXE.exists(), reason="npm install")
def test_axe_finds_nothing_serious(tmp_path, visit, monkeypatch):
    def findings(page):
        page.evaluate(AXE.read_text())
        found = page.evaluate("axe.run()")
        assert found["passes"]
        serious = (v for v in found["violations"] if v["impact"] in ("serious", "critical"))
        return [(v["id"], [node["html"] for node in v["nodes"]]) for v in serious]

    with served(tmp_path, ["Ann"], SHORT) as (box, address):
        page = visit(address)
        button(page, "Throw").click()
        expect(page.locator("#tray .marks button")).to_have_count(6)
        assert not findings(page)
        page.locator("#tray .marks button").first.click()
        assert not findings(page)
        page.keyboard.press("Escape")
        acted(page, box, button(page, "Fix or enter").click)
        assert not findings(page)
        for label in ("Enter the points", "+500", "Done: 500"):
            acted(page, box, button(page, label).click)
        page.get_by_role("link", name="Set up").click()
        page.get_by_text("House rules").click()
        expect(button(page, "Corner 1")).to_be_visible()
        assert not findings(page)
        page.get_by_role("link", name="History").click()
        page.locator("#games summary").click()
        expect(page.get_by_text("costliest choices")).to_be_visible()
        assert not findings(page)
        monkeypatch.setattr(access, "same_machine", lambda request: False)
        page.reload()
        expect(page.get_by_label("PIN")).to_be_visible()
        assert not findings(page)
