"""A preset played to a winner on the simulated table, with dice of each player's own colour."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules
from farkle_pi.sim.demo import Demo
from farkle_pi.sim.film import IVORY
from farkle_pi.sim.paint import hsv
from farkle_pi.store.startup import saved_games

LOOKS = [IVORY, replace(IVORY, body=hsv(52, 0.55, 0.95)), replace(IVORY, body=hsv(190, 0.35, 0.92))]


def play(preset: str, target: int, seed: int = 0) -> tuple[Game, Counter[str], list[Image.Image]]:
    """Play one preset, and return the game, the announcements by kind and the panel's frames."""
    pictures, kinds = list[Image.Image](), Counter[str]()
    game = Game.start(["Ann", "Bob", "Cy"], Rules.load(preset).changed(target=target))
    with TemporaryDirectory() as scratch, saved_games(Path(scratch)) as journal:
        box = Demo(game, journal, Path(scratch), pictures.append, True, seed, looks=LOOKS).box
        box.run(lambda announcement: kinds.update([announcement.kind]))
    return box.table.game, kinds, pictures
