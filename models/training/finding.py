"""Examples for the finder: patches of scenes, and where their dice are."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from farkle_pi.sim.paint import Array, log_uniform
from farkle_pi.vision.net_io import FINDER_DIE, STRIDE, cut, for_finder
from models.training.augment import any_warp, in_a_hollow, relight
from models.training.deck import Deck
from models.training.marks import Scene

BATCH = 32
PATCH = 64
CELLS = PATCH // STRIDE
_GRID = np.stack(np.meshgrid(np.arange(CELLS), np.arange(CELLS))).reshape(2, 1, -1) + 0.5
_EVERY_CELL = np.arange(CELLS * CELLS)


def _targets(scene: Scene, centre: Array, linear: Array, zoom: float) -> Array:
    """For each cell: heat, offset (2), size, and whether a miss there counts."""
    if not scene.dice:
        return np.array([[0.0]] * 4 + [[1.0]]).repeat(CELLS * CELLS, 1)
    spots = linear @ (np.array([die.centre for die in scene.dice]) - centre).T / STRIDE + CELLS / 2
    sizes = np.log2(np.array([die.width for die in scene.dice]) * zoom / FINDER_DIE)
    # A die that the edge cuts off is found at the edge.
    held = np.clip(spots, 0.3, CELLS - 0.3)
    outside = np.hypot(*(spots - held)) / 2**sizes
    wanted = (np.abs(sizes) < 0.8) & (outside < 0.8) & [not die.ignored for die in scene.dice]
    excused = ~wanted & (np.abs(sizes) < 1.25) & (outside < 2)
    distances = np.hypot(*(held[..., None] - _GRID)) / np.maximum(2**sizes, 0.9)[:, None]
    heats = np.clip((1.3 - distances) / 0.6, 0, 1) * wanted[:, None]
    nearest = np.where(wanted[:, None], distances, np.inf).argmin(0)
    heat = heats[nearest, _EVERY_CELL]
    counts = (heat > 0) | ~(distances[excused] < 1.8).any(0)
    return np.vstack([heat, spots[:, nearest] - _GRID[:, 0], sizes[nearest], counts])


def _patch(rng: Generator, scene: Scene, hollows: float) -> tuple[Array, Array]:
    """A patch of a scene at some zoom, and the answer wanted for it."""
    size = np.array(scene.picture.shape[1::-1])
    centre, width = rng.uniform(0.25, 0.75, 2) * size, 30.0
    marks = scene.decoys if scene.decoys and rng.random() < 0.3 else scene.dice
    marks = [die for die in marks if die.strange and die.pips is None] or marks  # overprinted
    marks = scene.clutter if scene.clutter and rng.random() < 0.25 else marks
    octaves = rng.uniform(-0.65, 0.65)
    if marks:
        mark = marks[rng.integers(len(marks))]
        width = mark.width
        if mark.face and rng.random() < 0.17:
            octaves = rng.choice([-2.3, -1.5, 1.5, 1.5, 2.3]) + rng.uniform(-0.3, 0.3)
        if rng.random() < 0.85:
            centre = mark.centre + rng.uniform(-2, 2, 2) * width / 2 ** max(octaves, 0)
        if (
            mark.face and width > 48 and rng.random() < 0.4
        ):  # so close that a pip is as wide as a die
            octaves = rng.uniform(1.3, 3.2)
    else:
        width = log_uniform(rng, 12, 130)
    zoom = FINDER_DIE * 2**octaves / width
    margin = np.minimum(0.42 * PATCH / zoom, size / 2)
    centre = np.clip(centre, margin, size - margin)
    linear = any_warp(rng, zoom, scene.upright)
    patch = cut(scene.picture, centre, linear, PATCH)
    if hollows and marks and rng.random() < hollows:
        middle = linear @ (mark.centre - centre) + (PATCH - 1) / 2
        patch = in_a_hollow(rng, patch, middle, width * zoom)
    return patch, _targets(scene, centre, linear, zoom)


class FinderBatches:
    """Deals batches of patches, and scores the finder on them."""

    def __init__(
        self, rng: Generator, drawn: Sequence[Scene], real: Sequence[Scene], hollows: float
    ) -> None:
        self.rng, self.hollows = rng, hollows
        themed = [scene for scene in real if any(die.strange for die in scene.dice)]
        plain = [scene for scene in real if not any(die.strange for die in scene.dice)]
        self.decks = [(Deck(rng, some), count) for some, count in ((plain, 6), (themed, 2)) if some]
        self.decks.append((Deck(rng, drawn), BATCH - sum(count for _, count in self.decks)))

    def loss(self, net: nn.Module) -> Tensor:
        scenes = [scene for deck, count in self.decks for scene in deck.deal(count)]
        patches, targets = zip(
            *(_patch(self.rng, scene, self.hollows) for scene in scenes), strict=True
        )
        pictures, _ = relight(self.rng, np.stack(patches))
        cells = net(torch.from_numpy(for_finder(pictures))).float().flatten(2)
        wanted = torch.from_numpy(np.stack(targets)).float()
        logit, heat = cells[:, 0], wanted[:, 0]
        surprise = functional.binary_cross_entropy_with_logits(logit, heat, reduction="none")
        misses = (surprise * (logit.sigmoid() - heat).abs() * wanted[:, 4]).sum(1)
        slips = functional.smooth_l1_loss(cells[:, 1:], wanted[:, 1:4], reduction="none", beta=0.1)
        slips = slips[:, 0] + slips[:, 1] + 2 * slips[:, 2]
        hardness = (misses / (heat.sum(1) + 4)).detach().split([count for _, count in self.decks])
        for (deck, _), losses in zip(self.decks, hardness, strict=True):
            deck.learn(losses.numpy())
        total: Tensor = (misses.sum() + 0.4 * (slips * heat).sum()) / heat.sum().clamp(min=BATCH)
        return total
