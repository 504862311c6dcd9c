"""A walk that double-taps every control of every view and dialog. Two taps must do what one does.

The second tap comes once the page shows all that the first has done, which is the worst case.
"""

import random
import re

import pytest

from tests.web.browser import EXPLORER, bare_box
from tests.web.scenes import SCENES, hint_and_warning

LANGUAGES = ["en"]
GAPS = (120, 300, 480)  # milliseconds
PLAYERS = ["Ann", "Bob"]
DEEPEST = 4  # taps from the Play view
GO = """async ([path, place, selector]) =>
  (explorer.place() === place || await explorer.follow(path) === place) && explorer.aimAt(selector)
"""
LOOK = """async (gap) => {
  await explorer.settle();
  explorer.pass(gap);
  return [explorer.result(), explorer.controls()];
}"""


class Walk:
    def __init__(self, page, box):
        self.page, self.box = page, box
        self.random = random.Random(26)
        self.tapped, self.places, self.faults = set(), set(), []
        self.orders = 0

    def through(self, scene):
        """Tap each control that this scene leads to, and that no earlier scene had."""
        self.set_up(scene)
        self.page.evaluate("explorer.follow([])")
        todo = [([], *self.page.evaluate(LOOK, 0))]
        for path, here, controls in todo:
            for control in controls:
                if not self.is_new(scene, here["place"], control):
                    continue
                step = self.box.page.feed.step
                there, further = self.double_tap(path, control, here["place"])
                if self.box.page.feed.step != step:
                    self.orders += 1
                    self.page.evaluate("explorer.follow([])")
                    self.set_up(scene)
                is_further = there and there["place"] not in {"#play", *self.places}
                if is_further and len(path) + 1 < DEEPEST:
                    self.places.add(there["place"])
                    todo.append(([*path, control["selector"]], there, further))

    def set_up(self, scene):
        scene(self.box, PLAYERS)
        self.page.evaluate("explorer.catchUp()")

    def is_new(self, scene, place, control):
        """Whether no control like this one has been tapped. All switches are alike."""
        where = scene if control["followsTheGame"] else control["part"] or place
        label = re.sub(rf"\d+|{'|'.join(PLAYERS)}", "", control["label"])
        kind = (where, control["isSwitch"] or label)
        is_new = kind not in self.tapped and not control["repeats"]
        self.tapped.add(kind)
        return is_new

    def double_tap(self, path, control, place):
        point = self.page.evaluate(GO, [path, place, control["selector"]])
        if not point:
            return None, []
        self.page.touchscreen.tap(*point)
        once, further = self.page.evaluate(LOOK, self.random.choice(GAPS))
        self.page.touchscreen.tap(*point)
        twice, _ = self.page.evaluate(LOOK, 0)
        if twice != once:
            changed = {key: twice[key] for key in once if twice[key] != once[key]}
            self.faults.append(f"{place}, {control['label']!r}: {changed}")
        return once, further


@pytest.mark.parametrize("language", LANGUAGES)
def test_two_quick_taps_do_what_one_does(tmp_path, visit, language):
    with bare_box(tmp_path, language=language) as box:
        walk = Walk(visit(box.address, before=EXPLORER), box)
        for scene in SCENES:
            if scene is not hint_and_warning:  # Hints come when they come, and add no control.
                walk.through(scene)
    assert not walk.faults, "\n".join(walk.faults)
    # A page that ignored every tap would pass so far.
    assert {"#setup", "#setup/game", "#setup/box", "#history"} <= walk.places
    assert sum(place.startswith("dialog") for place in walk.places) >= 10
    assert walk.orders >= 3 * len(SCENES)
