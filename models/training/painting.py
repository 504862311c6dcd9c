"""Paints random scenes of dice from above, with the simulator's own brushes, and labels them."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from farkle_pi.sim.cube import Lamp
from farkle_pi.sim.hand import draw_hand
from farkle_pi.sim.looks import Look, any_look
from farkle_pi.sim.paint import Array, floats, heading, log_uniform, unit
from farkle_pi.sim.stage import Piece, Stage
from models.training.grounds import add_wall, any_ground
from models.training.lens import legible, photograph
from models.training.marks import STEEPEST_OVERHEAD, Mark, Scene
from models.training.things import THINGS, coin, lay, pen, scrap
from models.training.tracing.textures import Artwork

SIDE = 208
THEMED_SHARE = 0.08
_PIP_AREA = floats(
    [(x, y, 0) for x in np.linspace(-0.7, 0.7, 5) for y in np.linspace(-0.7, 0.7, 5)]
)


def any_stage(rng: Generator, width: float, side: int, tilt: float, distance: float) -> Stage:
    """A camera `tilt` degrees from overhead and `distance` die widths away, and some lamp."""
    slant = np.radians(tilt)
    axis = floats([*heading(rng.uniform(0, 2 * np.pi)) * np.sin(slant), np.cos(slant)])
    right = unit(np.cross([0, 1, 0], axis))
    lamp = Lamp(
        direction=unit([*rng.normal(0, 0.6, 2), 1]),
        ambient=rng.uniform(0.25, 0.85),
        sharpness=log_uniform(rng, 12, 150),
        ring=rng.uniform(0.2, 0.5) if rng.random() < 0.25 else 0,
        second=unit([*rng.normal(0, 1, 2), 1]) if rng.random() < 0.5 else None,
    )
    stage = Stage(
        width,
        floats([side / 2, side / 2]),
        axis * distance,
        lamp=lamp,
        shadow_depth=rng.uniform(0.05, 0.92),
        shadow_blur=rng.uniform(0.02, 0.2),
    )
    # Near the edge of an overhead camera's view the sides show, but the top is not squeezed.
    return (
        stage if rng.random() < 0.5 else replace(stage, axes=floats([right, np.cross(axis, right)]))
    )


def _overlap(one: Piece, other: Piece) -> bool:
    if np.hypot(one.x - other.x, one.y - other.y) > 0.71 * (one.scale + other.scale):
        return False
    a, b = (((p.x * 100, p.y * 100), (p.scale * 97,) * 2, np.degrees(p.yaw)) for p in (one, other))
    return bool(cv2.rotatedRectangleIntersection(a, b)[0])


def scatter(
    rng: Generator, looks: Sequence[Look], scales: Sequence[float], reach: float, touching: float
) -> list[Piece]:
    """A die of each look, within `reach` of the middle. A share of them touch another."""
    pieces: list[Piece] = []
    for look, scale in zip(looks, scales, strict=True):
        for _ in range(12):
            at, yaw = rng.uniform(-reach, reach, 2), rng.uniform(0, 2 * np.pi)
            if pieces and rng.random() < touching:
                other = pieces[rng.integers(len(pieces))]
                way = other.yaw + rng.integers(4) * np.pi / 2
                askew = rng.uniform(-0.7, 0.7) if rng.random() < 0.3 else rng.normal(0, 0.03)
                gap = (other.scale + scale * (abs(np.cos(askew)) + abs(np.sin(askew)))) / 2
                slide = heading(way + np.pi / 2) * rng.normal(0, 0.3)
                if rng.random() >= 0.6:
                    slide *= 0
                at = heading(way) * gap * rng.uniform(1, 1.06) + slide + (other.x, other.y)
                yaw = way + askew + rng.integers(4) * np.pi / 2
            piece = Piece(int(rng.integers(1, 7)), at[0], at[1], yaw, look, scale)
            if np.abs(at).max() <= reach and not any(_overlap(piece, p) for p in pieces):
                pieces.append(piece)
                break
    return pieces


def stacked_on(rng: Generator, under: Piece) -> Piece:
    """A random die that lies on top of another."""
    x, y = heading(rng.uniform(0, 2 * np.pi)) * rng.uniform(0.15, 0.45) + (under.x, under.y)
    face, yaw = int(rng.integers(1, 7)), rng.uniform(0, 2 * np.pi)
    return replace(under, face=face, x=x, y=y, yaw=yaw, lift=under.scale, scale=under.scale * 1.05)


def centre_of(stage: Stage, piece: Piece) -> Array:
    """The pixel in the middle of a die's top."""
    return floats(stage.pixels(piece, floats([[0, 0, 0]]))[0])


def wall_behind(rng: Generator, canvas: Array, stage: Stage, pieces: Sequence[Piece]) -> None:
    """A wall that the outermost die lies against."""
    angle = rng.uniform(0, 2 * np.pi)
    corners = floats([(x, y, -2) for x in (-1, 1) for y in (-1, 1)])
    feet = np.vstack([stage.pixels(piece, corners) for piece in pieces])
    add_wall(rng, canvas, feet[(feet @ heading(angle)).argmax()], angle, stage.width)


def cover_half(rng: Generator, canvas: Array, stage: Stage, piece: Piece) -> Array:
    """Put a finger or a thing partly over a die. Returns its cover."""
    angle, centre = rng.uniform(0, 2 * np.pi), centre_of(stage, piece)
    if rng.random() < 0.6:
        tip = centre + heading(angle) * stage.width * rng.uniform(-0.15, 0.2)
        return draw_hand(rng, canvas, tip, angle, stage.width)
    thing = (coin, pen, scrap)[rng.integers(3)]
    return lay(rng, canvas, thing, centre + heading(angle) * stage.width * 0.55, stage.width)


