"""A walk that double-taps every control of every view and dialog. Two taps must do what one does.

The second tap comes once the page shows all that the first has done, which is the worst case.
"""

import random

import pytest

from tests.web.browser import EXPLORER, bare_box
from tests.web.scenes import SCENES, hint_and_warning

LANGUAGES = ["en"]
GAPS = (120, 300, 480)  # milliseconds
PLAYERS = ["Ann", "Bob"]
DEEPEST = 3  # taps from a view
AIM = """async ([path, place, selector]) =>
  (explorer.place() === place || await explorer.follow(path) === place) && explorer.aimAt(selector)
"""
LOOK = """async ([gap, path, selector]) => {
  await explorer.settle();
  explorer.pass(gap);
  return [explorer.result(), explorer.pathAfter(path, selector), explorer.controls()];
}"""
RESULT = "explorer.settle().then(explorer.result)"


class Walk:
    def __init__(self, page, box):
        self.page, self.box = page, box
        self.random = random.Random(26)
        self.tapped, self.places, self.faults = set(), {"#play"}, []
        self.todo, self.orders = [], 0

    def through(self, scene):
        """Tap each control that this scene leads to, unless an earlier scene had it."""
        self.set_up(scene)
        self.page.evaluate("explorer.follow(['#play'])")
        self.todo = [("#play", ["#play"], self.page.evaluate("explorer.controls()"))]
        for place, path, controls in self.todo:
            for control in controls:
                kind = (control["kind"], control["followsTheGame"] and scene)
                step = self.box.page.feed.step
                if kind not in self.tapped:
                    self.tapped.add(kind)
                    self.double_tap(place, path, control)
                if self.box.page.feed.step != step:
                    self.orders += 1
                    self.page.evaluate("(view) => explorer.follow([view])", path[0])
                    self.set_up(scene)

    def set_up(self, scene):
        scene(self.box, PLAYERS)
        self.page.evaluate("explorer.catchUp()")

    def double_tap(self, place, path, control):
        point = self.page.evaluate(AIM, [path, place, control["selector"]])
        if not point:
            return
        self.page.touchscreen.tap(*point)
        gap = self.random.choice(GAPS)
        once, new_path, controls = self.page.evaluate(LOOK, [gap, path, control["selector"]])
        self.page.touchscreen.tap(*point)
        twice = self.page.evaluate(RESULT)
        if twice != once:
            changed = {key: twice[key] for key in once if twice[key] != once[key]}
            self.faults.append(f"{place}, {control['label']!r} after {gap} ms: {changed}")
        if once["place"] not in self.places and len(new_path) <= DEEPEST:
            self.places.add(once["place"])
            self.todo.append((once["place"], new_path, controls))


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
