"""No text is cut off and no control is hidden, in any view, dialog or question, on any screen.

With LAYOUT_PICTURES set to a folder, a picture of each screen that has a fault is saved there.
"""

import os
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.web.browser import EXPLORER, bare_box
from tests.web.scenes import NAMES, SCENES

LAYOUT = Path(__file__).with_name("layout.js").read_text()
LANGUAGES = ["en"]
FILM = """async () => {
  navigator.mediaDevices.getUserMedia = () => new Promise(() => {});
  (await import("/camera/viewfinder.js")).startViewfinder(true);
}"""
CHECK = """async ([path, longer]) => {
  lengthenWords(longer);
  (await import("/shared/box.js")).redraw();
  const place = await explorer.follow(path);
  return place ? layoutFaults().map((fault) => `${place}: ${fault}`) : [];
}"""


@dataclass(frozen=True)
class Screen:
    width: int
    height: int
    text: int = 16  # The browser's size of text, in pixels.
    longer: bool = False  # Whether each word is made a third longer.


PHONES = [Screen(360, 640, longer=True), Screen(360, 640, 24), Screen(640, 360, 24)]
SCREENS = {
    "page": [*PHONES, Screen(640, 360, longer=True), Screen(1280, 720)],
    "camera": [Screen(360, 640, longer=True), Screen(360, 640, 20), Screen(640, 360)],
    "tv": [Screen(1920, 1080, longer=True)],
}


def faults_on(page, screen, paths, name):
    page.set_viewport_size({"width": screen.width, "height": screen.height})
    page.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": screen.text}})
    for path in paths:
        faults = page.evaluate(CHECK, [path, screen.longer])
        yield from (f"{name}, {screen}, {fault}" for fault in faults)
        if faults and (folder := os.environ.get("LAYOUT_PICTURES")):
            place = page.evaluate("explorer.place()")
            page.evaluate("document.adoptedStyleSheets = []")
            page.screenshot(path=Path(folder, f"{name} {screen} {place}.png".replace("/", " ")))


@pytest.mark.parametrize("language", LANGUAGES)
def test_everything_fits(tmp_path, visit, language):
    with bare_box(tmp_path, language=language) as box:
        pages = {
            kind: visit(box.address + ("tv" if kind == "tv" else ""), before=EXPLORER + LAYOUT)
            for kind in SCREENS
        }
        pages["camera"].evaluate(FILM)
        for page in pages.values():
            page.devtools = page.context.new_cdp_session(page)
        places, faults = {}, []
        for scene in SCENES:
            # The largest table has the longest lists, so the other views are checked with it.
            for players in (2, 5, 8):
                scene(box, NAMES[:players])
                for kind, page in pages.items():
                    page.evaluate("explorer.catchUp()")
                    paths = [[]]
                    if (kind, players) == ("page", 8):
                        page.evaluate("lengthenWords(false)")
                        found = page.evaluate("known => explorer.explore(known)", list(places))
                        places.update(found)
                        paths += found.values()
                    for screen in SCREENS[kind]:
                        name = f"{kind} {scene.__name__} {players}"
                        faults += faults_on(page, screen, paths, name)
    assert {"#setup", "#setup/game", "#setup/box", "#history"} <= set(places)
    assert sum(place.startswith("dialog") for place in places) >= 10, "the dialogs were not found"
    assert not faults, "\n".join(faults)
