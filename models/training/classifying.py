"""Lessons for the classifier: crops of dice, and of what is not one."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from farkle_pi.sim.paint import Array
from farkle_pi.vision import net_io as views
from farkle_pi.vision.net_io import CROP, CROP_WIDTHS
from models.training.augment import any_warp, relight
from models.training.deck import Deck
from models.training.marks import Mark, Scene
from models.training.nets import Classifier

BATCH = 64
BESIDE = 5  # crops in a batch that just miss a die
PIP_CELLS = CROP // 4
_GRID = np.stack(np.meshgrid(np.arange(PIP_CELLS), np.arange(PIP_CELLS)), -1).reshape(-1, 2) + 0.5
Example = tuple[Scene, Mark]


def _beside(rng: Generator, scene: Scene, die: Mark) -> Mark:
    """A place near a die that is none: its side, a gap, one pip, or the whole group."""
    kind = rng.random()
    if kind < 0.6:
        centres = np.array([other.centre for other in scene.dice])
        for attempt in range(8):
            on_side = die.lean is not None and not attempt and np.hypot(*die.lean) > 0.45
            away = rng.normal(0, 0.55, 2)
            if on_side and die.lean is not None:
                away = die.lean * (0.5 + 0.5 / np.hypot(*die.lean)) + away * 0.2
            centre = die.centre + away * die.width
            if np.hypot(*(centres - centre).T).min() > 0.48 * die.width:
                return Mark(0, centre, die.width * 2 ** rng.uniform(-0.6, 0.4))
    octaves = rng.uniform(-2, -1.15) if kind < 0.85 else rng.uniform(1.2, 1.8)
    return Mark(0, die.centre + rng.uniform(-0.35, 0.35, 2) * die.width, die.width * 2**octaves)


def _crop(rng: Generator, scene: Scene, mark: Mark) -> tuple[Array, Array, Array]:
    """A crop, the answer wanted and the map of its pips. NaN is "anything will do"."""
    loose = 1 if mark.face or any(mark is die for die in scene.worded) else 0.5
    shift = np.clip(rng.normal(0, 0.065 * loose, 2), -0.2, 0.2)
    growth = rng.triangular(-0.48, 0, 0.48) * loose
    width, centre = mark.width / 2**growth, mark.centre - shift * mark.width
    linear = any_warp(rng, CROP / (CROP_WIDTHS * width))
    answer, pips = np.full(views.ANSWER_SIZE, np.nan), np.full(PIP_CELLS**2, np.nan)
    answer[0] = mark.face
    answer[[views.RED, views.AWKWARD]] = np.array([mark.red, mark.awkward], float)
    if mark.lean is not None and mark.pips is not None:
        in_widths = linear * CROP_WIDTHS / CROP
        answer[views.SHIFT] = in_widths @ (mark.centre - centre)
        answer[views.GROWTH] = growth
        answer[views.LEAN] = in_widths @ mark.lean * width
        if not mark.awkward:
            spots = (mark.pips - centre) @ linear.T / 4 + PIP_CELLS / 2
            pips = np.exp(-((_GRID[:, None] - spots) ** 2).sum(2).min(1) * 1.6)
    return views.cut(scene.picture, centre, linear, CROP), answer, pips


def _yes_or_no(logits: Tensor, wanted: Tensor) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(
        logits, wanted.nan_to_num(), reduction="none"
    )
    return losses * ~wanted.isnan()


def _face_losses(logits: Tensor, wanted: Tensor) -> Tensor:
    logs = logits.log_softmax(1)
    exact = -logs.gather(1, wanted[:, :1].long())[:, 0]
    # An awkward die need only be seen as a die.
    loose = -logs[:, 1:].logsumexp(1) + 0.1 * exact
    return torch.where(wanted[:, views.AWKWARD] == 1, loose, exact) - 0.002 * logs.mean(1)


class ClassifierLessons:
    def __init__(self, rng: Generator, drawn: Sequence[Scene], real: Sequence[Scene]) -> None:
        def dice(scenes: Sequence[Scene]) -> list[Example]:
            return [(scene, die) for scene in scenes for die in scene.dice if not die.faint]

        def decoys(scenes: Sequence[Scene]) -> list[Example]:
            return [(scene, decoy) for scene in scenes for decoy in scene.decoys]

        self.rng = rng
        awkward = [(scene, die) for scene, die in dice(drawn) if die.awkward]
        worded = [(scene, die) for scene in drawn for die in scene.worded]
        shares = [(dice(real), 9), (decoys(real), 3), (decoys(drawn), 9), (awkward, 4), (worded, 6)]
        self.decks = [(Deck(rng, cards), count) for cards, count in shares if cards]
        rest = BATCH - BESIDE - sum(count for _, count in self.decks)
        self.decks.append((Deck(rng, dice(drawn)), rest))

    def loss(self, net: nn.Module) -> Tensor:
        assert isinstance(net, Classifier)
        rng = self.rng
        examples = [example for deck, count in self.decks for example in deck.deal(count)]
        near = [*examples[:1], *examples[1 - BESIDE :]]
        examples += [(s, _beside(rng, s, die) if die.face else die) for s, die in near]
        crops, answers, pips = map(np.stack, zip(*(_crop(rng, *e) for e in examples), strict=True))
        crops, true_colours = relight(rng, crops)
        answers[~true_colours, views.RED] = np.nan

        given, features = net.look(torch.from_numpy(views.for_classifier(crops)))
        wanted = torch.from_numpy(answers).float()
        losses = _face_losses(given[:, views.FACES], wanted)
        flags = [views.RED, views.AWKWARD]
        losses = losses + 0.8 * _yes_or_no(given[:, flags], wanted[:, flags]).sum(1)
        parts = torch.split(losses.detach(), [*(count for _, count in self.decks), BESIDE])
        for (deck, _), part in zip(self.decks, parts, strict=False):
            deck.learn(part.numpy())
        shape = np.s_[:, views.SHIFT.start :]
        slips = functional.smooth_l1_loss(
            given[shape], wanted[shape].nan_to_num(), reduction="none", beta=0.05
        )
        pointing = _yes_or_no(net.pips(features).flatten(1), torch.from_numpy(pips).float())
        return (
            losses.mean()
            + 0.7 * (slips * ~wanted[shape].isnan()).sum(1).mean()
            + 5 * pointing.mean()
        )
