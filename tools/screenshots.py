"""The page on a phone and on a television: `python -m tools.screenshots [FOLDER]`."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from farkle_pi import intents
from farkle_pi.events import Command, Intent
from tools.served import served

SIZES = {"phone": (390, 760), "television": (1280, 720)}
SO_FAR: list[Intent] = [
    intents.Join("Robo", "best play", box_throws=True),
    intents.Recast("Oma", box_throws=True),
    intents.Prefer("hints", True),
    *(
        intents.Adjust(name, points)
        for name, points in (("Ann", 6350), ("Bob", 4800), ("Oma", 7150), ("Robo", 5500))
    ),
]


def main(folder: Path) -> None:
    with (
        TemporaryDirectory() as scratch,
        served(Path(scratch), ["Ann", "Bob", "Oma"], seed=5) as (box, address),
        sync_playwright() as playwright,
    ):
        for intent in SO_FAR:
            box.events.put(Command(box.hardware.clock(), intent))
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(address)
        page.click("#throw")
        page.get_by_role("img", name="advised").wait_for()
        page.wait_for_timeout(2500)
        page.evaluate("document.querySelector('#simulated').hidden = true")  # as on a real box
        for name, (width, height) in SIZES.items():
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("scrollTo(0, 0)")
            page.screenshot(path=(path := folder / f"{name}.png"))
            Image.open(path).convert("RGB").quantize(128).save(path, optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else Path(__file__).parents[1] / "docs/pictures"))
