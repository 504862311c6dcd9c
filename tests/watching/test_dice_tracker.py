from dataclasses import replace
from math import hypot

import pytest

from farkle_pi.events.camera_events import Still
from farkle_pi.sim.acts import Cube, Lay
from tests.watching.test_watcher import Scene

KEPT, LOOSE = Cube(1, 40, 50, 0.2), (Cube(3, 130, 120, 1.0), Cube(6, 150, 145, 2.0))


def account_after(scene, *lays):
    events = []
    for lay in lays:
        events += scene.show(list(scene.film.frames(lay))[:-1])
    [still] = [event for event in events + scene.rest(0.5) if isinstance(event, Still)]
    return still.account


def names(scene, places, dice):
    """Whether the places are just those of these dice."""
    height, width = scene.film.frame.shape[:2]
    true = [(x * width, y * height) for x, y in map(scene.film.place_of, dice)]
    found = [any(hypot(x - a, y - b) < 20 for a, b in places) for x, y in true]
    return all(found) and len(places) == len(dice)


@pytest.fixture
def scene(reader):
    scene = Scene(reader)
    account_after(scene, Lay((KEPT, *LOOSE), 0, thrown=True))
    return scene


def test_a_pick_up_and_a_throw_that_tips_a_kept_die_are_told_apart_with_no_still_between(scene):
    tipped, thrown = Cube(4, 25, 35, 0.9), Cube(5, 75, 75, 0.4)
    flight = (
        (KEPT, Cube(2, 130, 130, tip=0.5)),
        (KEPT, Cube(3, 90, 95, tip=0.3)),
        (KEPT, Cube(6, 56, 64, tip=0.6)),
        (replace(KEPT, x=33, y=43, tip=0.7), Cube(2, 64, 70, tip=0.5)),
        (tipped, replace(thrown, x=70, tip=0.3)),
    )
    account = account_after(scene, Lay((KEPT,), 0), Lay((tipped, thrown), 0, True, flight=flight))
    assert names(scene, account.lifted, LOOSE)
    assert names(scene, account.knocked, [KEPT])
    assert names(scene, account.rolled, [tipped, thrown])
    assert account.placed == account.unmoved == ()


def test_a_die_that_a_hand_moves_was_placed_and_did_not_roll(scene):
    moved = replace(LOOSE[1], x=155, y=175)
    account = account_after(scene, Lay((KEPT, LOOSE[0], moved), 0))
    assert names(scene, account.lifted, [LOOSE[1]])
    assert names(scene, account.placed, [moved])
    assert names(scene, account.unmoved, [KEPT, LOOSE[0]])
    assert account.rolled == account.knocked == ()


def test_dice_that_jump_from_one_frame_to_the_next_get_no_account(scene):
    scene.film.still((Cube(2, 100, 60), Cube(4, 60, 160)))
    [still] = [event for event in scene.rest(0.6) if isinstance(event, Still)]
    assert (len(still.dice), still.account) == (2, None)
