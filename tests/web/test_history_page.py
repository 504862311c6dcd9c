from pathlib import Path

from playwright.sync_api import expect

from farkle_pi import Game
from tests.web.browser import ANY_BANK, SHORT, bare_box, button, order, see, state
from tools.saved_games import store_copies


def test_paging_searching_merging_and_reviewing(tmp_path, visit):
    solo = Game.start(["Anne"], SHORT).throw("1 2 3 3 4 6").bank().enter(300)
    store_copies(tmp_path, solo, 1)
    store_copies(tmp_path, Game.start(["Ann", "Bob"], SHORT).enter(400).enter(0), 24)
    with bare_box(tmp_path) as box:
        page = visit(f"{box.address}#history")
        games = page.locator("#games a")
        expect(games).to_have_count(20)
        button(page, "Show older games").tap()
        expect(games).to_have_count(25)
        games.last.tap()
        expect(page.locator(".turning-points")).to_contain_text("Banking 100 here cost you about")
        with page.expect_download() as download:
            page.get_by_role("link", name="Transcript").tap()
        assert "Anne wins" in Path(download.value.path()).read_text()
        page.go_back()
        expect(games.last).to_be_in_viewport()

        page.get_by_role("searchbox").fill("anne")
        expect(games).to_have_count(1)
        button(page, "Merge two names").tap()
        page.get_by_label("The wrong name").select_option("Anne")
        page.get_by_label("The right name").select_option("Ann")
        button(page, "Merge them").tap()
        expect(page.locator(".records li").first).to_contain_text("Ann also AnneGames25Wins25")
        expect(games).to_have_count(20)


def test_a_turn_shows_its_throws_and_is_put_right(box, visit):
    see(box, 4, 4, 4, 2, 3, 6)
    order(box, "tap", button="BANK")
    order(box, "points", points=150)
    page = visit(f"{box.address}#history/{state(box)['game']}")
    page.locator("[data-turn='1']").tap()
    expect(page.locator(".throws")).to_have_text("Three 4s: 400")
    page.locator(".throws img").evaluate("picture => picture.decode()")
    button(page, "Put this turn right").tap()
    field = page.get_by_label("What was the turn worth?")
    field.fill("4.5")
    field.press("Enter")
    expect(page.get_by_role("dialog").last).to_contain_text("Type the points as a number")
    field.fill("1,400")
    field.press("Enter")
    expect(page.locator(".score-sheet s")).to_contain_text("400")
    expect(page.locator(".score-sheet tfoot td")).to_have_text(["1,400", "150"])

    page.emulate_media(media="print")
    expect(page.locator(".score-sheet caption")).to_be_visible()
    expect(page.get_by_role("link", name="Transcript")).to_be_hidden()


def test_going_on_with_a_game_asks_first_and_the_list_follows_play(tmp_path, visit):
    store_copies(tmp_path, Game.start(["Cy", "Di"], SHORT).enter(100), 1)
    with bare_box(tmp_path, rules=ANY_BANK) as box:
        order(box, "points", points=150)
        page = visit(f"{box.address}#history")
        other = visit(f"{box.address}#history")
        button(page, "Unfinished (2)").tap()
        page.locator("#games a", has_text="Not finished").tap()
        button(page, "Go on with this game").tap()
        button(page, "Go on with game 1").tap()
        expect(other.locator("#games a").first).to_contain_text("Being played Game 1")
        order(box, "points", points=400)
        order(box, "points", points=0)
        expect(other.locator("#games a").first).to_contain_text("Di won")
