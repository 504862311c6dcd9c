"""Sets out a scene for the tracer: camera, lamps, table and bodies. Lengths are in die widths."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from farkle_pi.sim.paint import Array, floats, heading, log_uniform, unit
from models.training.tracing import bodies
from models.training.tracing.records import MOST_BODIES, MOST_STICKERS, SCENE
from models.training.tracing.textures import Textures

UP = floats([0, 0, 1])
# The rotation vectors that bring faces 1 to 6 to the top, in quarter turns.
_FACE_UP = floats([(0, 0, 0), (0, -1, 0), (1, 0, 0), (-1, 0, 0), (0, 1, 0), (2, 0, 0)])


def turned_by(vector: Array) -> Array:
    """The matrix of a rotation vector."""
    return floats(cv2.Rodrigues(np.asarray(vector, float))[0])


def _along(angle: float) -> Array:
    return floats([np.cos(angle), np.sin(angle), 0])


@dataclass(frozen=True)
class Camera:
    side: int  # of the picture, in pixels
    die_pixels: float  # to a die in the middle of it
    tilt: float  # degrees from overhead
    distance: float


@dataclass
class Placed:
    """A body in the scene. Its `face` is 0 unless it is a die."""

    index: int
    foot: Array  # the spot on the table under its centre
    yaw: float
    half: float
    face: int = 0
    stacked: bool = False
    cocked: bool = False
    lies_on: int | None = None  # the index of the die under it


class Setup:
    """One scene as it is being set out."""

    def __init__(self, rng: Generator, textures: Textures, camera: Camera) -> None:
        self.rng = rng
        self.textures = textures
        self.camera = camera
        self.record = np.zeros((), SCENE)
        self.placed: list[Placed] = []
        self._aim_camera()
        self._light_lamps()
        self._lay_table()

    def _aim_camera(self) -> None:
        record, distance = self.record, self.camera.distance
        ahead = floats(
            [0, np.sin(np.radians(self.camera.tilt)), -np.cos(np.radians(self.camera.tilt))]
        )
        record["eye"] = UP / 2 - ahead * distance
        record["ahead"], record["right"] = ahead, (1, 0, 0)
        record["down"] = (0, ahead[2], -ahead[1])
        record["focal"] = distance * self.camera.die_pixels

    def project(self, points: Array) -> tuple[Array, Array]:
        """The pixels of some points, and how many pixels a die's width takes at each."""
        record = self.record
        away = points - record["eye"]
        scales = record["focal"] / np.maximum(away @ record["ahead"], 0.5)
        flat = np.stack([away @ record["right"], away @ record["down"]], -1)
        return flat * scales[..., None] + (self.camera.side - 1) / 2, scales

    def any_spot(self, margin: float = 0) -> Array:
        """A spot on the table that is in view. The margin is a share of the picture."""
        record = self.record
        x, y = self.rng.uniform(margin - 0.5, 0.5 - margin, 2) * self.camera.side
        ray = record["right"] * x + record["down"] * y + record["ahead"] * record["focal"]
        steps = (record["eye"][2] - 0.5) / max(-ray[2], 0.2 * record["focal"])
        return floats((record["eye"] + ray * steps) * (1, 1, 0))

    def _light_lamps(self) -> None:
        rng, record = self.rng, self.record
        ambient = log_uniform(rng, 0.1, 0.9)
        record["sky"] = ambient * rng.uniform(0.88, 1.12, 3)
        second = rng.choice([0, 0, rng.uniform(0.1, 0.5)])
        for lamp, share in zip(record["lamps"], (1 - second, second), strict=True):
            slope = np.radians(rng.uniform(0, 72))
            towards = _along(rng.uniform(0, 2 * np.pi)) * np.sin(slope) + UP * np.cos(slope)
            if rng.random() < 0.12:  # a flash, or a lamp that glares off the tops
                towards = -record["ahead"] * (1, rng.choice([1, 1, -1]), 1)
                towards[:2] += rng.normal(0, 0.2, 2)
            lamp["towards"] = unit(towards)
            lamp["spread"] = log_uniform(rng, 0.03, 0.7)
            warmth = floats([rng.uniform(0.75, 1.1), 1, rng.uniform(0.95, 1.15)])
            lamp["colour"] = warmth * (1 - ambient) * share / max(lamp["towards"][2], 0.6)

    def _lay_table(self) -> None:
        rng, record = self.rng, self.record
        record["texture"] = self.textures.pick(rng, "ground", "ground", "picture")
        size = log_uniform(rng, 3, 16)
        record["cosine"], record["sine"] = heading(rng.uniform(0, 2 * np.pi)) / size
        record["contrast"] = rng.choice([1, rng.uniform(0.1, 1), 0.03], p=[0.6, 0.17, 0.23])
        texture = self.textures.pixels[int(record["texture"]), ::16, ::16, :3]
        plain = record["contrast"] < 1
        record["tint"] = (
            bodies.any_paint(rng) if plain else bodies.linear(texture.mean((0, 1)) / 255)
        )
        record["grain"] = rng.random() ** 3 * 1.4
        record["grain_scale"] = log_uniform(rng, 6, 25)
        record["shine"] = rng.choice(
            [0, rng.uniform(0.3, 1.5), rng.uniform(2, 5)], p=[0.65, 0.3, 0.05]
        )
        record["roughness"] = log_uniform(rng, 0.08, 0.5)
        for sticker in record["stickers"][: rng.choice([0, 0, 1, 2, 3, MOST_STICKERS])]:
            sticker["texture"] = self.textures.pick(rng, "cut-out", "cut-out", "print", "dirt")
            sticker["x"], sticker["y"], _ = self.any_spot()
            sticker["size"] = log_uniform(rng, 1.2, 8)
            sticker["cosine"], sticker["sine"] = heading(rng.uniform(0, 2 * np.pi))

    def is_free(self, foot: Array, half: Array, yaw: float) -> bool:
        """Whether a body can lie here without running into another."""

        def outline(at: Array, reach: Array, angle: float) -> "cv2.typing.RotatedRect":
            return (at[:2] * 100).tolist(), (reach[:2] * 194).tolist(), float(np.degrees(angle))

        wanted = outline(foot, half, yaw)
        for other in self.placed:
            taken = outline(other.foot, self.record["bodies"][other.index]["half"], other.yaw)
            if cv2.rotatedRectangleIntersection(wanted, taken)[0]:
                return False
        return len(self.placed) < MOST_BODIES - 4

    def put(
        self, body: Array, foot: Array, yaw: float, face: int = 0, tip: Array | None = None
    ) -> Placed:
        """Add a body, with a face up if it is a die, and tipped by a rotation vector."""
        pose = turned_by(UP * yaw)
        if face:
            pose = pose @ turned_by(_FACE_UP[face - 1] * np.pi / 2)
        if tip is not None:
            pose = turned_by(tip) @ pose
        index = len(self.placed)
        self.record["bodies"][index] = body
        self.record["count"] = index + 1
        added = self.record["bodies"][index]
        core = body["half"] - body["rounding"]
        height = min(np.abs(pose[2]) @ core + body["rounding"], body["ball"])
        added["centre"] = foot + UP * height
        added["x_axis"], added["y_axis"], added["z_axis"] = pose.T
        added["ball"] = min(body["ball"], np.linalg.norm(core) + body["rounding"] + 0.04)
        self.placed.append(Placed(index, foot, yaw, float(body["half"][:2].min()), face))
        return self.placed[-1]

    def _beside(self, other: Placed, half: float) -> tuple[Array, float]:
        """The spot and yaw of a die that touches another, or nearly."""
        rng = self.rng
        way = other.yaw + rng.integers(4) * np.pi / 2
        askew = rng.uniform(-0.78, 0.78) if rng.random() < 0.5 else rng.normal(0, 0.03)
        apart = other.half + half * (abs(np.cos(askew)) + abs(np.sin(askew)))
        slide = _along(way + np.pi / 2) * rng.choice([0, rng.normal(0, 0.4)])
        spot = other.foot + _along(way) * apart * rng.choice([1, rng.uniform(1, 1.4)]) + slide
        return spot, way + askew + rng.integers(4) * np.pi / 2

    def stack(self, die: Array, face: int, under: Placed) -> None:
        """Put a die on top of another."""
        rng = self.rng
        foot = under.foot + _along(rng.uniform(0, 2 * np.pi)) * rng.uniform(0.05, 0.42)
        upper = self.put(die, foot + UP * 2 * under.half, rng.uniform(0, 2 * np.pi), face)
        upper.stacked = under.stacked = True
        upper.lies_on = under.index

    def cock(self, die: Array, face: int, against: Placed | None) -> None:
        """Tip a die against another, or against nothing that shows."""
        rng = self.rng
        way, foot = rng.uniform(0, 2 * np.pi), self.any_spot(0.1)
        if against:
            way = against.yaw + rng.integers(4) * np.pi / 2
            foot = against.foot + _along(way) * (against.half + die["half"][0]) * 1.14
        yaw = way + rng.normal(0, 0.15)
        if self.is_free(foot, die["half"], way):
            tip = _along(way + rng.choice([-1, 1]) * np.pi / 2) * np.radians(rng.uniform(22, 44))
            self.put(die, foot, yaw, face, tip).cocked = True

    def drop(self, die: Array, face: int, margin: float, beside: Placed | None = None) -> None:
        """Lay a die flat, anywhere or beside another. It is left out if the place is taken."""
        rng = self.rng
        foot = self.any_spot(margin)
        yaw = rng.uniform(0, 2 * np.pi)
        if rng.random() < 0.15:  # set down square to the camera
            yaw = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.1)
        if beside:
            foot, yaw = self._beside(beside, float(die["half"][0]))
        if self.is_free(foot, die["half"], yaw):
            self.put(die, foot, yaw, face)

    def add_wall(self) -> None:
        """A wall of the tray, close behind the outermost die."""
        rng = self.rng
        wall = bodies.any_wall(rng, self.textures)
        angle = rng.uniform(0, 2 * np.pi) if self.camera.tilt < 30 else rng.uniform(0, np.pi)
        reach = max((die.foot @ _along(angle) + 1.25 * die.half for die in self.placed), default=1)
        out = reach + wall["half"][0] + rng.choice([0, rng.uniform(0, 1.5)])
        self.put(wall, _along(angle) * out, angle)

    def add_clutter(self, count: int) -> None:
        """Lay things that are no dice wherever there is room. Some come in rows, like keys."""
        rng = self.rng
        for _ in range(count):
            body = bodies.any_clutter(rng, self.textures)
            foot, yaw = self.any_spot(), rng.uniform(0, 2 * np.pi)
            length = body["half"][0]
            in_a_row = rng.integers(2, 6) if length < 1 and rng.random() < 0.2 else 1
            for number in range(in_a_row):
                here = foot + _along(yaw) * number * length * 2.2
                if self.is_free(here, body["half"], yaw):
                    self.put(body, here, yaw)

    def cover_a_die(self) -> None:
        """Hold a finger or a thing partly over the first die."""
        rng = self.rng
        body = bodies.any_clutter(
            rng, self.textures, rng.choice(["finger", "finger", "rod", "coin"])
        )
        yaw = rng.uniform(0, 2 * np.pi)
        die = self.placed[0]
        foot = die.foot + _along(yaw) * (body["half"][0] + rng.uniform(-0.25, 0.1))
        self.put(body, foot + UP * 2 * die.half, yaw)
