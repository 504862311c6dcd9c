"""When a look counts as a die, and when a die counts as sure.

models/README.md says which pictures the thresholds were set on.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import dist, exp, hypot, log, log2
from statistics import median

import numpy as np

from farkle_pi.events.camera_events import About, Die, Reason
from farkle_pi.vision.net_io import Array, View
from farkle_pi.vision.nets import Look

# Of presence
FAINT_MISS = -4.0
NEAR_MISS = -0.7
IS_A_DIE = 1.0
SURELY_A_DIE = 3.0
SURELY_WITH_CRISP_PIPS = 2.0
STRANGE_COST = 1.2  # Far more things look like a die with a picture than like one with pips.
TAUGHT = 5.0  # is added for a top that a lesson names

# Of chances
TUMBLING_HEAT = 0.3
FINDER_SUSPECTS = 0.6
FINDER_INSISTS = 0.85
SURE_FACE = 0.92
SURE_THIN_FACE = 0.995  # for a top that is seen as a thin strip
CRISP_FACE = 0.98
CRISP_THIN_FACE = 0.999
HIDDEN = 0.4
STACKED = 0.5
COCKED = 0.6
CROWDED = 0.5
STRANGE = 0.4  # of a top without pips: with more, its face is unknown
STRANGE_SIX = 0.015  # Two lines of print are very like a 6.
SURELY_STRANGE = 0.8

# In die widths
ODD_LEAN = 0.35  # from the lean of the other dice: about 20 degrees
UPRIGHT_LEAN = 0.15  # a die that shows so little of its sides is seen from above
NEAREST_CAMERA = 5
EDGE = 0.36  # any nearer the picture's edge, and outer pips are cut
SAME_DIE = 0.55
FARTHEST_APART = 25  # about 40 cm
CLOSEST_DICE = 0.72  # flat dice cannot lie closer, with room for error
SLANTED_LEAN = 0.75
LONG_LEAN = 0.9  # a camera about 65 degrees from overhead
LONGEST_LEAN = 1.0  # the top is all but edge-on

SMALLEST_DIE = 13  # pixels
CLEAR_DIE = 26  # pixels
USUAL_SIZES = 0.7  # octaves from the other dice, within which size is no evidence
STRONGEST_VOTE = 4.0  # of one die on the view, and the weight of a remembered view

_NEARNESSES = np.linspace(0, 1 / NEAREST_CAMERA, 16)


def _logit(chance: float) -> float:
    return log((chance + 0.002) / (1.002 - chance))


def chance_of_low_view(looks: Sequence[Look], remembered: View | None) -> float:
    """All the dice in a picture share one camera, so they vote on where it is."""
    votes = {None: 0.0, View.OVERHEAD: -STRONGEST_VOTE, View.LOW: STRONGEST_VOTE}[remembered]
    for look in looks:
        vote = max(-STRONGEST_VOTE, min(_logit(look.is_low), STRONGEST_VOTE))
        if hypot(*look.leans[View.OVERHEAD]) < UPRIGHT_LEAN:
            vote = min(vote, 0) - 1
        votes += vote * look.is_die * min(1, 2 * look.heat) * (1 - look.cocked)
    return 1 / (1 + exp(-1.5 * votes))


def may_be_tumbling(look: Look, die_size: float) -> bool:
    """Whether this is a die of that width, although it may be blurred or on its edge."""
    is_found = look.heat > TUMBLING_HEAT and look.is_die > 0.5
    return is_found and abs(log2(look.width / die_size)) < USUAL_SIZES


@dataclass(slots=True)
class Candidate:
    """A look, as it reads once the view is known."""

    look: Look
    odds: list[float]  # of faces 1 to 6
    lean: tuple[float, float]
    presence: float  # the evidence that it is a die, like a log of odds
    strange: float = 0.0  # the chance that its top shows something else than pips
    is_a_rival: bool = False  # It overlaps a die, so it raises doubt and is never counted.

    @classmethod
    def of(cls, look: Look, low_view: float, usual_width: float | None = None) -> "Candidate":
        """`low_view` is the chance that the view is low."""
        odds = [above + (low - above) * low_view for above, low in look.odds.T.tolist()]
        above, low = look.strange.tolist()
        strange = above + (low - above) * low_view
        lean_x, lean_y = look.leans[View.LOW if low_view > 0.5 else View.OVERHEAD].tolist()
        # Clutter seldom shows one face clearly, and is seldom the size of the dice.
        octaves = abs(log2(look.width / (usual_width or look.width)))
        oddness = 2.5 * min(max(0, octaves - USUAL_SIZES), 1.5)
        # A small blur of anything can look like a small die.
        smallness = 2.5 * max(0, log2(CLEAR_DIE / look.width))
        of_pips = 0.7 * _logit(look.heat) + _logit(look.is_die) + 2.5 * log(max(odds))
        # Without pips the classifier has little to go by, so the finder's word counts for more.
        of_a_body = 1.8 * _logit(look.heat) + 0.7 * _logit(look.is_die) - STRANGE_COST
        evidence = (1 - strange) * of_pips + strange * of_a_body
        presence = evidence - oddness - smallness
        return cls(look, odds, (lean_x, lean_y), presence, strange)

    def guessed(self, face: int) -> "Candidate":
        """This, with a better guess at what its top stands for."""
        return replace(self, odds=[0.5 if other == face else 0.1 for other in range(1, 7)])

    def taught(self, face: int) -> "Candidate":
        """This, once a lesson has named its top. That is strong evidence of a die, too."""
        odds = [1.0 if other == face else 0.0 for other in range(1, 7)]
        return replace(self, odds=odds, presence=self.presence + TAUGHT, strange=0)

    def as_die(self, sure: bool) -> Die:
        x, y = self.top
        # Only pips give odds. A top without them may stand for any face.
        odds = [chance + (1 / 6 - chance) * self.strange / 2 for chance in self.odds]
        return Die(
            face=self.face,
            x=round(x, 1),
            y=round(y, 1),
            size=round(self.look.width, 1),
            sure=sure,
            confidence=round(self.confidence, 4),
            red=self.look.red > 0.5,
            odds=tuple(round(chance * self.look.is_die, 5) for chance in odds),
            unknown=self.is_unknown,
            lean=(round(self.lean[0], 2), round(self.lean[1], 2)),
        )

    @property
    def is_a_die(self) -> bool:
        return self.presence > IS_A_DIE

    @property
    def is_unknown(self) -> bool:
        return self.strange > (STRANGE_SIX if self.face == 6 else STRANGE)

    @property
    def face(self) -> int:
        return self.odds.index(max(self.odds)) + 1

    @property
    def top(self) -> tuple[float, float]:
        """The pixel in the middle of the top face."""
        half = self.look.width / 2
        return self.look.x - self.lean[0] * half, self.look.y - self.lean[1] * half

    @property
    def confidence(self) -> float:
        look = self.look
        trouble = max(look.hidden, look.stacked, look.cocked, self.strange)
        return max(self.odds) * look.is_die * (1 - trouble)

    @property
    def has_a_clear_face(self) -> bool:
        return max(self.odds) > (SURE_THIN_FACE if hypot(*self.lean) > LONG_LEAN else SURE_FACE)

    @property
    def may_well_be_pips(self) -> bool:
        """Whether it shows one face clearly, and may be strange only through glare or dirt."""
        return self.has_a_clear_face and self.strange < SURELY_STRANGE

    @property
    def has_crisp_pips(self) -> bool:
        least = CRISP_THIN_FACE if hypot(*self.lean) > SLANTED_LEAN else CRISP_FACE
        return max(self.odds) > least and self.strange < STRANGE / 4 and not self.is_unknown

    @property
    def is_plainly_a_die(self) -> bool:
        look = self.look
        awkward = max(look.hidden / HIDDEN, look.stacked / STACKED, look.cocked / COCKED)
        is_there = look.is_die > 0.97 and self.presence > SURELY_A_DIE
        return is_there and self.has_crisp_pips and awkward < 0.7

    @property
    def is_plain(self) -> bool:
        """Whether a second look could hardly change what is made of it."""
        faint = self.look.is_die < 0.2 and self.look.heat < FINDER_SUSPECTS
        plainly_none = faint and self.presence < NEAR_MISS - 1
        return self.is_a_rival or self.is_plainly_a_die or plainly_none

    @property
    def is_near_miss(self) -> bool:
        """Not counted as a die, but too like one for the count to be sure."""
        finder_insists = self.look.heat > FINDER_INSISTS and self.look.is_die > 0.1
        return self.presence <= IS_A_DIE and (self.presence > NEAR_MISS or finder_insists)

    @property
    def is_faint(self) -> bool:
        """Not counted as a die, but with some likeness to one."""
        return FAINT_MISS + 2 * self.strange < self.presence <= IS_A_DIE

    def covers(self, weaker: "Candidate") -> bool:
        """Whether a weaker candidate is only this thing again, or a part of it."""
        look, other = self.look, weaker.look
        apart = hypot(other.x - look.x, other.y - look.y) / look.width
        if apart > 2 * SAME_DIE:
            return False
        # Two dice and the gap between them can pass for one large die.
        if other.width > 1.25 * look.width and weaker.presence < SURELY_A_DIE < self.presence:
            return self.widths_from(other) < CLOSEST_DICE + 0.1
        if self.widths_from(other) < SAME_DIE:
            return True
        # From the side, a die can stand close behind another. Then both look crowded.
        are_two = min(look.crowded, other.crowded) > 0.15 or weaker.presence > 2 * SURELY_A_DIE
        return apart < SAME_DIE and not (are_two and abs(log2(other.width / look.width)) < 0.35)

    def rivals(self, stronger: "Candidate") -> bool:
        """Whether this may be a die of its own, although a stronger candidate covers it."""
        (x, y), (other_x, other_y) = self.top, stronger.top
        elsewhere = hypot(x - other_x, y - other_y) > 0.45 * stronger.look.width
        same_size = abs(log2(self.look.width / stronger.look.width)) < USUAL_SIZES
        # The top of the same die, taken for a whole one, shows the same face.
        least = SURELY_A_DIE + 1.5 if self.face == stronger.face else SURELY_A_DIE
        return elsewhere and same_size and self.presence > least

    def widths_from(self, other: Look) -> float:
        """How far apart the two are on the table, which a slanted view makes look shorter."""
        width = (self.look.width + other.width) / 2
        across, down = (other.x - self.look.x) / width, (other.y - self.look.y) / width
        along_the_lean = across * self.lean[0] + down * self.lean[1]
        squash = max(1 - hypot(*self.lean) ** 2, 0.2)
        return float((across**2 + down**2 + along_the_lean**2 / squash) ** 0.5)


def expected_leans(dice: Sequence[Candidate]) -> Array:
    """The lean that each die would have if it lay flat, judged from them all.

    One die cannot tell a cocked pose from a tilted camera. But the sides of flat dice all lean
    towards the spot under the camera, and the more so the further they are from it.
    """
    leans = np.array([die.lean for die in dice])
    places = np.array([die.look[:2] for die in dice]) / median(die.look.width for die in dice)
    tilts = leans + places * _NEARNESSES[:, None, None]
    ordered = np.sort(tilts, axis=1)
    middle = (ordered[:, (len(dice) - 1) // 2] + ordered[:, len(dice) // 2]) / 2
    offsets = tilts - middle[:, None]
    best = np.hypot(offsets[..., 0], offsets[..., 1]).sum(1).argmin()
    return np.asarray(leans - offsets[best])


def odd_leans(dice: Sequence[Candidate]) -> list[float]:
    """How far each die's lean is from the expected one."""
    if len(dice) < 2:
        return [0.0] * len(dice)
    # Of two dice, each is only half as far from their mean as from the other.
    scale = 2 if len(dice) == 2 else 1
    pairs = zip(dice, expected_leans(dice).tolist(), strict=True)
    return [scale * dist(die.lean, expected) for die, expected in pairs]


