"""An evening on the page, in a real browser: people come and go, and somebody wins the most."""

import re

from playwright.sync_api import expect

from farkle_pi.events import actions
from tests.web.browser import SHORT, acted, bare_box, button, order, state, tell


def test_away_and_back_a_late_player_and_the_last_round(box, visit):
    tell(box, actions.Points(900), actions.Points(300))
    phone = visit(box.address)
    button(phone, "More").tap()
    button(phone, "Away, back or new player").tap()
    acted(phone, box, button(phone, "Ann is away").tap)
    assert box.table.game.turn == "Bob"
    button(phone, "Add a player").tap()
    phone.get_by_label("Name").fill("Cy")
    phone.get_by_label("Starts with").select_option("Level with the last: 300")
    acted(phone, box, button(phone, "Add").tap)
    expect(phone.locator("#scores li")).to_have_text(["Ann away900", "Bob300", "Cy300"])

    for name in ("Bob", "Cy"):
        order(box, "away", name=name)
    button(phone, "Who is back?").tap()
    acted(phone, box, button(phone, "Ann is back").tap)
    button(phone, "Close").tap()
    expect(phone.locator("#turn-title")).to_have_text("Ann's turn")
    button(phone, "More").tap()
    button(phone, "Last round now").tap()
    acted(phone, box, button(phone, "Yes, last round").tap)
    expect(phone.locator(".who")).to_contain_text("Last round!")


def test_the_tally_and_a_match_show_on_the_page_and_the_television(tmp_path, visit):
    with bare_box(tmp_path, rules=SHORT.changed(last_round="none")) as box:
        phone, television = visit(box.address), visit(f"{box.address}tv", (1280, 720))
        tell(box, actions.Points(400))
        expect(phone.locator("#tally")).to_have_text("Wins tonightAnn 1")
        acted(phone, box, button(phone, "Best of 3").tap)
        for _ in range(2):
            if state(box)["tally"]["champion"]:
                break
            acted(phone, box, button(phone, "Play again").tap)
            if box.table.game.turn == "Bob":
                tell(box, actions.Points(0))
            tell(box, actions.Points(400))
        for page in (phone, television):
            expect(page.locator("#tally")).to_contain_text("Ann wins the best of 3!")


def test_the_turn_shows_its_kept_dice_its_combination_and_the_farkle_that_ends_the_game(
    tmp_path, visit
):
    with bare_box(tmp_path, rules=SHORT) as box:
        phone = visit(box.address)
        tell(box, actions.Points(400), actions.Dice((1, 5, 2, 3, 3, 6)), actions.Dice((4, 4, 4, 2)))
        expect(phone.locator("#headline")).to_have_text("Three 4s: 400")
        assert phone.locator("#kept .die").evaluate_all("all => all.map(d => d.ariaLabel)") == [
            "1",
            "5",
        ]
        expect(button(phone, re.compile("^Undo"))).to_have_text("Undo Bob's throw")
        tell(box, actions.Dice((3,)))
        expect(phone.locator("#turn-title")).to_have_text("Ann wins!")
        expect(phone.locator("#last-farkle .die")).to_have_attribute("aria-label", "3")
