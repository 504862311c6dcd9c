"""Each preset played to a winner on the simulated table: `python -m benchmarks.presets SHEET.png`.

Each player has dice of their own colour. The sheet shows what the panel was sent.
"""

import sys

from PIL import Image, ImageDraw

from farkle_pi.game.rules import presets
from tests.sim.demo_games import play

SHOWN = 9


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
