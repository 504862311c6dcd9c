"""A picture with what is known of its dice."""

from dataclasses import dataclass, field

from farkle_pi.sim.paint import Array


@dataclass(slots=True)
class Mark:
    """One die, or with face 0 a place that only looks like one. None is "not known"."""

    face: int
    centre: Array
    width: float
    red: bool | None = None
    awkward: bool | None = None  # stacked, half hidden, or with an emblem for a face
    lean: Array | None = None  # from the top face to the bottom one, in die widths
    pips: Array | None = None
    faint: bool = False  # so little shows that finding it is neither right nor wrong


@dataclass(slots=True)
class Scene:
    picture: Array
    dice: list[Mark]
    decoys: list[Mark] = field(default_factory=list)
    worded: list[Mark] = field(default_factory=list)  # dice of words, the best decoys of all
