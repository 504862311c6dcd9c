"""Set up, in a real browser."""

from playwright.sync_api import expect

from farkle_pi import Rules
from tests.web.browser import ANY_BANK, acted, bare_box, button, order
from tools.served import served


def test_a_new_game_is_a_draft_until_start(box, visit):
    order(box, "dice", faces=[1, 2, 3, 3, 4, 6])
    game = box.table.game
    page, other = visit(f"{box.address}#setup"), visit(box.address)
    page.get_by_label("Name of player 1").fill("Annie")
    button(page, "Move Bob up").tap()
    button(page, "Add a player").tap()
    button(page, "Start").tap()
    expect(page.locator("#error")).to_have_text("Player 3 needs a name.")
    page.keyboard.type("Cy")
    page.get_by_label("How Cy plays").select_option("Remote: no dice")
    page.get_by_label("Rule set").select_option("Zilch")
    page.get_by_label("Throw to see who starts").uncheck()
    page.get_by_label("The score to reach").first.select_option("Something else…")
    page.keyboard.press("Control+a")
    page.keyboard.type("lots\n")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("cannot be 'lots'")
    page.get_by_role("dialog").get_by_role("textbox").fill("7,500")
    button(page, "OK").tap()
    page.get_by_text("All the house rules").tap()
    page.get_by_label("Four or more 2s").check()
    button(page, "Add a combination").tap()
    page.keyboard.type("1 1 1 1 = 1,500\n")
    expect(button(page, "Remove 1 1 1 1")).to_be_visible()
    button(page, "Save these rules").tap()
    page.keyboard.type("Ours\n")
    expect(page.get_by_label("Rule set").locator("option:checked")).to_have_text("Ours")
    changes = {"target": 7500, "toxic_twos": True, "combinations": {"1 1 1 1": 1500}}
    ours = Rules.load("zilch").changed(name="Ours", **changes)
    assert box.settings_store.rule_sets()["Ours"] == ours

    for view in ("History", "Set up"):
        page.get_by_role("link", name=view).tap()
        page.keyboard.type("kurnq")
    assert box.table.game is game
    expect(other.locator("#turn-title")).to_have_text("Ann's turn")
    acted(page, box, button(page, "Start").tap)
    expect(other.locator("#scores bdi")).to_have_text(["Bob", "Annie", "Cy"])
    expect(page.locator("#turn-title")).to_have_text("Bob's turn")
    assert (box.table.game.rules, box.table.game.position.roll_off) == (ours, ())


def test_changing_the_game_in_play_and_the_outline(tmp_path, visit):
    with served(tmp_path, ["Ann", "Bob"], ANY_BANK) as (box, address):
        page = visit(f"{address}#setup/game")
        expect(page.get_by_text("This changes the game that is being played")).to_be_visible()
        acted(page, box, button(page, "Move Bob up").tap)
        page.get_by_label("Rule set").select_option("Zilch")
        acted(page, box, button(page, "Use these rules in this game").tap)
        assert (list(box.table.game.scores), box.table.game.rules.name) == (["Bob", "Ann"], "zilch")

        page.get_by_role("link", name="The box").tap()
        acted(page, box, lambda: page.get_by_label("The box's beeps").select_option("Quiet"))
        picture = page.get_by_alt_text("What the camera sees now")
        button(page, "Corner 4").scroll_into_view_if_needed()
        expect(picture).not_to_have_attribute("src", picture.get_attribute("src"))

        def at(x, y):
            area = picture.bounding_box()
            return {"x": area["x"] + x * area["width"], "y": area["y"] + y * area["height"]}

        touch = page.context.new_cdp_session(page)

        def drag_by_touch(start, end):
            for kind, points in (("Start", [start]), ("Move", [end]), ("End", [])):
                event = {"type": f"touch{kind}", "touchPoints": points}
                touch.send("Input.dispatchTouchEvent", event)

        drag_by_touch(at(0.1, 0.1), at(0.99, 0.5))
        button(page, "Save the outline").click()
        expect(page.locator("#setup").get_by_role("alert")).to_contain_text("edges cross")
        button(page, "Corner 1").hover()
        page.mouse.down()
        page.mouse.move(**at(0.25, 0.25))
        page.mouse.up()
        button(page, "Corner 3").press("Shift+ArrowRight")
        acted(page, box, button(page, "Save the outline").click)
        settings = box.settings_store.current
        assert (settings.volume, settings.outline[0], settings.outline[2]) == (
            1,
            (116, 112),
            (441, 403),
        )


def test_the_draft_outlasts_a_reload_and_a_phone_follows_its_players_name(box, visit):
    order(box, "make", name="Bob", box_throws=True)
    far = visit(box.address)
    far.request.post(f"{box.address}api/seat", data={"name": "Bob"})
    page = visit(f"{box.address}#setup")
    page.get_by_label("Name of player 1").fill("Bob")
    page.get_by_label("Name of player 2").fill("Ann")
    page.get_by_label("How Bob plays").select_option("Remote: no dice")
    page.get_by_label("Head start for Ann").select_option("Head start: 1,000")
    page.get_by_label("Throw to see who starts").uncheck()
    page.get_by_role("heading", name="Who is playing?").click()
    page.keyboard.type("bbr")
    page.reload()
    acted(page, box, button(page, "Start").tap)
    assert box.table.game.scores == {"Bob": 0, "Ann": 1000, "Robo": 0}
    assert far.request.get(f"{box.address}api/me").json()["seat"] == "Bob"


def test_a_backup_is_downloaded_and_restored_on_another_box(tmp_path, visit):
    with bare_box(tmp_path / "old") as box:
        order(box, "points", points=500)
        page = visit(f"{box.address}#setup/box")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download a backup").tap()
        backup = download.value.path()
    with bare_box(tmp_path / "new", ["Cy"]) as box:
        page = visit(f"{box.address}#setup/box")
        with page.expect_file_chooser() as chooser:
            button(page, "Restore a backup").tap()
        chooser.value.set_files(backup)
        expect(page.get_by_role("dialog")).to_contain_text("Games added: 1")


def test_a_new_control_beneath_the_pinned_start_does_not_take_its_tap(box, visit):
    page = visit(f"{box.address}#setup")
    button(page, "Add a player").tap()
    start = button(page, "Start")
    start.tap(trial=True)
    start.evaluate("""(start) => {
      const beneath = document.createElement("button");
      beneath.dataset.waits = "";
      const { left, top, width, height } = start.getBoundingClientRect();
      beneath.style.cssText = `position: fixed; z-index: -1; left: ${left}px; top: ${top}px;
        width: ${width}px; height: ${height}px`;
      document.body.append(beneath);
    }""")
    start.tap()
    expect(page.locator("#error")).to_have_text("Player 3 needs a name.", timeout=20_000)
