"""Ivory dice on green felt in an even light, for tests and timings. Nothing learns from these."""

from collections.abc import Sequence

import numpy as np

from farkle_pi.sim.looks import Look
from farkle_pi.sim.paint import Array, floats, to_bytes, unit
from models.training.tracing import bodies
from models.training.tracing.records import render
from models.training.tracing.setup import Camera, Setup
from models.training.tracing.textures import Artwork, Textures

SPOTS = [(-2.6, 1.6), (0.1, 2.0), (2.5, 1.2), (-2.2, -1.5), (0.3, -0.9), (2.4, -1.9)]  # die widths


def plain_table(camera: Camera, faces: Sequence[int] = ()) -> Setup:
    """A table with up to six dice that lie well apart."""
    rng = np.random.default_rng(0)
    setup = Setup(rng, Textures(rng, Artwork(), [], each=1), camera)
    record = setup.record
    record["contrast"] = record["shine"] = record["stickers"]["size"] = 0
    record["tint"], record["grain"], record["sky"] = (0.05, 0.16, 0.02), 0.2, 0.5
    record["lamps"][0] = (unit([0.5, -0.3, 1]), 0.5, 0.3)
    record["lamps"][1]["colour"] = 0
    for face, spot in zip(faces, SPOTS, strict=False):
        setup.put(plain_die(setup), floats([*spot, 0]), yaw=0.45 * face, face=face)
    return setup


def plain_die(setup: Setup, scale: float = 1) -> Array:
    """An ivory die with black pips."""
    return bodies.resized(bodies.die_of(np.random.default_rng(2), setup.textures, Look()), scale)


def picture_of(setup: Setup) -> Array:
    """The table as a perfect camera sees it."""
    light, _ = render(setup.record, setup.textures.pixels, setup.camera.side)
    return to_bytes(np.sqrt(light.clip(0, 1)))
