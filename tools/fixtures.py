"""Draws the short game in fixtures/images/game: each picture is one throw."""

from pathlib import Path
from random import Random

from farkle_pi.recording.labels import LABELS, Label, add_label
from farkle_pi.sim.acts import Cube, dropped
from farkle_pi.sim.film import Film
from farkle_pi.vision.pictures import to_jpeg

THROWS = [
    *("123356", "2224", "5", "144466"),  # Ann has hot dice, and banks 900
    *("234556", "2346"),  # Bob farkles
    *("112346", "1335"),  # Ann banks 350
    *("122334", "16666", "134446"),  # Bob has hot dice, and banks 1700
]


def write_game(folder: Path) -> None:
    """Write a picture of each throw, and their labels, to the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / LABELS).unlink(missing_ok=True)
    film = Film(seed=3, size=(640, 560))
    rng = Random(3)
    for number, faces in enumerate(THROWS, 1):
        dice: list[Cube] = []
        for face in faces:
            dice.append(dropped(rng, int(face), dice))
        (folder / f"{number:02}.jpg").write_bytes(to_jpeg(film.still(dice), 80))
        add_label(folder, Label(f"{number:02}.jpg", list(map(int, faces))))
