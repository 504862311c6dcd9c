"""What the tests of the page share: a box with no devices, and ways to wait for a page."""

import time
from contextlib import contextmanager
from itertools import cycle

import httpx2 as httpx

from farkle_pi import Rules
from farkle_pi.box.hardware import Hardware
from farkle_pi.events.camera_events import Die, Still
from farkle_pi.events.events import Command
from farkle_pi.settings.settings import Settings
from tests.helpers import ROOT
from tools.served import served

ANY_BANK = Rules.load().changed(opening=0)
SHORT = Rules.load("boxed").changed(target=400, opening=0)
PICTURE = (ROOT / "fixtures/images/game/01.jpg").read_bytes()
_LEFT_EDGES = cycle((60, 100, 140))
EXPLORER = (ROOT / "tests/web/explorer.js").read_text()


@contextmanager
def bare_box(folder, players=("Ann", "Bob"), rules=ANY_BANK, port=0, language=None):
    """A box with no camera or panel, which is quick to start. Tests put its stills in."""
    hardware = Hardware.of_this_machine("none", Settings(), folder)
    with (
        served(folder, players and list(players), rules, port, hardware=hardware) as (box, address),
        httpx.Client(base_url=f"{address}api", trust_env=False, timeout=60) as client,
    ):
        box.address = address
        box.client = client
        if language:
            order(box, "prefer", key="language", value=language).raise_for_status()
        yield box


def until(ready):
    deadline = time.monotonic() + 30
    while not ready():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def state(box):
    return box.client.get("state").json()


def order(box, do, **values):
    return box.client.post("order", json={"do": do, "step": state(box)["step"], **values})


def tell(box, *actions):
    """Carry out commands as a script would, with none of the limits on people."""
    for action in actions:
        step = box.table.snapshot.step
        box.events.put(Command(box.hardware.clock(), action))
        until(lambda step=step: box.page.feed.step > step)


def see(box, *faces, unsure=(), unknown=()):
    """The camera sees an empty tray, and then these dice, in a picture."""
    left = next(_LEFT_EDGES)  # Dice that lie just where the last ones did were not thrown.
    doubted = (*unsure, *unknown)
    dice = tuple(
        Die(
            face,
            left + 130 * (n % 3),
            120 + 170 * (n // 3),
            40,
            n not in doubted,
            unknown=n in unknown,
        )
        for n, face in enumerate(faces)
    )
    picture = box._picture_cache.add(PICTURE + bytes(faces), tuple(sorted(faces)))
    step = box.table.snapshot.step
    box.events.put(Still(box.hardware.clock(), ()))
    box.events.put(Still(box.hardware.clock(), dice, not doubted, picture))
    until(lambda: box.table.referee.tray == dice and box.page.feed.step > step)


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def caught_up(page, box):
    script = "import('/shared/box.js').then(({box}) => box.state && box.state.step)"
    until(lambda: page.evaluate(script) == box.table.snapshot.step)


def acted(page, box, act):
    """Do something on the page, and wait until the box has taken it and the page shows that."""
    caught_up(page, box)
    step = box.table.snapshot.step
    act()
    until(lambda: page.evaluate("0") or box.table.snapshot.step != step)
    caught_up(page, box)