def share_shown(stage: Stage, piece: Piece, mask: Array) -> float:
    """How much of the top face's pip area lies on the mask."""
    xs, ys = np.rint(stage.pixels(piece, _PIP_AREA)).astype(int).T
    inside = (xs >= 0) & (xs < mask.shape[1]) & (ys >= 0) & (ys < mask.shape[0])
    return float(mask[ys[inside], xs[inside]].sum() / len(xs))


def _mark(stage: Stage, piece: Piece, shown: float, stacked: bool) -> Mark:
    """The label of a die, of whose top the share `shown` can be seen."""
    top, bottom = stage.pixels(piece, floats([(0, 0, 0), (0, 0, -2)]))
    spots, _ = piece.look.pips(piece.face)
    tilt = float(np.degrees(np.arccos(min(1, stage.eye(piece)[2]))))
    width = stage.width * piece.scale
    hidden: bool | None = shown < 0.7
    if stacked or 0.7 <= shown < 0.95:
        hidden = None
    return Mark(
        face=piece.face,
        centre=(top + bottom) / 2,
        width=width,
        tilt=min(tilt, STEEPEST_OVERHEAD),
        lean=(bottom - top) / width,
        pips=stage.pixels(piece, np.pad(spots, ((0, 0), (0, 1)))),
        red=piece.face in piece.look.red_faces,
        hidden=hidden,
        stacked=stacked,
        cocked=piece.tip > 0,
        strange=piece.face == piece.look.logo,
        ignored=shown < 0.25 or tilt > STEEPEST_OVERHEAD + 3,
    )


def _perhaps_themed(rng: Generator, artwork: Artwork, piece: Piece) -> Piece:
    """The die, or the same with an emblem on its top."""
    if rng.random() > THEMED_SHARE and not piece.look.logo:
        return piece
    emblem = np.pad(artwork.any_emblem(rng)[..., 3], rng.integers(16))
    return replace(piece, look=replace(piece.look, logo=piece.face, emblem=emblem))


def _to_stack_on(rng: Generator, pieces: Sequence[Piece], many: bool) -> list[int]:
    """The numbers of the dice that get another on top."""
    if many:
        flat = [index for index, piece in enumerate(pieces) if not piece.tip]
        return [index for index in flat if rng.random() < 0.6]
    return [0] if len(pieces) > 1 and rng.random() < 0.25 else []


def painted_scene(
    rng: Generator, artwork: Artwork, real_grounds: Sequence[Array], many_stacks: bool = False
) -> Scene:
    """A random scene of dice, hands and flat clutter, seen from above."""
    close = rng.random() < 0.06  # so that the finder learns that a pip is not a die
    width = rng.uniform(60, 130) if close else rng.uniform(25, 35)
    stage = any_stage(rng, width, SIDE, min(abs(rng.normal(0, 16)), 38), rng.uniform(12, 40))
    if real_grounds and rng.random() < 0.2:
        ground = real_grounds[int(rng.integers(len(real_grounds)))]
        canvas = (
            floats(np.rot90(ground, int(rng.integers(4)))[..., rng.permutation(3)]).copy() / 255
        )
    else:
        canvas = any_ground(rng, SIDE)

    count = (
        rng.integers(1, 3) if close else rng.choice([0, 3, 5, 7, 10], p=[0.05, 0.2, 0.3, 0.3, 0.15])
    )
    looks = [any_look(rng)] * count if rng.random() < 0.3 else [any_look(rng) for _ in range(count)]
    scales = np.exp(rng.uniform(-0.25, 0.25, count)).tolist()
    if rng.random() >= 0.25:
        scales = [1.0] * count
    reach = SIDE / width * (0.25 if close else rng.uniform(0.34, 0.52))
    pieces = scatter(rng, looks, scales, reach, touching=0.45)
    if pieces and rng.random() < 0.2:
        wall_behind(rng, canvas, stage, pieces)
    for index in rng.integers(len(THINGS), size=rng.choice([0, 1, 2, 4])):
        lay(
            rng,
            canvas,
            THINGS[index],
            rng.uniform(0, SIDE, 2),
            min(width, 45) * rng.uniform(0.7, 1.3),
        )
    if rng.random() < 0.05:
        draw_hand(rng, canvas, rng.uniform(0, SIDE, 2), rng.uniform(0, 2 * np.pi), width)
    if pieces and rng.random() < 0.1:
        pieces[-1] = replace(
            pieces[-1], tip=rng.uniform(0.38, 0.78), tip_way=rng.uniform(0, 2 * np.pi)
        )
    under_another = _to_stack_on(rng, pieces, many_stacks)
    lies_on = dict(enumerate(under_another, start=len(pieces)))
    pieces += [stacked_on(rng, pieces[index]) for index in under_another]

    pieces = [_perhaps_themed(rng, artwork, piece) for piece in pieces]
    shows = stage.draw(rng, canvas, pieces)
    if pieces and rng.random() < 0.13:
        shows[cover_half(rng, canvas, stage, pieces[rng.integers(len(pieces))]) > 0.5] = -1
    scene = Scene(photograph(rng, canvas, width, rough=True), [], tops=shows.astype(np.int8))
    for index, piece in enumerate(pieces):
        shown = share_shown(stage, piece, shows == index)
        mark = _mark(stage, piece, shown, index in under_another or index in lies_on)
        mark.number, mark.lies_on = index, lies_on.get(index)
        mark.ignored |= index in under_another or not legible(scene.picture, mark)
        scene.dice.append(mark)
    return scene
