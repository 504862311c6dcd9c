"""A picture for training, and what is known about it. Places and widths are in its pixels."""

from dataclasses import dataclass, field

from farkle_pi.sim.paint import Array

STEEPEST_OVERHEAD = 46  # degrees: a view any lower than this is only ever shown upright


@dataclass
class Mark:
    """A die, or with face 0 a place that is none. None stands for "not known"."""

    face: int
    centre: Array  # of the body
    width: float
    tilt: float | None = None  # degrees from overhead at which the table is seen here
    lean: Array | None = None  # from the middle of the top to that of the bottom, in widths
    pips: Array | None = None  # of the top
    red: bool | None = None
    hidden: bool | None = None  # part of the top cannot be seen
    stacked: bool | None = None  # on or under another die
    cocked: bool | None = None
    strange: bool | None = None  # the top shows something else than pips
    ignored: bool = False  # too little shows to teach either that it is a die or that it is none
    number: int | None = None  # what stands for it in its scene's `tops`
    lies_on: int | None = None  # the number of the die under it

    @property
    def unreadable(self) -> bool:
        return bool(self.hidden or self.stacked or self.cocked)


@dataclass
class Scene:
    picture: Array
    dice: list[Mark]
    clutter: list[Mark] = field(default_factory=list)  # things about as large as a die
    decoys: list[Mark] = field(default_factory=list)  # places that the finder took for dice
    tops: Array | None = None  # for each pixel, the number of the die whose top it shows

    @property
    def upright(self) -> bool:
        """Whether the view is so low that the picture makes no sense when it is turned."""
        return any(die.tilt is None or die.tilt > STEEPEST_OVERHEAD for die in self.dice)
