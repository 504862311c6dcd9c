"""The reader on drawn throws of each kind: `python -m benchmarks.kinds [THROWS] [SEED]`."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from farkle_pi.game.rules import SENDINGS
from farkle_pi.sim.hand import draw_hand
from farkle_pi.sim.looks import Look, any_look
from farkle_pi.sim.paint import Array, floats, hsv
from farkle_pi.sim.stage import Piece, Stage
from farkle_pi.vision.grading import Tally
from farkle_pi.vision.reader import Reader
from models.training import grounds, things
from models.training.lens import WARM_LAMP, photograph
from models.training.painting import (
    any_stage,
    centre_of,
    cover_half,
    scatter,
    share_shown,
    stacked_on,
    wall_behind,
)

SIDE, DIE = 576, 46
TEST_SEEDS = 1_000_000  # training's seeds have two numbers, and these have four


@dataclass(frozen=True)
class Kind:
    material: str | None = None
    restyle: Callable[[Generator, Look, int], Look] = lambda rng, look, number: look
    count: int = 6
    touching: float = 0.1
    scales: tuple[float, ...] = (1,)
    ground: Callable[[Generator, int], Array] | None = None
    thing: things.Thing | None = None
    trouble: str = ""
    warm: bool = False


def _six_colours(rng: Generator, look: Look, number: int) -> Look:
    ink = floats([0.05] * 3 if number in (1, 2, 3) else [0.95] * 3)
    return replace(look, body=hsv(60 * number, 0.85, 0.8), ink=ink, red_faces=())


def _some_red(rng: Generator, look: Look, number: int) -> Look:
    return replace(look, red_faces=tuple(face for face in range(1, 7) if rng.random() < 0.5))


def _one_of_words(rng: Generator, look: Look, number: int) -> Look:
    words = tuple(face.upper() for face in SENDINGS)
    return look if number else replace(any_look(rng), words=words, clear=0)


READABLE = {
    "any dice": Kind(),
    "touching dice": Kind(touching=1),
    "against the wall": Kind(trouble="wall"),
    **{
        f"{material} dice": Kind(material)
        for material in ("dark", "translucent", "marbled", "wooden")
    },
    "a large red 1 and red 4": Kind("asian"),
    "a close-set 2": Kind("white", lambda rng, look, number: replace(look, two_spread=0.55)),
    "six colours": Kind("coloured", _six_colours),
    "two sizes": Kind(scales=(0.8, 1.25)),
    "coins": Kind(thing=things.coin),
    "rings": Kind(thing=things.ring),
    "pens": Kind(thing=things.pen),
    "phones": Kind(thing=things.phone),
    "printed boxes": Kind(thing=things.box),
    "drinks": Kind(thing=things.drink),
    "hands": Kind(trouble="hand"),
    "patterned cloth": Kind(ground=grounds.cloth),
    "an empty tray": Kind(count=0),
}
AWKWARD = {
    f"a {trouble} die": Kind(trouble=trouble)
    for trouble in ("cocked", "stacked", "half-hidden", "cut-off")
}
AWKWARD["a determinator"] = Kind(restyle=_one_of_words, count=7)
AWKWARD["an emblem for the 6"] = Kind(restyle=lambda rng, look, number: replace(look, logo=6))
RED = {"daylight": Kind("white", _some_red), "a warm lamp": Kind("white", _some_red, warm=True)}


def _clear_spot(rng: Generator, stage: Stage, pieces: list[Piece]) -> Array:
    spots = rng.uniform(0.08, 0.92, (6, 2)) * SIDE
    return floats(
        max(spots, key=lambda spot: min(np.hypot(*(centre_of(stage, p) - spot)) for p in pieces))
    )


def _awkward(rng: Generator, pieces: list[Piece], trouble: str) -> list[Piece]:
    first, *rest = pieces
    if trouble == "cocked":
        return [
            replace(first, tip=np.radians(rng.uniform(25, 45)), tip_way=rng.uniform(0, 7)),
            *rest,
        ]
    if trouble == "cut-off":
        return [replace(first, x=SIDE / DIE / 2 + rng.uniform(-0.2, 0.1)), *rest]
    return [*pieces[:-1], stacked_on(rng, first)] if trouble == "stacked" else pieces


def throw(rng: Generator, kind: Kind) -> tuple[Array, Stage, list[Piece]]:
    """A tray under a camera on a mast."""
    stage = replace(
        any_stage(rng, DIE, SIDE, rng.uniform(0, 10), rng.uniform(15, 24)), axes=np.eye(3)[:2]
    )
    canvas = floats(
        (kind.ground or (grounds.plain, grounds.wood, grounds.carpet)[rng.integers(3)])(rng, SIDE)
    )
    look = replace(any_look(rng, kind.material), logo=0)
    looks = [kind.restyle(rng, look, number) for number in range(kind.count)]
    scales = [kind.scales[number % len(kind.scales)] for number in range(kind.count)]
    pieces = scatter(rng, looks, scales, SIDE / DIE / 2 - 1.5, kind.touching)
    pieces = _awkward(rng, pieces, kind.trouble) if pieces else pieces
    if kind.trouble == "wall":
        wall_behind(rng, canvas, stage, pieces)
    for _ in range(2 if kind.thing else 0):
        things.lay(rng, canvas, kind.thing or things.coin, _clear_spot(rng, stage, pieces), DIE)
    if kind.trouble == "hand":
        tip = _clear_spot(rng, stage, pieces)
        draw_hand(rng, canvas, tip, float(np.arctan2(*(SIDE / 2 - tip)[::-1])), DIE)
    stage.draw(rng, canvas, pieces)
    while kind.trouble == "half-hidden":
        covered = canvas.copy()
        if (
            0.35
            < share_shown(stage, pieces[0], cover_half(rng, covered, stage, pieces[0]) < 0.5)
            < 0.65
        ):
            canvas = covered
            break
    return (
        photograph(rng, canvas * (WARM_LAMP if kind.warm else 1), DIE, rough=False),
        stage,
        pieces,
    )


def _throws(name: str, kind: Kind, count: int, seed: int) -> list[tuple[Array, Stage, list[Piece]]]:
    return [
        throw(np.random.default_rng([TEST_SEEDS, seed, n, sum(name.encode())]), kind)
        for n in range(count)
    ]


def grade(reader: Reader, name: str, count: int, seed: int) -> Tally:
    tally = Tally()
    for picture, _, pieces in _throws(name, (READABLE | AWKWARD)[name], count, seed):
        tally.add(reader.read(picture), [piece.face for piece in pieces])
    return tally


def red_pips(reader: Reader, name: str, count: int, seed: int) -> tuple[int, int]:
    """How many dice had the colour of their pips read right, and of how many."""
    right = total = 0
    for picture, stage, pieces in _throws(name, RED[name], count, seed):
        dice = reader.read(picture).dice
        for piece in pieces:
            near = [
                die
                for die in dice
                if np.hypot(*(centre_of(stage, piece) - (die.x, die.y))) < DIE / 2
            ]
            right += any(die.red == (piece.face in piece.look.red_faces) for die in near)
            total += 1
    return right, total


def main(count: int = 30, seed: int = 0) -> None:
    reader = Reader()
    print(f"| Kind ({count} throws each) | Right | Sure | Sure and wrong |\n|---|--:|--:|--:|")
    for name in READABLE | AWKWARD:
        tally = grade(reader, name, count, seed)
        print(f"| {name} | {tally.right} | {tally.sure} | {tally.sure_and_wrong} |", flush=True)
    for name in RED:
        print(
            "Red pips in {}: {} of {} dice right".format(
                name, *red_pips(reader, name, 4 * count, seed)
            )
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
