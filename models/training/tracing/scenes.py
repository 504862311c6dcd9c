"""Makes up random scenes for the tracer, and labels them."""

import cv2
import numpy as np
from numpy.random import Generator

from farkle_pi.sim.paint import Array, floats, log_uniform, unit
from models.training.lens import legible, photograph
from models.training.marks import Mark, Scene
from models.training.tracing import bodies
from models.training.tracing.records import render
from models.training.tracing.setup import UP, Camera, Placed, Setup, turned_by
from models.training.tracing.textures import Textures

SIDE = 192
LOWEST_VIEW = 77  # degrees from overhead: below this no top can be read
TILTS = {(0, 18): 0.3, (15, 45): 0.24, (42, 62): 0.26, (55, 73): 0.2}  # and how often each is drawn


def _mark(setup: Setup, placed: Placed, tops: Array) -> Mark:
    """The label of a body. `tops` says whose upper face each pixel shows."""
    body = setup.record["bodies"][placed.index]
    centre, scale = setup.project(body["centre"])
    width = float(scale) * 2 * placed.half
    tilt = float(np.degrees(np.arccos(min(1, unit(setup.record["eye"] - body["centre"])[2]))))
    if not placed.face:
        return Mark(0, centre, width, tilt)
    pose = np.stack([body["x_axis"], body["y_axis"], body["z_axis"]])
    to_top = bodies.pips_of(body, placed.face).mean(0) @ pose
    (top, bottom), _ = setup.project(body["centre"] + np.stack([to_top, -to_top]))
    pips, _ = setup.project(body["centre"] + bodies.pips_of(body, placed.face) @ pose)
    # The nine places where a pip could be.
    grid = floats([(x, y, 0) for x in (-0.55, 0, 0.55) for y in (-0.55, 0, 0.55)])
    grid = grid @ turned_by(UP * placed.yaw).T * placed.half
    columns, rows = np.rint(setup.project(body["centre"] + to_top + grid)[0]).astype(int).T
    inside = (np.minimum(columns, rows) >= 0) & (np.maximum(columns, rows) < setup.camera.side)
    shown = int((tops[rows[inside], columns[inside]] == placed.index).sum())
    askew = placed.stacked or placed.cocked
    in_view = -0.1 * width < centre.min() and centre.max() < setup.camera.side + 0.1 * width
    hidden: bool | None = shown < 8
    if askew or shown == 8:
        hidden = None
    return Mark(
        placed.face,
        centre,
        width,
        tilt,
        lean=(bottom - top) / width,
        pips=pips,
        red=bodies.has_red_pips(body, placed.face),
        hidden=hidden,
        stacked=placed.stacked,
        cocked=placed.cocked,
        strange=bool(body["faces"]["emblem"][placed.face - 1] >= 0),
        ignored=not in_view or tilt > LOWEST_VIEW or (shown < 3 and not askew),
        number=placed.index,
        lies_on=placed.lies_on,
    )


def _expose(rng: Generator, light: Array) -> Array:
    """Linear light as a camera's tones, from 0 to 1."""
    brightest = float(np.percentile(light[::4, ::4].max(2), 97))
    light = np.maximum(light, 0) * (rng.uniform(0.45, 1.15) / max(brightest, 0.12))
    if rng.random() < 0.5:  # a phone rolls its highlights off
        light = 1.45 * light / (1 + 0.6 * light)
    tones = cv2.pow(np.minimum(light, 1.5), rng.uniform(0.42, 0.62))
    return floats(tones)


def trace(setup: Setup, rough: bool) -> Scene:
    """The labelled picture of a scene. A `rough` camera may leave little of a die."""
    rng = setup.rng
    dice = [placed for placed in setup.placed if placed.face]
    light, tops = render(setup.record, setup.textures.pixels, setup.camera.side)
    tones = _expose(rng, light)
    picture = photograph(rng, tones, min(setup.camera.die_pixels, 60), rough)
    scene = Scene(picture, [_mark(setup, die, tops) for die in dice], tops=tops.astype(np.int8))
    for die in scene.dice:
        die.ignored |= not legible(picture, die)
    for lower, upper in _stacked_pairs(dice, scene.dice):
        lower.ignored |= bool(np.hypot(*(lower.centre - upper.centre)) < 0.7 * upper.width)
    things = [
        _mark(setup, thing, tops) for thing in setup.placed[len(dice) :] if 0.3 < thing.half < 0.9
    ]
    scene.clutter = [thing for thing in things if _stands_clear(thing, scene)]
    return scene


def _stacked_pairs(dice: list[Placed], marks: list[Mark]) -> list[tuple[Mark, Mark]]:
    """The marks of each die that has another on it, and of that other."""
    return [
        (marks[lower.index], marks[upper.index])
        for lower in dice
        for upper in dice
        if upper.foot[2] > lower.foot[2] and np.hypot(*(upper.foot - lower.foot)[:2]) < 0.45
    ]


def _stands_clear(thing: Mark, scene: Scene) -> bool:
    in_view = thing.centre.min() > 0 and thing.centre.max() < len(scene.picture)
    return in_view and all(
        np.hypot(*(thing.centre - die.centre)) > 0.6 * die.width for die in scene.dice
    )


def _throw_dice(setup: Setup, count: int, first_margin: float) -> None:
    rng = setup.rng
    make = bodies.any_make(rng, setup.textures)
    mixed = rng.random() < 0.6
    touching = rng.choice([0, 0.25, 0.7])
    if rng.random() < 0.1:  # a table in the colour of the dice
        setup.record["tint"] = make["colour"] * rng.uniform(0.6, 1.05)
        setup.record["contrast"] = rng.uniform(0, 0.1)
    for _ in range(count):
        die = make
        if mixed:
            scale = rng.choice([1, log_uniform(rng, 0.75, 1.3)])
            die = bodies.resized(bodies.any_make(rng, setup.textures), scale)
        face = int(rng.integers(1, 7))
        flat = [other for other in setup.placed if not (other.stacked or other.cocked)]
        neighbour = flat[rng.integers(len(flat))] if flat else None
        luck = rng.random()
        if neighbour and luck < 0.05:
            setup.stack(die, face, neighbour)
        elif luck > 0.965:
            setup.cock(die, face, neighbour if rng.random() < 0.7 else None)
        else:
            beside = neighbour if rng.random() < touching else None
            setup.drop(die, face, 0.09 if flat else first_margin, beside)


def traced_scene(rng: Generator, textures: Textures) -> Scene:
    """A random scene of dice and clutter, seen from anywhere between overhead and very low."""
    tilt = rng.uniform(*list(TILTS)[rng.choice(len(TILTS), p=list(TILTS.values()))])
    if rng.random() < 0.08:  # so close that a die may fill the picture
        camera = Camera(SIDE, log_uniform(rng, 48, 150), tilt, log_uniform(rng, 3.5, 20))
        count, first_margin = rng.integers(1, 3), 0.38
    else:
        camera = Camera(SIDE, rng.uniform(26, 36), tilt, log_uniform(rng, 8, 40))
        count, first_margin = rng.integers(4, 13), 0.15
    setup = Setup(rng, textures, camera)
    if rng.random() < 0.91:
        _throw_dice(setup, int(count), first_margin)
    has_dice = bool(setup.placed)
    if rng.random() < 0.2:
        setup.add_wall()
    setup.add_clutter(rng.choice([0, 0, 1, 2, 4]) if has_dice else 8)
    if has_dice and rng.random() < 0.12:
        setup.cover_a_die()
    return trace(setup, rough=tilt < 45 or rng.random() < 0.25)
