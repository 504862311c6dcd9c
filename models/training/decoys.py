"""Finds what fools the finder, for the classifier to learn from."""

from collections.abc import Iterable

import numpy as np

from farkle_pi.sim.paint import floats
from farkle_pi.vision.nets import Nets, Peak
from models.training.marks import Mark, Scene


def _on_a_die(peak: Peak, scene: Scene, reach: float) -> bool:
    return any(
        np.hypot(*(die.centre - (peak.x, peak.y))) < reach * max(die.width, peak.width)
        and (die.faint or 0.45 < peak.width / die.width < 2.2)
        for die in scene.dice
    )


def add_decoys(nets: Nets, scenes: Iterable[Scene], widths: tuple[float, ...], real: bool) -> None:
    for scene in scenes:
        peaks = [peak for width in widths for peak in nets.find(scene.picture, width)[:40]]
        scene.decoys = []
        for peak in peaks:
            # Photographs may be so steep that a side cannot be told from the top.
            if _on_a_die(peak, scene, 0.9 if real else 0.55):
                continue
            # In a photograph, something that plainly has pips is a die that nobody labelled.
            if real and peak.heat > 0.5 and nets.look(scene.picture, peak).odds[1:].max() > 0.95:
                scene.dice.append(Mark(1, floats(peak[:2]), peak.width, faint=True))
            else:
                scene.decoys.append(Mark(0, floats(peak[:2]), peak.width))
