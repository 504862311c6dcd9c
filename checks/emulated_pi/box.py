"""What a player can do with the emulated box: press, throw, and look at its panel."""

import json
from base64 import b64decode
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import cv2
import numpy as np
from PIL import Image

from checks.emulated_pi.guest import CheckError, Guest
from farkle_pi.box.panels.canvas import LARGE, WIDTH, Canvas
from farkle_pi.sim.bus import picture_of

Found = TypeVar("Found")

GAME = Path(__file__).parents[2] / "fixtures/images/game"
FRAME = (1536, 864)
PINS = {"ROLL": 5, "BANK": 6, "NEXT": 13, "UNDO": 26}
LINE = "/sys/devices/platform/header/gpiochip0/sim_gpio{}/pull"
SCORES = range(0, 5000, 50)
SCORE_WIDTH = 60  # pixels
TRIES = 90


@cache
def _drawn(score: int) -> np.ndarray:
    canvas = Canvas()
    canvas.number(score, WIDTH - 2, LARGE, WIDTH)
    return np.array(canvas.image)[LARGE - 17 : LARGE + 1, -SCORE_WIDTH:]


def scores_in(picture: Image.Image) -> list[int]:
    """The numbers down the panel's right edge, whether light on dark or dark on light."""
    pixels, height = np.array(picture)[:, -SCORE_WIDTH:], len(_drawn(0))
    found = []
    for top in range(len(pixels) - height + 1):
        row = pixels[top : top + height]
        row = ~row if row.mean() > 0.5 else row
        wrong, score = min((int((row ^ _drawn(score)).sum()), score) for score in SCORES)
        if wrong < _drawn(score).sum() / 10:  # The guest has another release of FreeType.
            found.append(score)
    return found


class Box:
    """Every wait is on the guest's clock."""

    def __init__(self, guest: Guest) -> None:
        self.guest = guest

    def until(self, what: str, found: Callable[[], Found], every: float = 0.5) -> Found:
        """Wait until `found` gives something."""
        for _ in range(TRIES):
            if result := found():
                return result
            self.guest.run(f"sleep {every}")
        raise CheckError(f"Waited in vain for {what}")

    def press(self, button: str, seconds: float = 0.15) -> None:
        """Join its line to ground for so long."""
        line = LINE.format(PINS[button])
        self.guest.run(f"echo pull-down >{line}; sleep {seconds}; echo pull-up >{line}; sleep 0.4")

    def bounce(self, button: str) -> None:
        """For a second or two, have its line low but never for long enough to count."""
        line = LINE.format(PINS[button])
        self.guest.run(
            f"for _ in {{1..99}}; do echo pull-down >{line}; sleep 0.01; echo pull-up >{line}; done"
        )

    def show_the_camera(self, number: int | None) -> None:
        """Lay one of the fixture's throws in the tray, or with None empty it."""
        if number:
            picture = cv2.imread(str(GAME / f"{number:02}.jpg"))
        else:
            throws = [cv2.imread(str(path)) for path in GAME.glob("*.jpg")]
            picture = np.median(throws, axis=0).astype(np.uint8)
        scale = FRAME[1] / picture.shape[0]
        margin = (FRAME[0] - scale * picture.shape[1]) / 2
        place = np.array([[scale, 0, margin], [0, scale, 0]])
        frame = cv2.warpAffine(picture, place, FRAME, borderMode=cv2.BORDER_REPLICATE)
        draft = self.guest.folder / "tray.part"
        draft.write_bytes(frame.tobytes())
        draft.replace(self.guest.shared / "tray.bgr")

    def panel(self) -> Image.Image:
        """The last picture that went down the I2C bus."""
        return picture_of(b64decode(self.guest.run("base64 /sys/kernel/debug/panel")))

    def code_on_the_panel(self) -> str:
        """The text of the QR code that it shows, or ""."""
        pixels = np.array(self.panel().convert("L").resize((768, 384), Image.Resampling.NEAREST))
        code = np.pad(pixels[:, : len(pixels)], 48, constant_values=255)
        return str(cv2.QRCodeDetector().detectAndDecode(code)[0])

    def log(self) -> str:
        """What the service has printed since the last start of the system."""
        return self.guest.run("journalctl --boot --unit farkle-pi --output cat")

    def state(self) -> dict[str, Any]:
        """What its page is sent."""
        return dict(json.loads(self.guest.run("curl -sS localhost:8080/api/state")))

    def choose(self, *labels: str) -> None:
        """Walk the open menus by the buttons. The page's state says where each entry is."""
        for label in labels:
            menu = self.until(label, lambda label=label: self._menu_with(label))
            count = len(menu["items"])
            down = (menu["items"].index(label) - menu["index"]) % count
            for button in min(["NEXT"] * down, ["BANK"] * (count - down), key=len):
                self.press(button)
            self.press("ROLL")

    def _menu_with(self, label: str) -> dict[str, Any] | None:
        screen = self.state()["screen"]
        return screen if label in screen.get("items", ()) else None

    def from_the_menu(self, *labels: str) -> None:
        """Hold UNDO, and choose these."""
        self.press("UNDO", seconds=1.2)
        self.choose(*labels)
