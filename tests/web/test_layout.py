"""No text is cut off and no control is hidden, in any view, dialog or question, on any screen."""

from dataclasses import dataclass
from itertools import product
from pathlib import Path

import pytest

from farkle_pi.support.language import ENGLISH, codes
from tests.web.browser import EXPLORER, bare_box
from tests.web.scenes import NAMES, SCENES

LAYOUT = Path(__file__).with_name("layout.js").read_text()
FILM = """async () => {
  navigator.mediaDevices.getUserMedia = () => new Promise(() => {});
  (await import("/camera/viewfinder.js")).startViewfinder(true);
}"""
CHECK = """async (paths) => {
  await explorer.catchUp();
  const faults = [];
  for (const path of paths) {
    const place = await explorer.follow(path);
    if (place) faults.push(...layoutFaults().map((fault) => `${place}: ${fault}`));
  }
  return faults;
}"""
EXPLORE = "explorer.catchUp().then(explorer.explore)"


@dataclass(frozen=True)
class Screen:
    kind: str
    width: int
    height: int
    text: int = 16  # The browser's size of text, in pixels.
    longer: bool = False  # Whether each word is made a third longer.


SCREENS = [
    Screen("phone", 360, 640, longer=True),
    Screen("phone", 360, 640, text=24),
    Screen("phone", 640, 360, text=24),
    Screen("laptop", 1280, 720, longer=True),
    Screen("camera", 360, 640, longer=True),
    Screen("camera", 640, 360),
    Screen("tv", 1920, 1080, longer=True),
]
# English, made longer, tries the layout itself. Another language need only try its own words.
FEW_SCREENS = [Screen("phone", 360, 640), Screen("camera", 360, 640)]


def open_on(screen, box, visit):
    address = box.address + ("tv" if screen.kind == "tv" else "")
    longer = "lengthenWords();" if screen.longer else ""
    page = visit(address, (screen.width, screen.height), EXPLORER + LAYOUT + longer)
    sizes = {"fontSizes": {"standard": screen.text}}
    page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)
    assert page.evaluate(
        "(size) => matchMedia(`(width: ${size}em)`).matches", screen.width / screen.text
    )
    if screen.kind == "camera":
        page.evaluate(FILM)
    return page


@pytest.mark.parametrize("language", codes())
def test_everything_fits(tmp_path, visit, language):
    screens, tables = (SCREENS, (2, 5, 8)) if language == ENGLISH else (FEW_SCREENS, (8,))
    with bare_box(tmp_path, language=language) as box:
        pages = {screen: open_on(screen, box, visit) for screen in screens}
        places, faults = {}, []
        for scene, players in product(SCENES, tables):
            scene(box, NAMES[:players])
            # The largest table has the longest lists, so the other views are checked with it.
            found = pages[screens[0]].evaluate(EXPLORE) if players == 8 else {}
            places.update(found)
            for screen, page in pages.items():
                paths = [*(found.values() if screen.kind == "phone" else ()), ["#play"]]
                where = f"{scene.__name__}, {players} players, {screen}"
                faults += (f"{where}, {fault}" for fault in page.evaluate(CHECK, paths))
    assert {"#setup", "#setup/game", "#setup/box", "#history"} <= set(places)
    assert sum(place.startswith("dialog") for place in places) >= 10, "the dialogs were not found"
    assert not faults, "\n".join(faults)