def faults(dice: Sequence[Candidate], stacked: Candidate | None) -> list[Reason | None]:
    """For each die, what is wrong with the way it lies or is seen, if anything is.

    `stacked` is a die that is already known to lie on another.
    """

    def fault(die: Candidate, odd_lean: float) -> Reason | None:
        look = die.look
        others = [other.look for other in dice if other is not die]
        nearest = min((die.widths_from(other) for other in others), default=99)
        if look.width < SMALLEST_DIE:
            return Reason.TOO_FAR
        if die is stacked or look.stacked > STACKED or nearest < CLOSEST_DICE:
            return Reason.STACKED
        # Less of an odd lean will do for a die that looks a little cocked by itself.
        if look.cocked > COCKED or odd_lean > ODD_LEAN - min(look.cocked, 0.1):
            return Reason.COCKED
        overlapped = any(
            hypot(other.x - look.x, other.y - look.y) < 0.8 * look.width for other in others
        )
        hides_a_die = look.crowded > CROWDED and not overlapped
        if hides_a_die or hypot(*die.lean) > LONGEST_LEAN:
            return Reason.TOO_LOW
        return None

    return list(map(fault, dice, odd_leans(dice)))


def _is_whole(die: Candidate, shape: tuple[int, ...]) -> bool:
    """Whether all of its top is in sight."""
    x, y = die.top
    to_the_side = min(x, shape[1] - 1 - x) / die.look.width
    to_the_end = min(y, shape[0] - 1 - y) / die.look.width
    squash = max(1 - die.lean[1] ** 2, 0.1) ** 0.5
    return to_the_side > EDGE and to_the_end > EDGE * squash and die.look.hidden < HIDDEN


def _is_astray(die: Candidate, dice: Sequence[Candidate]) -> bool:
    """Whether it lies so far from all the others that it may be no part of their throw."""
    gaps = (dist(die.look[:2], other.look[:2]) for other in dice if other is not die)
    return min(gaps, default=0) > FARTHEST_APART * die.look.width


def doubt_about(
    die: Candidate, dice: Sequence[Candidate], fault: Reason | None, shape: tuple[int, ...]
) -> About | None:
    """Why a die is not sure, or None if it is surely one, whose whole top shows one clear face."""
    if fault is Reason.STACKED:
        return About.STACKED
    if fault is Reason.COCKED:
        return About.COCKED
    if not _is_whole(die, shape):
        return About.HIDDEN_FACE
    if die.is_unknown:
        return About.UNKNOWN_FACE
    if fault or not die.has_a_clear_face:
        return About.UNCLEAR_FACE
    enough = SURELY_WITH_CRISP_PIPS if die.has_crisp_pips else SURELY_A_DIE
    return None if die.presence > enough and not _is_astray(die, dice) else About.MAYBE_NO_DIE
