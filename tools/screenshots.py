"""Screenshots of the page.

`python -m tools.screenshots` makes the manual's pictures. `python -m tools.screenshots FOLDER`
makes one of every view, at every size, light and dark, with two players and with eight. Each file
there is a sheet of all the views at one size.
"""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from farkle_pi.app import Box
from farkle_pi.events import actions
from farkle_pi.events.action import Action
from farkle_pi.events.camera_events import Glimpse
from farkle_pi.events.events import Command
from tools.saved_games import store_copies, whole_game
from tools.served import served

Scheme = Literal["light", "dark"]

SIZES = {
    "phone": (360, 640),
    "phone-on-its-side": (640, 360),
    "tablet": (768, 1024),
    "laptop": (1280, 720),
}
TELEVISION = (1920, 1080)
FAMILY = ["Ann", "Bob", "Oma"]
CROWD = ["Great-Grandmother Wilhelmina von Habsbur", "Bob", "Дима", "Maximiliane", "Zoë"]
CROWD += ["Uncle Bartholomew", "Jo", "Christopher-James"]
TURNS = (550, 0, 1500, 650, 800, 0, 2050, 600, 500, 0, 1100)
ROUNDS = 6
SHEET_WIDTH = 2000  # pixels
SETTLES_IN = 350  # milliseconds


def _tell(box: Box, *commands: Action) -> None:
    for action in commands:
        box.events.put(Command(box.hardware.clock(), action))


@contextmanager
def _game_in_play(browser: Browser, players: list[str]) -> Iterator[tuple[Box, Page, Page]]:
    """The demo in mid-game, with a throw on the table. It gives the page and the television."""
    with TemporaryDirectory() as scratch:
        for seed in range(2):
            store_copies(Path(scratch), whole_game(players[: 2 + 6 * seed], seed), 1)
        with (
            served(Path(scratch), players, seed=5) as (box, address),
            browser.new_context(reduced_motion="reduce") as context,
        ):
            _tell(box, actions.Prefer("hints", True))
            _tell(box, *map(actions.Points, islice(cycle(TURNS), ROUNDS * len(players))))
            page, television = context.new_page(), context.new_page()
            television.set_viewport_size({"width": TELEVISION[0], "height": TELEVISION[1]})
            television.goto(f"{address}tv")
            page.goto(address)
            page.click("#main")
            page.locator("#note", has_text="chance to win").wait_for()
            yield box, page, television


def _views(box: Box, page: Page) -> Iterator[bool]:
    """Put each view on the page in turn. It gives whether the television has changed too."""

    def tap(*labels: str) -> None:
        for label in labels:
            page.get_by_role("button", name=label).first.click()

    yield True
    dialogs = (["Fix", "Die 2"], ["Enter"], ["Enter", "The turn's points"], ["Score sheet"])
    for labels in (*dialogs, ["More"], ["More", "Away"]):
        tap(*labels)
        yield False
        tap("Close")
    tap("More", "Change a score")
    yield False
    for view in ("setup", "setup/game", "setup/box", "history"):
        page.evaluate("view => location.hash = view", view)
        page.locator(".card").first.wait_for()
        yield False
    page.locator("#games a").last.click()
    page.locator(".score-sheet table").wait_for()
    yield False
    page.evaluate("location.hash = 'play'")
    box.events.put(Glimpse(box.hardware.clock()))
    page.locator(".question").wait_for()
    yield True
    tap("farkle")
    _tell(box, actions.Dice((2, 2, 3, 3, 4, 6)))
    yield True
    _tell(box, actions.Points(9500), *(actions.Points(0) for _ in range(7)))
    page.locator(".standings").wait_for()
    yield True


def _shot(page: Page, size: tuple[int, int], scheme: Scheme) -> Image.Image:
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.emulate_media(color_scheme=scheme)
    return Image.open(BytesIO(page.screenshot())).convert("RGB")


def _sheet(shots: list[Image.Image]) -> Image.Image:
    width, height = shots[0].width + 10, shots[0].height + 10
    columns = 5 if height > width else 3 if width < TELEVISION[0] else 2
    rows = -(-len(shots) // columns)
    sheet = Image.new("RGB", (columns * width, rows * height), "grey")
    for number, shot in enumerate(shots):
        sheet.paste(shot, (number % columns * width, number // columns * height))
    sheet.thumbnail((SHEET_WIDTH, SHEET_WIDTH))
    return sheet


def every_view(browser: Browser, folder: Path, players: list[str], scheme: Scheme) -> None:
    """Save a sheet of every view for each size."""
    shots: dict[str, list[Image.Image]] = {name: [] for name in (*SIZES, "television")}
    with _game_in_play(browser, players) as (box, page, television):
        for on_television in _views(box, page):
            page.wait_for_timeout(SETTLES_IN)
            for name, size in SIZES.items():
                shots[name].append(_shot(page, size, scheme))
            if on_television:
                shots["television"].append(_shot(television, TELEVISION, scheme))
    for name, views in shots.items():
        _sheet(views).save(folder / f"{name}-{len(players)}-players-{scheme}.png")


def for_the_manual(browser: Browser, folder: Path) -> None:
    """Save the pictures that the README and docs/page.md show."""
    with _game_in_play(browser, FAMILY) as (_, page, television):
        page.wait_for_timeout(3000)  # until the notices have gone
        shots = {"phone": _shot(page, SIZES["phone"], "dark")}
        page.get_by_role("button", name="Fix", exact=True).click()
        page.get_by_role("button", name="Die 2").click()
        page.wait_for_timeout(SETTLES_IN)
        shots["fix"] = _shot(page, SIZES["phone"], "light")
        shots["television"] = _shot(television, TELEVISION, "dark").resize((1280, 720))
    for name, shot in shots.items():
        shot.quantize(256, dither=Image.Dither.NONE).save(folder / f"{name}.png", optimize=True)


def main(folder: str | None = None) -> None:
    """Make the manual's pictures or, in `folder`, the sheets of every view."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        if not folder:
            for_the_manual(browser, Path(__file__).parents[1] / "docs/pictures")
            return
        Path(folder).mkdir(parents=True, exist_ok=True)
        for players in (FAMILY[:2], CROWD):
            every_view(browser, Path(folder), players, "dark")
            every_view(browser, Path(folder), players, "light")


if __name__ == "__main__":
    main(*sys.argv[1:])
