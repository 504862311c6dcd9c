"""Each preset played to a winner on the simulated table: `python -m benchmarks.presets SHEET.png`.

Each player has dice of their own colour. The sheet shows what the panel was sent.
"""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from farkle_pi.game.game import Game
from farkle_pi.game.rules import Rules, presets
from farkle_pi.sim.demo import Demo
from farkle_pi.sim.film import IVORY
from farkle_pi.sim.paint import hsv
from farkle_pi.store.startup import saved_games

LOOKS = [IVORY, replace(IVORY, body=hsv(52, 0.55, 0.95)), replace(IVORY, body=hsv(190, 0.35, 0.92))]
SHOWN = 9


def play(preset: str, target: int, seed: int = 0) -> tuple[Game, Counter[str], list[Image.Image]]:
    """Play one preset, and return the game, the announcements by kind and the panel's frames."""
    pictures, kinds = list[Image.Image](), Counter[str]()
    game = Game.start(["Ann", "Bob", "Cy"], Rules.load(preset).changed(target=target))
    with TemporaryDirectory() as scratch, saved_games(Path(scratch)) as journal:
        box = Demo(game, journal, Path(scratch), pictures.append, True, seed, looks=LOOKS).box
        box.run(lambda announcement: kinds.update([announcement.kind]))
    return box.table.game, kinds, pictures


def main(path: str, target: int = 3000) -> None:
    """Play every preset, and save the sheet at `path`."""
    sheet = Image.new("L", (90 + 132 * SHOWN, 68 * len(presets())), 90)
    for row, preset in enumerate(presets()):
        game, kinds, pictures = play(preset, target)
        print(f"{preset}: {game.winners} won, {game.scores}, {dict(kinds)}", flush=True)
        ImageDraw.Draw(sheet).text((2, 68 * row + 26), preset, 255)
        for column in range(SHOWN):
            sheet.paste(
                pictures[(column + 1) * len(pictures) // SHOWN - 1], (90 + 132 * column, 68 * row)
            )
    sheet.save(path)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
