"""Examples for the stack network: which parts of a crop show a die that lies under another.

From above, a yes or no teaches next to nothing, since only the lower die's corners show. A map of
those corners says where to look.
"""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from farkle_pi.sim.paint import Array
from farkle_pi.vision import net_io
from farkle_pi.vision.net_io import CROP, CROP_WIDTHS, LOWER_TOP, MAP, OWN_TOP
from models.training.augment import any_warp, relight
from models.training.deck import Deck
from models.training.marks import STEEPEST_OVERHEAD, Mark, Scene

LOWER_TOP_WEIGHT = 6  # It is far smaller than the die's own top.
Example = tuple[Scene, Mark]


def _sample(rng: Generator, scene: Scene, die: Mark) -> tuple[Array, Array]:
    """A crop, and the maps wanted for it. NaN stands for "anything will do"."""
    centre = die.centre + rng.normal(0, 0.06, 2) * die.width
    width = die.width * 2 ** rng.triangular(-0.3, 0, 0.3)
    upright = die.tilt is None or die.tilt > STEEPEST_OVERHEAD
    warp = any_warp(rng, CROP / (CROP_WIDTHS * width), upright)
    maps = np.zeros((2, MAP, MAP), np.float32)
    maps[OWN_TOP] = np.nan
    for layer, number in ((OWN_TOP, die.number), (LOWER_TOP, die.lies_on)):
        if scene.tops is not None and number is not None:
            top = net_io.cut((scene.tops == number).astype(np.float32), centre, warp, CROP)
            maps[layer] = cv2.resize(top, (MAP, MAP), interpolation=cv2.INTER_AREA)
    return net_io.cut(scene.picture, centre, warp, CROP), maps


class StackBatches:
    """Deals crops of dice that lie on another and of dice that do not, and scores the network."""

    def __init__(
        self,
        rng: Generator,
        drawn: Sequence[Scene],
        real: Sequence[Scene],
        pasted: Sequence[Scene],
    ) -> None:
        def dice(scenes: Sequence[Scene]) -> list[Example]:
            return [(scene, die) for scene in scenes for die in scene.dice if not die.ignored]

        def on_the_table(scenes: Sequence[Scene]) -> list[Example]:
            return [(scene, die) for scene, die in dice(scenes) if not die.stacked]

        self.rng = rng
        mapped = [scene for scene in drawn if scene.tops is not None]
        shares = [
            ([(scene, die) for scene, die in dice(mapped) if die.lies_on is not None], 19),
            ([(scene, die) for scene, die in dice(pasted) if die.stacked], 9),
            (on_the_table(pasted), 10),
            (on_the_table(mapped), 8),
            (on_the_table([scene for scene in drawn if scene.tops is None]), 7),
            (on_the_table(real), 7),
        ]
        self.decks = [(Deck(rng, examples), count) for examples, count in shares if examples]

    def loss(self, net: nn.Module) -> Tensor:
        examples = [example for deck, count in self.decks for example in deck.deal(count)]
        crops, maps = zip(*(_sample(self.rng, *example) for example in examples), strict=True)
        pictures, _ = relight(self.rng, np.stack(crops))
        given = net(torch.from_numpy(net_io.for_classifier(pictures))).float()
        wanted = torch.from_numpy(np.stack(maps))
        cells = functional.binary_cross_entropy_with_logits(
            given, wanted.nan_to_num(), reduction="none"
        )
        losses = (cells * ~wanted.isnan()).mean((2, 3))
        lower = LOWER_TOP_WEIGHT * losses[:, LOWER_TOP]
        parts = torch.split(lower.detach(), [count for _, count in self.decks])
        for (deck, _), part in zip(self.decks, parts, strict=True):
            deck.learn(part.numpy())
        return (losses[:, OWN_TOP] + lower).mean()
