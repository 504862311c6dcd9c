"""The layout, the television, animation, sound and accessibility, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from farkle_pi.events import actions
from farkle_pi.events.camera_events import Glimpse
from farkle_pi.web.server import STATIC
from tests.helpers import ROOT
from tests.web.browser import SHORT, bare_box, button, caught_up, order, see, tell, until

AXE = ROOT / "node_modules/axe-core/axe.min.js"
CROWD = ["Great-Grandmother Wilhelmina von Habsbur", *(f"Player {n}" for n in range(2, 9))]
MEASURE = """() => {
  const places = ["#dice", "#main", "#bank"].map((selector) => {
    const { left, top, right, bottom } = document.querySelector(selector).getBoundingClientRect();
    return [left, top, right, bottom];
  });
  const sizes = [...document.querySelectorAll("button, a")].filter((each) => each.offsetWidth)
    .map((each) => Math.min(each.offsetWidth, each.offsetHeight));
  const [name, score] = ["#scores bdi", "#scores b"]
    .map((selector) => parseFloat(getComputedStyle(document.querySelector(selector)).fontSize));
  return { places, smallest: Math.min(...sizes), name, score };
}"""
AS_CHROMIUM_68 = """
  for (const name of ["at", "flat", "flatMap", "findLast"]) delete Array.prototype[name];
  for (const name of ["at", "replaceAll", "matchAll"]) delete String.prototype[name];
  delete Element.prototype.replaceChildren; delete Element.prototype.toggleAttribute;
  delete Crypto.prototype.randomUUID; delete AbortSignal.timeout; delete Promise.allSettled;
"""
RECORD_SOUND = """
  window.heard = [];
  speechSynthesis.speak = (utterance) => heard.push(utterance.text);
  OscillatorNode.prototype.start = function () { heard.push(this.frequency.value) };
  OscillatorNode.prototype.stop = () => {};
"""


def test_with_five_players_on_a_small_phone_the_scores_are_large_and_nothing_moves(tmp_path, visit):
    with bare_box(tmp_path, ["Ann", "Bob", "Oma", "Zoë", "Jo"]) as box:
        pages = {size: visit(box.address, size) for size in ((360, 640), (640, 360))}
        first = {}
        for action in (
            actions.Dice((1, 1, 1, 5, 5, 5)),
            actions.Dice((1, 2, 3, 3, 4, 5)),
            actions.Bank(),
            actions.Dice((2, 2, 3, 3, 4, 6)),
        ):
            tell(box, action)
            for size, page in pages.items():
                caught_up(page, box)
                found = page.evaluate(MEASURE)
                assert found == first.setdefault(size, found)
                assert found["smallest"] >= 44
                assert found["name"] >= 16
                assert found["score"] >= 24


def test_the_television_only_watches_and_needs_nothing_newer_than_chromium_68(tmp_path, visit):
    with bare_box(tmp_path, CROWD, SHORT.changed(last_round="none")) as box:
        page = visit(f"{box.address}tv", (1920, 1080), AS_CHROMIUM_68)
        order(box, "dice", faces=[1, 1, 1, 1, 4, 6])
        order(box, "tap", button="UNDO", held=True)
        expect(page.locator("#dice .die")).to_have_count(6)
        expect(page.locator("#headline")).to_contain_text("Four 1s")
        expect(page.locator(".score-sheet thead th")).to_have_count(1 + len(CROWD))
        game = box.table.game
        page.keyboard.type("kur")
        page.locator("#dice").click()
        assert page.locator("button").count() == button(page, "Sound").count() == 1
        assert page.evaluate("document.documentElement.scrollHeight") == 1080
        sizes = "all => all.map(each => parseFloat(getComputedStyle(each).fontSize))"
        assert min(page.locator("#scores bdi, #scores b, #worth").evaluate_all(sizes)) >= 48
        assert box.table.game is game
        order(box, "press", button="BANK")
        expect(page.get_by_role("list", name="Standings").get_by_role("listitem")).to_have_count(8)


def test_the_televisions_styles_need_nothing_newer_than_chromium_68():
    too_new = (
        r"[ ;{](gap|inset|aspect-ratio|translate|scale):|\b(clamp|min|max)\(|:(is|has|where)\("
    )
    sheets = re.findall(r"css/\w+\.css", (STATIC / "tv.html").read_text())
    assert sheets
    for sheet in sheets:
        on_screen = (STATIC / sheet).read_text().partition("@media print")[0]
        assert not re.search(too_new, re.sub(r"/\*.*?\*/", "", on_screen, flags=re.S)), sheet


def test_each_device_has_its_own_sound_and_animations_respect_reduced_motion(box, visit):
    lively = visit(box.address, before=RECORD_SOUND, reduced_motion="no-preference")
    calm = visit(box.address, before=RECORD_SOUND)
    button(lively, "Sound").tap()
    lively.get_by_label("Sounds").check()
    lively.get_by_label("Speech").check()
    button(lively, "Close").tap()
    for page in (lively, calm):
        caught_up(page, box)
        page.evaluate(
            "moved = []; onanimationstart = (event) => moved.push(event.animationName); 0"
        )
    for animation, *moves in (
        ("flare", actions.Dice((1, 1, 1, 5, 5, 5))),
        ("rise", actions.Bank()),
        ("stamp", actions.Dice((2, 2, 3, 3, 4, 6))),
        ("fall", actions.Points(20_000), actions.Points(0)),
    ):
        tell(box, *moves)
        until(lambda name=animation: name in lively.evaluate("moved"))
    heard = lively.evaluate("heard")
    assert 392 in heard  # The last note of the farkle's tune.
    assert any("Ann wins" in str(each) for each in heard)
    caught_up(calm, box)
    assert calm.evaluate("[heard, moved]") == [[], []]


@pytest.mark.skipif(not AXE.exists(), reason="npm install")
def test_axe_finds_nothing_serious(tmp_path, visit):
    def check():
        found = page.evaluate("axe.run({resultTypes: ['violations']})")
        assert found["passes"]
        serious = (v for v in found["violations"] if v["impact"] in ("serious", "critical"))
        assert not [(v["id"], [node["html"] for node in v["nodes"]]) for v in serious]

    with bare_box(tmp_path, ["Ann"], SHORT) as box:
        page = visit(box.address, (1280, 800), AXE.read_text(), color_scheme="dark")
        see(box, 1, 2, 3, 3, 4, 6)
        expect(page.locator(".side .mark")).to_have_count(6)
        check()
        page.emulate_media(color_scheme="light")
        check()
        page.locator(".side .mark").first.click()
        check()
        box.events.put(Glimpse(box.hardware.clock()))
        button(page, "Enter the points").click()
        check()
        page.keyboard.type("500\n")
        expect(button(page, "Play again")).to_be_visible()
        page.get_by_role("link", name="Set up").click()
        page.get_by_text("All the house rules").click()
        check()
        page.get_by_role("link", name="History").click()
        expect(page.locator(".records")).to_be_visible()
        check()
