"""Examples for the classifier: crops of dice, and of what is not one."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from farkle_pi.sim.paint import Array
from farkle_pi.vision import net_io
from farkle_pi.vision.net_io import CROP, CROP_WIDTHS, View
from models.training.augment import any_warp, in_a_hollow, relight
from models.training.deck import Deck
from models.training.marks import STEEPEST_OVERHEAD, Mark, Scene
from models.training.nets import Classifier

BATCH = 96
NEAR_MISSES = 4  # crops in a batch that just miss a die
LEAST_LOW_TILT = 18  # degrees: from here to STEEPEST_OVERHEAD, both views give the right face
ANY_EMBLEM = -1  # in place of a face
PIP_CELLS = CROP // 4
_TICKS = np.arange(PIP_CELLS) + 0.5
Example = tuple[Scene, Mark]


class _Sample(NamedTuple):
    """A crop and what the classifier should say of it. NaN stands for "anything will do"."""

    crop: Array
    answer: Array  # its faces are left out
    face: int
    views: tuple[bool, bool]  # those that must give the face: with neither, any may
    pips: Array


def _gap_to_dice(scene: Scene, mark: Mark) -> float:
    """How far away the nearest other die is, in widths."""
    x, y = mark.centre.tolist()
    others = (die.centre.tolist() for die in scene.dice if die is not mark)
    return min((hypot(x - other[0], y - other[1]) for other in others), default=1e9) / mark.width


def _near_miss(rng: Generator, scene: Scene, die: Mark) -> Mark:
    """A place near a die that is none: its edge, a gap, one pip, or the whole group."""
    kind = rng.random()
    if kind < 0.45:
        for _ in range(8):
            place = Mark(0, die.centre + rng.normal(0, 0.55, 2) * die.width, die.width)
            if _gap_to_dice(scene, place) > 0.55:
                place.width *= 2 ** rng.uniform(-0.6, 0.4)
                return place
    octaves = rng.uniform(-2.3, -1.15) if kind < 0.85 else rng.uniform(1.2, 1.8)
    centre = die.centre + rng.uniform(-0.45, 0.45, 2) * die.width
    if die.pips is not None and kind < 0.65:
        centre = die.pips[rng.integers(len(die.pips))]
    return Mark(0, centre, die.width * 2**octaves)


def _true_views(die: Mark, lean: Array) -> tuple[bool, bool]:
    """Whether a crop, in which the die leans so, could be from each view."""
    assert die.tilt is not None
    if die.tilt > STEEPEST_OVERHEAD:
        return False, True
    stands_upright = lean[1] > abs(lean[0]) and not die.cocked
    return True, bool(stands_upright and die.tilt > LEAST_LOW_TILT)


def _sample(rng: Generator, scene: Scene, mark: Mark, hollows: float) -> _Sample:
    gap = _gap_to_dice(scene, mark) if mark.face else 0
    looseness = min(1, max(gap, 0.4) / 0.8) if mark.face else 0.6
    shift = (rng.normal(0, 0.07, 2) * looseness).clip(-0.22, 0.22)
    growth = rng.triangular(-0.45, 0, 0.45) * looseness
    if mark.face and gap > 1 and rng.random() < 0.07:
        # The finder sometimes takes one face for the whole die.
        shift, growth = rng.uniform(-0.28, 0.28, 2), rng.uniform(0, 0.7)
    is_in_a_hollow = hollows and (gap > 1 or not mark.face) and rng.random() < hollows
    if is_in_a_hollow and mark.face:  # The finder may take the hollow for the die.
        growth = rng.uniform(-0.8, 0.1)
    width = mark.width / 2**growth
    centre = mark.centre - shift * mark.width
    is_low = mark.tilt > STEEPEST_OVERHEAD if mark.tilt is not None else scene.upright
    upright = is_low or rng.random() < 0.3
    warp = any_warp(rng, CROP / (CROP_WIDTHS * width), upright)
    crop = net_io.cut(scene.picture, centre, warp, CROP)
    if is_in_a_hollow:
        middle = warp @ (mark.centre - centre) + (CROP - 1) / 2
        crop = in_a_hollow(rng, crop, middle, CROP / CROP_WIDTHS * 2**growth)

    answer = np.full(net_io.ANSWER_SIZE, np.nan)
    pips = np.full((len(View), PIP_CELLS, PIP_CELLS), np.nan)
    flags = [mark.face > 0, mark.red, mark.hidden, mark.stacked, mark.cocked]
    answer[: len(flags)] = np.array(flags, float)
    if mark.lean is None or mark.pips is None:
        answer[net_io.STRANGE] = mark.strange if mark.face else True
        return _Sample(
            crop, answer, ANY_EMBLEM if mark.strange else mark.face, (False, False), pips
        )

    in_widths = warp * CROP_WIDTHS / CROP
    lean = in_widths @ mark.lean * width
    views = _true_views(mark, lean)
    answer[net_io.SHIFT] = in_widths @ (mark.centre - centre)
    answer[net_io.GROWTH] = growth
    if not mark.stacked and not 0.5 < gap < 0.7:
        answer[net_io.CROWDED] = gap <= 0.5
    if not mark.cocked:
        answer[net_io.IS_LOW] = views[View.LOW] / sum(views)
    answer[net_io.LEANS].reshape(len(View), 2)[list(views)] = lean
    answer[net_io.STRANGE][list(views)] = mark.strange
    if mark.strange:
        pips[list(views)] = 0
        return _Sample(crop, answer, ANY_EMBLEM, views, pips)
    if not mark.unreadable:
        spots = (mark.pips - centre) @ warp.T / 4 + PIP_CELLS / 2
        across, down = (spots[..., None] - _TICKS).transpose(1, 0, 2) ** 2
        pips[list(views)] = np.exp(-1.6 * (across[:, None] + down[..., None]).min(0))
    return _Sample(crop, answer, mark.face, views, pips)


def _yes_or_no(logits: Tensor, wanted: Tensor) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(
        logits, wanted.nan_to_num(), reduction="none"
    )
    return losses * ~wanted.isnan()


def _face_losses(given: Tensor, faces: Tensor, views: Tensor) -> Tensor:
    """How wrong each crop's face is. For what is no die, no face should stand out.

    An emblem most often stands for the 1 or the 6, so those are the guesses for one.
    """
    logs = given[:, net_io.FACES].reshape(-1, len(View), 6).log_softmax(2)
    right = logs[torch.arange(len(faces)), :, faces - 1]
    in_known_views = -(right * views).sum(1) / views.sum(1).clamp(min=1)
    is_low = given[:, net_io.IS_LOW]
    view_logs = functional.logsigmoid(torch.stack([-is_low, is_low], 1))
    in_any_view = -(right + view_logs).logsumexp(1)
    wrongness = torch.where(views.any(1), in_known_views, in_any_view)
    unevenness = -logs.mean((1, 2)) - np.log(6)
    not_1_or_6 = -logs[..., [0, 5]].mean((1, 2)) - np.log(2)
    without_pips = 0.03 * torch.where(faces == ANY_EMBLEM, not_1_or_6, unevenness)
    return torch.where(faces > 0, wrongness + 0.001 * unevenness, without_pips)


class ClassifierBatches:
    """Deals batches of crops, and scores the classifier on them."""

    def __init__(
        self, rng: Generator, drawn: Sequence[Scene], real: Sequence[Scene], hollows: float
    ) -> None:
        def dice(scenes: Sequence[Scene]) -> list[Example]:
            return [(scene, die) for scene in scenes for die in scene.dice if not die.ignored]

        def decoys(scenes: Sequence[Scene]) -> list[Example]:
            return [(scene, decoy) for scene in scenes for decoy in scene.decoys]

        self.rng, self.hollows = rng, hollows
        stacked = [(scene, die) for scene, die in dice(drawn) if die.stacked]
        awkward = [(scene, die) for scene, die in dice(drawn) if die.hidden or die.cocked]
        readable = [(scene, die) for scene, die in dice(drawn) if not die.unreadable]
        clutter = [(scene, thing) for scene in drawn for thing in scene.clutter]
        shares = [
            ([(scene, die) for scene, die in dice(real) if not die.strange], 11),
            ([(scene, die) for scene, die in dice(real) if die.strange], 4),
            (decoys(real), 6),
            (decoys(drawn), 11),
            (clutter, 6),
            (stacked, 5),
            (awkward, 4),
        ]
        self.decks = [(Deck(rng, examples), count) for examples, count in shares if examples]
        rest = BATCH - NEAR_MISSES - sum(count for _, count in self.decks)
        self.decks.append((Deck(rng, readable), rest))

    def loss(self, net: nn.Module) -> Tensor:
        assert isinstance(net, Classifier)
        rng = self.rng
        examples = [example for deck, count in self.decks for example in deck.deal(count)]
        examples += [(scene, _near_miss(rng, scene, die)) for scene, die in examples[-NEAR_MISSES:]]
        samples = [_sample(rng, scene, mark, self.hollows) for scene, mark in examples]
        crops, answers, faces, views, pips = map(np.array, zip(*samples, strict=True))
        crops, true_colours = relight(rng, crops)
        answers[~true_colours, net_io.RED] = np.nan
        wanted = torch.from_numpy(answers).float()

        given, pointed = net.with_pips(torch.from_numpy(net_io.for_classifier(crops)))
        face_weights = torch.tensor([0.15 if mark.unreadable else 1 for _, mark in examples])
        losses = _face_losses(given, torch.from_numpy(faces), torch.from_numpy(views))
        strange = _yes_or_no(given[:, net_io.STRANGE], wanted[:, net_io.STRANGE]).sum(1)
        losses += strange * torch.where(torch.from_numpy(faces) == 0, 0.03, 0.5)
        flags = _yes_or_no(given[:, net_io.FLAGS], wanted[:, net_io.FLAGS])
        awkward = flags[:, net_io.HIDDEN : net_io.CROWDED].sum(1)
        losses = losses * face_weights + flags[:, net_io.IS_DIE] + 0.5 * awkward
        counts = [count for _, count in self.decks]
        parts = torch.split(losses.detach()[:-NEAR_MISSES], counts)
        for (deck, _), part in zip(self.decks, parts, strict=True):
            deck.learn(part.numpy())

        other_flags = flags[:, [net_io.RED, net_io.CROWDED, net_io.IS_LOW]].sum(1)
        lengths = np.s_[:, net_io.GROWTH : net_io.LEANS.stop]
        slips = functional.smooth_l1_loss(
            given[lengths], wanted[lengths].nan_to_num(), reduction="none", beta=0.05
        )
        slips = (slips * ~wanted[lengths].isnan()).sum(1)
        pointing = _yes_or_no(pointed, torch.from_numpy(pips).float())
        return (losses + 0.5 * other_flags + 0.7 * slips).mean() + 14 * pointing.mean()
