"""Draws a batch of scenes: most are ray-traced, and the rest painted."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from numpy.random import Generator

from farkle_pi.sim.paint import Array
from models.training.marks import Scene
from models.training.painting import painted_scene
from models.training.tracing.hard_scenes import hard_scene, stack_scene
from models.training.tracing.scenes import traced_scene
from models.training.tracing.textures import Artwork, Textures

PAINTED_SHARE = 0.2  # two ways of drawing keep the networks from learning the quirks of one


class Mix(Enum):
    """Which scenes to draw."""

    USUAL = auto()
    HARD = auto()
    STACKS = auto()


def draw_scenes(
    rng: Generator, count: int, artwork: Artwork, tables: Sequence[Array], mix: Mix
) -> list[Scene]:
    """Random scenes. Some lie on the artwork, and some on `tables`, cut from photographs."""
    textures = Textures(rng, artwork, tables, each=count // 5 + 1)

    def scene() -> Scene:
        if mix is Mix.HARD:
            return hard_scene(rng, textures)
        if mix is Mix.STACKS:
            if rng.random() < 2 * PAINTED_SHARE:
                return painted_scene(rng, artwork, tables, many_stacks=True)
            return stack_scene(rng, textures)
        is_painted = rng.random() < PAINTED_SHARE
        return painted_scene(rng, artwork, tables) if is_painted else traced_scene(rng, textures)

    scenes = [scene() for _ in range(count)]
    # The maps of the tops take much memory, and are needed only where stacks are many.
    return scenes if mix is Mix.STACKS else [replace(scene, tops=None) for scene in scenes]
