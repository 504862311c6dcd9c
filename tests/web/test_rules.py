"""The wizard that finds a family's rules, and the printed card, in a real browser."""

import re

from playwright.sync_api import expect

from farkle_pi import Rules
from farkle_pi.events.actions import NewRules
from farkle_pi.game.rule_editing import rule_editing
from tests.web.browser import button, order, tell, until

# What a family answers, by the question's words or by the dice that it pictures.
ANSWERS = {
    "What do you play with?": "Six dice",
    "How much to get on the board?": "350",
    "What do you play to?": "Something else",
    "Somebody reaches the target. What then?": "Finish the round",
    "1 1 1": "1,000",
    "3 3 3 3": "1,300",
}


def answer(page, number, label=None):
    """Where this family has no answer of its own, it gives the first."""
    expect(page.get_by_text(f"Question {number} of ")).to_be_visible()
    dice = page.locator(".asked .die").evaluate_all("dice => dice.map(die => die.ariaLabel)")
    asked = page.locator(".finder h3").inner_text()
    label = label or ANSWERS.get(asked) or ANSWERS.get(" ".join(dice))
    (button(page, label) if label else page.locator(".finder .menu button").first).tap()


def pages_printed(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def test_a_family_finds_its_rules_corrects_them_and_has_them_next_game(box, visit, tmp_path):
    order(box, "points", points=0)
    page = visit(f"{box.address}#setup")
    page.get_by_role("combobox", name=re.compile("^Target")).select_option("3,000")
    page.get_by_text("This game", exact=True).tap()
    expect(page.get_by_text("Rules of this game")).to_be_visible()
    button(page, "Find our rules").tap()
    answer(page, 1, "Farkle Flip cards")
    answer(page, 2, "Back")
    for number in range(1, 14):
        answer(page, number)
    finder = page.get_by_role("dialog", name="Find our rules")
    expect(finder).to_contain_text("The triple and 1,000These: 1,400")
    finder.get_by_role("combobox").select_option("Something else…")
    page.get_by_role("dialog", name="Target").get_by_role("textbox").fill("7,500")
    page.keyboard.press("Enter")
    expect(finder).to_contain_text("At 7,500, the round is finished")
    finder.get_by_role("button", name="Three pairs").tap()
    page.get_by_role("dialog", name="Change this rule").get_by_role("combobox").select_option("750")
    button(page, "Done").tap()
    expect(finder.get_by_role("button", name="Three pairs")).to_contain_text("750")
    finder.get_by_label("Your family's name").fill("zilch")
    page.keyboard.press("Enter")
    expect(finder.get_by_role("alert")).to_contain_text("choose another name")
    finder.get_by_label("Your family's name").fill("The O'Haras")
    page.keyboard.press("Enter")

    expect(page.get_by_text("Your rules apply from the next game").first).to_be_attached()
    assert box.table.game.rules.name == "standard"
    page.get_by_text("New game", exact=True).tap()
    button(page, "Start").tap()
    until(lambda: page.evaluate("0") or not box.table.game.move_number)
    rules = box.table.game.rules
    assert (rules.opening, rules.target, rules.three_pairs) == (350, 7500, 750)
    assert Rules.load(tmp_path / "rules/The O'Haras.toml") == rules


def test_a_saved_set_is_corrected_replaced_after_asking_renamed_and_deleted(box, visit, tmp_path):
    order(box, "save rules", name="Oma", next_game=True)
    page = visit(f"{box.address}#setup")
    page.get_by_role("combobox", name=re.compile("^Target")).select_option("5,000")
    button(page, "Save these rules").tap()
    page.get_by_role("dialog").get_by_role("textbox").fill("oma")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name="Replace the saved rules “Oma”?")).to_be_visible()
    button(page, "No").tap()
    button(page, "Close").tap()
    assert Rules.load(tmp_path / "rules/Oma.toml").target == 10_000
    button(page, "Save the changes to “Oma”").tap()
    button(page, "Rename these rules").tap()
    page.get_by_role("dialog").get_by_role("textbox").fill("Opa")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert Rules.load(tmp_path / "rules/Opa.toml").target == 5000
    button(page, "Delete them").tap()
    button(page, "Yes, delete them").tap()
    until(lambda: page.evaluate("0") or not list(tmp_path.glob("rules/*")))


def test_the_card_is_one_sheet_even_with_every_rule(box, visit):
    switches = {key.name: True for key in rule_editing() if key.kind == "switch"}
    table = {f"{face} {face} {mark} {mark}": 400 for face in range(1, 7) for mark in "a1"}
    amounts = dict.fromkeys(("low_run", "high_run", "full_house", "third_farkle", "opening"), 500)
    every_rule = {**switches, **amounts, "throw_hot_dice": False, "combinations": table}
    page = visit(box.address)
    for keys in ({}, amounts, every_rule):
        tell(box, NewRules(tuple({"name": f"With {len(keys)}", **keys}.items())))
        page.reload()
        button(page, "More").tap()
        button(page, "The rules").tap()
        expect(page.locator("#printed h1")).to_have_text(f"Farkle: With {len(keys)}")
        assert [pages_printed(page, paper) for paper in ("A4", "Letter")] == [1, 1]
    page.emulate_media(media="print")
    expect(page.locator("#view")).to_be_hidden()
    expect(page.locator("#printed .four-buttons b")).to_have_text(["ROLL", "BANK", "NEXT", "UNDO"])
    three_ones = page.locator("#printed li", has_text="Three 1s")
    expect(three_ones.get_by_role("img", name="1")).to_have_count(3)


def test_the_routes_refuse_with_the_reason(box):
    assert "no choice 99" in box.client.post("rules/find", json={"answers": [99]}).json()["error"]
    draft = {**box.client.get("state").json()["board"]["rules"], "dice": 5, "six_ones_win": True}
    reply = box.client.post("setup/rules", json={"values": list(draft.items())})
    assert (reply.status_code, "Six 1s win needs 6 dice" in reply.json()["error"]) == (400, True)
