"""Finds what fools the finder, for the classifier to learn from."""

from collections.abc import Iterable
from math import hypot

from numpy.random import Generator

from farkle_pi.sim.paint import floats, log_uniform
from farkle_pi.vision.nets import Nets, Peak
from models.training.marks import Mark, Scene

# The die widths to search for, in pixels, and how many decoys to keep at each.
IN_DRAWN = {13: 2, 32: 3, 110: 1}
IN_PHOTOS = {15: 12, 34: 20, 75: 6, 220: 2}


def _is_on_a_die(peak: Peak, scene: Scene, reach: float) -> bool:
    return any(
        hypot(die.centre[0] - peak.x, die.centre[1] - peak.y) < reach * max(die.width, peak.width)
        and 0.45 < peak.width / die.width < 2.2
        for die in scene.dice
    )


def _is_a_die(nets: Nets, scene: Scene, peak: Peak) -> bool:
    (look,) = nets.classify(scene.picture, [peak])
    usual_size = any(0.5 < look.width / die.width < 2 for die in scene.dice)
    if look.strange.min() > 0.5:  # Unless it is large, it may as well be a board game's counter.
        is_plain = look.width > max(scene.picture.shape) / 7
    else:
        is_plain = look.odds[:, 1:].max() > 0.75
    return peak.heat > 0.55 and look.is_die > 0.9 and usual_size and is_plain


def add_random_decoys(rng: Generator, scenes: Iterable[Scene]) -> None:
    """Give each scene a few places with no die, for when there is no finder yet."""
    for scene in scenes:
        spots = rng.uniform(0.1, 0.9, (3, 2)) * len(scene.picture)
        peaks = [Peak(x, y, log_uniform(rng, 10, 160), 0) for x, y in spots]
        clear = [peak for peak in peaks if not _is_on_a_die(peak, scene, 0.6)]
        scene.decoys = [Mark(0, floats(peak[:2]), peak.width) for peak in clear]


def add_decoys(nets: Nets, scenes: Iterable[Scene], real: bool) -> None:
    """Give each scene, as its decoys, the places where the finder sees a die that is not there."""
    reach = 0.75 if real else 0.55
    for scene in scenes:
        peaks = []
        for width, most in (IN_PHOTOS if real else IN_DRAWN).items():
            found = nets.find(scene.picture, width)
            peaks += [peak for peak in found if not _is_on_a_die(peak, scene, reach)][:most]
        scene.decoys = []
        for peak in peaks:
            # In a photograph, what plainly is a die is one that nobody labelled.
            if real and _is_a_die(nets, scene, peak):
                scene.dice.append(Mark(1, floats(peak[:2]), peak.width, tilt=0, ignored=True))
            else:
                scene.decoys.append(Mark(0, floats(peak[:2]), peak.width))
