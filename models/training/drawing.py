"""Draws a batch of scenes: most are ray-traced, and the rest painted."""

from collections.abc import Sequence

from numpy.random import Generator

from models.training.marks import Scene
from models.training.painting import painted_scene
from models.training.photos import bare_patches
from models.training.tracing.hard_scenes import hard_scene
from models.training.tracing.scenes import traced_scene
from models.training.tracing.textures import Artwork, Textures

PAINTED_SHARE = 0.2  # two ways of drawing keep the networks from learning the quirks of one


def draw_scenes(
    rng: Generator, count: int, artwork: Artwork, real: Sequence[Scene], hard: bool = False
) -> list[Scene]:
    """Random scenes. Some lie on the artwork, and some on bare parts of the real scenes."""
    tables = bare_patches(rng, real, 100)
    textures = Textures(rng, artwork, tables, each=count // 5 + 1)
    if hard:
        return [hard_scene(rng, textures) for _ in range(count)]
    return [
        painted_scene(rng, tables) if rng.random() < PAINTED_SHARE else traced_scene(rng, textures)
        for _ in range(count)
    ]
