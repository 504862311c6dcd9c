"""Each kind of mishap, with random dice in random places, for a family that is not yet known."""

from dataclasses import replace
from math import cos, sin, tau
from random import Random

import pytest

from farkle_pi import Game, Rules
from farkle_pi.events.button import Button
from farkle_pi.events.camera_events import Die, Still
from farkle_pi.events.events import Press
from farkle_pi.recording.replay import ReplayedGame
from farkle_pi.sim.acts import dropped

TRIES = 40


class Turn:
    """Ann's turn up to her second throw, as she knows it and as the box does."""

    def __init__(self, seed, kept_dice_stay):
        self.rng, self.now = Random(seed), 0
        start = Game.start(["Ann", "Bob"], Rules.load().changed(opening=0))
        self.box = ReplayedGame(start, lambda announcement: None)
        while True:
            first = self.thrown(6, [])
            self.game = start.throw([die.face for die in first])
            if self.game.dice and len(self.game.legal_keeps[0].dice) < 5:
                break
        self.see(first)
        keep = self.game.legal_keeps[0].dice
        kept = [die for die in first if die.face in keep]
        if not kept_dice_stay:
            self.see([die for die in first if die not in kept])
        self.kept = kept if kept_dice_stay else []
        self.see(self.kept)
        self.live = self.thrown(6 - len(kept), self.kept)

    def thrown(self, count, beside):
        dice = list(beside)
        for _ in range(count):
            dice.append(dropped(self.rng, self.rng.randint(1, 6), dice))
        return dice[len(beside) :]

    def shifted(self, dice, distance):
        way = self.rng.uniform(0, tau)
        x, y = distance * cos(way), distance * sin(way)
        return [replace(die, x=die.x + x, y=die.y + y) for die in dice]

    def see(self, dice, unsure=None):
        self.now += 2
        seen = tuple(
            Die(d.face, self.rng.gauss(d.x, 0.4), self.rng.gauss(d.y, 0.4), sure=d is not unsure)
            for d in dice
        )
        self.box.play(Still(self.now, seen, unsure is None))

    def end(self):
        """Bank, unless the second throw is a farkle."""
        self.game = self.game.throw([die.face for die in self.live])
        if self.game.dice:
            self.game = self.game.bank()
            self.now += 2
            self.box.play(Press(self.now, Button.BANK))

    def went_right(self):
        result = self.box.result()
        state = (result["scores"], result["turn"], self.box.table.game.dice, result["questions"])
        return state == (self.game.scores, "Bob", (), 0)


def dice_drop_out(turn):
    tray = turn.kept + turn.live
    turn.see(tray)
    turn.see(turn.rng.sample(tray, turn.rng.randrange(len(tray))))
    turn.see(tray)
    turn.end()


def dice_drop_out_after_the_turn(turn):
    tray = turn.kept + turn.live
    turn.see(tray)
    turn.end()
    turn.see(turn.rng.sample(tray, turn.rng.randrange(len(tray))))
    turn.see(tray)


def the_tray_is_slid_in_mid_turn(turn):
    turn.see(turn.kept + turn.live)
    turn.see(turn.shifted(turn.kept + turn.live, turn.rng.uniform(8, 70)))
    turn.end()


def the_tray_is_slid_after_the_turn(turn):
    turn.see(turn.kept + turn.live)
    turn.end()
    turn.see(turn.shifted(turn.kept + turn.live, turn.rng.uniform(8, 70)))


def a_lost_die_bumps_another(turn):
    turn.see(turn.kept + turn.live[1:])
    turn.live[-1:] = turn.shifted(turn.live[-1:], 5)
    turn.see(turn.kept + turn.live)
    turn.end()


def a_cocked_die_bumps_another(turn):
    [cocked] = turn.thrown(1, turn.kept + turn.live)
    turn.see([*turn.kept, *turn.live[1:], cocked], unsure=cocked)
    if turn.rng.random() < 0.5:
        turn.see(turn.kept + turn.live[1:])
    turn.live[-1:] = turn.shifted(turn.live[-1:], 5)
    turn.see(turn.kept + turn.live)
    turn.end()


def a_kept_die_is_tipped_and_turned_back(turn):
    if turn.kept:
        [moved] = turn.shifted(turn.kept[:1], 20)
        side = turn.rng.choice([face for face in range(1, 7) if moved.face not in (face, 7 - face)])
        turn.live = turn.thrown(len(turn.live), [moved, *turn.kept])
        turn.see([replace(moved, face=side), *turn.kept[1:], *turn.live])
        turn.kept[0] = moved
    turn.see(turn.kept + turn.live)
    turn.end()


@pytest.mark.parametrize("kept_dice_stay", [False, True])
@pytest.mark.parametrize(
    "mishap",
    [
        dice_drop_out,
        dice_drop_out_after_the_turn,
        the_tray_is_slid_in_mid_turn,
        the_tray_is_slid_after_the_turn,
        a_lost_die_bumps_another,
        a_cocked_die_bumps_another,
        a_kept_die_is_tipped_and_turned_back,
    ],
)
def test_the_turn_is_scored_right_with_no_question(mishap, kept_dice_stay):
    def goes_right(seed):
        turn = Turn(seed, kept_dice_stay)
        mishap(turn)
        return turn.went_right()

    assert [seed for seed in range(TRIES) if not goes_right(seed)] == []
