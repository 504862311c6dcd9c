"""Whole games from drawn frames to final scores."""

from dataclasses import replace
from random import Random

import numpy as np

from farkle_pi.events.events import Press
from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.recording.replay import ReplayedGame
from farkle_pi.sim.acts import Push
from farkle_pi.sim.film import Film
from farkle_pi.sim.looks import any_look
from farkle_pi.sim.players import FILMED, Family
from farkle_pi.sim.rig import Rig
from farkle_pi.vision.reader import Reader
from farkle_pi.watching.watcher import Watcher


def play(seed: int, target: int) -> tuple[Game, ReplayedGame]:
    """The game as its players know it, and as the box does. Each seed has other dice."""
    game = Game.start(["Ann", "Bob"], Rules.load().changed(target=target))
    family = Family(Random(seed), FILMED, game)
    replayed = ReplayedGame(game, lambda announcement: None)
    # Clean dice, since these players never stop to fix a reading.
    look = replace(any_look(np.random.default_rng(seed)), logo=0, wear=0, ripple=0)
    rig, watcher = Rig(Film(seed, looks=[look])), Watcher(Reader())
    for frame in rig.wait(0.5):
        watcher.feed(rig.clock(), frame)
    while family.game.turn:
        for act in family.turn():
            if isinstance(act, Push):
                replayed.play(Press(rig.clock(), act.button))
            for frame in rig.wait(act.pause) if isinstance(act, Push) else rig.act(act):
                for event in watcher.feed(rig.clock(), frame):
                    replayed.play(event)
    return family.game, replayed
