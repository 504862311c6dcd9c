"""Throws dice into a tray with the MuJoCo physics engine. Places are millimetres from a corner."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from math import acos, atan2, cos, hypot, radians, sin, tau
from random import Random
from typing import Any

import mujoco
import numpy as np

from farkle_pi.sim.acts import DIE, TRAY, Cube
from farkle_pi.sim.film import FRAME

METRES = 0.001  # in a millimetre
WALL_HEIGHT = 32.0
CORNER_RADIUS = 1.6
STEPS_A_FRAME = 60
LONGEST_THROW = 45  # frames
LIVELY_FRAMES = 9  # Later contacts are damped, or a die could rock on its edge for ever.
COCKED_ABOVE = radians(12)
# The direction in which each face looks, when the 1 is on top
FACE_AXES = np.array([(0, 0, 1), (1, 0, 0), (0, 1, 0), (0, -1, 0), (-1, 0, 0), (0, 0, -1)], float)


@dataclass(frozen=True)
class Surface:
    """What a tray is lined with. Less damping gives more bounce."""

    friction: float
    damping: float


SURFACES = {"felt": Surface(0.7, 0.4), "cork": Surface(0.55, 0.3), "wood": Surface(0.35, 0.25)}


@dataclass(frozen=True)
class Toss:
    """What became of the dice: first those that lay in the tray, and then those thrown."""

    rest: list[Cube | None]  # None for a die that left the tray
    flight: tuple[tuple[Cube, ...], ...]  # the dice in view, at each frame on the way
    released_at: tuple[float, float]


def is_cocked(die: Cube) -> bool:
    """Whether a die leans on something, or lies on another."""
    return die.tip > COCKED_ABOVE or die.height > DIE / 2


@cache
def _model(count: int) -> Any:
    spec = mujoco.MjSpec()
    spec.option.timestep = FRAME / STEPS_A_FRAME
    spec.option.cone = mujoco.mjtCone.mjCONE_ELLIPTIC
    world, half = spec.worldbody, TRAY / 2 * METRES
    world.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=[1, 1, 1], priority=1)
    for turn in range(4):
        outwards = np.array([cos(turn * tau / 4), sin(turn * tau / 4), 0])
        world.add_geom(
            type=mujoco.mjtGeom.mjGEOM_BOX,
            size=[0.002, half + 0.004, WALL_HEIGHT * METRES],
            pos=outwards * (half + 0.002),
            euler=[0, 0, 90 * turn],
        )
    # Each corner of a die is a small ball, of which six points are kept.
    inner = DIE / 2 - CORNER_RADIUS
    points = [
        np.array(corner) * (inner + CORNER_RADIUS * np.array(direction)) * METRES
        for corner in product((-1, 1), repeat=3)
        for direction in (*np.eye(3), *(1 - np.eye(3)) / 2**0.5)
    ]
    spec.add_mesh(name="die", uservert=np.ravel(points))
    for _ in range(count):
        body = world.add_body()
        body.add_freejoint()
        body.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname="die", friction=[0.25, 0, 0])
    return spec.compile()


def _pose_of(die: Cube) -> list[float]:
    upright, quaternion = np.zeros(4), np.zeros(4)
    mujoco.mju_quatZ2Vec(upright, FACE_AXES[die.face - 1])
    mujoco.mju_negQuat(upright, upright.copy())
    mujoco.mju_mulQuat(quaternion, np.array([cos(die.yaw / 2), 0, 0, sin(die.yaw / 2)]), upright)
    place = np.array([die.x - TRAY / 2, die.y - TRAY / 2, DIE / 2]) * METRES
    return [*place, *quaternion]


def _cube_of(pose: Any) -> Cube | None:
    x, y, z = (float(metres / METRES) for metres in pose[:3])
    if max(abs(x), abs(y)) > TRAY / 2:
        return None
    turn = np.zeros(9)
    mujoco.mju_quat2Mat(turn, pose[3:])
    looks = FACE_AXES @ turn.reshape(3, 3).T
    top = int(np.argmax(looks[:, 2]))
    side = looks[1 if top in (0, 5) else 0]
    tip = acos(min(1, looks[top, 2]))
    yaw = atan2(side[1], side[0]) % (tau / 4)
    return Cube(top + 1, x + TRAY / 2, y + TRAY / 2, yaw, tip=tip, height=max(0, z - DIE / 2))


def _as_it_was(now: Cube | None, before: Cube) -> Cube | None:
    """The very same die, if it has not been touched."""
    if now and now.face == before.face and hypot(now.x - before.x, now.y - before.y) < 0.5:
        return before if now.tip < COCKED_ABOVE else now
    return now and replace(now, owner=before.owner)


def toss(
    rng: Random, lying: Sequence[Cube], count: int, facing: float, speed: float, surface: Surface
) -> Toss:
    """Let `count` dice roll off a hand, from the side of the tray of a player who faces so.

    Args:
        facing: The direction of the throw, in radians.
        speed: Of the hand, in metres a second.
    """
    model = _model(len(lying) + count)
    model.geom_friction[0, 0] = surface.friction
    data = mujoco.MjData(model)
    ahead = np.array([cos(facing), sin(facing), 0])
    across = np.array([-sin(facing), cos(facing), 0])
    hand = -ahead * rng.uniform(0.025, 0.06) + across * rng.uniform(-0.035, 0.035)
    poses, speeds = [_pose_of(die) for die in lying], [[0.0] * 6 for _ in lying]
    height = rng.uniform(0.035, 0.07)
    for number in range(count):  # They leave the hand in two layers of three.
        place = hand + across * 0.029 * ((number + 1) % 3 - 1) - ahead * 0.02 * (number // 3)
        place[2] = height + 0.022 * (number // 3)
        turn = np.array([rng.gauss(0, 1) for _ in range(4)])
        poses.append([*place, *turn / np.linalg.norm(turn)])
        velocity = ahead * speed * rng.uniform(0.8, 1.2) + across * rng.gauss(0, 0.12)
        speeds.append([*velocity, *(rng.gauss(0, 30 * speed) for _ in range(3))])
    data.qpos[:], data.qvel[:] = np.ravel(poses), np.ravel(speeds)
    flight: list[list[Cube | None]] = []
    for frame in range(LONGEST_THROW):
        is_lively = frame < LIVELY_FRAMES
        model.geom_solref[:] = 0.005, 0.2 if is_lively else 1
        model.geom_solref[0] = 0.005, surface.damping if is_lively else 1
        mujoco.mj_step(model, data, STEPS_A_FRAME)
        dice = [_cube_of(pose) for pose in data.qpos.reshape(-1, 7)]
        dice[: len(lying)] = map(_as_it_was, dice, lying)
        flight.append(dice)
        motions = np.abs(data.qvel.reshape(-1, 6))[[die is not None for die in dice]]
        if (motions < [0.004] * 3 + [0.4] * 3).all():
            break
    x, y = hand[:2] / METRES + TRAY / 2
    in_view = tuple(tuple(die for die in dice if die) for dice in flight[:-1])
    return Toss(flight[-1], in_view, (float(x), float(y)))
