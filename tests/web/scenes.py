"""The states of a game that make the page look different. Each starts a game of its own."""

from farkle_pi import Rules
from farkle_pi.events import actions
from farkle_pi.events.camera_events import Die, Glimpse, Still
from tests.web.browser import order, see, tell, until

NAMES = ["Great-Grandmother Wilhelmina von Habsbur", "Maximiliane", "Bob", "Uncle Bartholomew"]
NAMES += ["Дима", "Christopher-James", "Zoë", "Jo"]


def start(box, names, rules="boxed", roll_off=False):
    """A game in its second round."""
    values = actions.NewRules.to(Rules.load(rules)).values
    players = tuple(map(actions.NewPlayer, names))
    if box.table.snapshot.paused:
        tell(box, actions.Resume())
    if box.settings_store.current.confirm:
        tell(box, actions.Confirm(False))
    if box.settings_store.current.hints:
        tell(box, actions.Prefer("hints", False))
    tell(box, actions.NewGame(players, values, roll_off))
    box.events.put(Still(box.hardware.clock(), ()))
    if not roll_off:
        tell(box, *(actions.Points(8550 - 1000 * n) for n in range(len(names))))


def throw(box, names):
    start(box, names)
    tell(box, actions.Dice((1, 2, 3, 3, 4, 6)))
    see(box, 1, 2, 2, 2, 5)


def hint_and_warning(box, names):
    start(box, names, roll_off=True)
    assert order(box, "press", button="BANK").is_success
    see(box, 1, 1, 3, 3, 5, 6)
    tell(box, actions.Prefer("hints", True))
    until(lambda: box.page.feed.latest.view.board.hint)


def unsure(box, names):
    start(box, names)
    see(box, 1, 2, 3, 3, 4, 6, unsure=[1])


def question(box, names):
    throw(box, names)
    box.events.put(Glimpse(box.hardware.clock()))
    until(lambda: box.page.feed.latest.snapshot.referee.question)


def strange_face(box, names):
    start(box, names)
    see(box, 1, 2, 3, 3, 4, 6, unknown=[0])
    until(lambda: box.page.feed.latest.snapshot.referee.question)


def assumption(box, names):
    start(box, names)
    keep = [(1, 30, 40), (5, 80, 45)]
    thrown = [*keep, (2, 120, 60), (3, 60, 110), (3, 150, 130), (6, 100, 160)]
    tipped = [(1, 30, 40), (1, 98, 50), (5, 30, 170), (3, 170, 170), (4, 130, 120), (6, 175, 20)]
    for tray in (thrown, keep, tipped):
        box.events.put(Still(box.hardware.clock(), tuple(Die(*die) for die in tray)))
    until(lambda: box.page.feed.latest.view.board.assumption)


def roll_off(box, names):
    start(box, names, roll_off=True)
    tell(box, actions.Dice((4,)))


def last_turn(box, names):
    """The next bank ends the game."""
    start(box, names)
    tell(box, actions.Points(2000), *(actions.Points(0) for _ in names[2:]))
    tell(box, actions.Dice((1, 1, 1, 3, 4, 6)))


def game_over(box, names):
    last_turn(box, names)
    tell(box, actions.Dice((2, 3, 4)))


SCENES = [throw, hint_and_warning, unsure, question, strange_face, assumption]
SCENES += [roll_off, last_turn, game_over]
