"""Takes a first look at everything in a picture that may be a die."""

from collections.abc import Sequence
from math import hypot, log2, sqrt
from statistics import median

from farkle_pi.vision.net_io import Array, View
from farkle_pi.vision.nets import Look, Nets, Peak

# The sizes to try, as dice along the longer side. The large ones cost little, so they lie closer.
DICE_ACROSS = (1.5, 2.3, 4.2, 10, 23, 52)
MOST_DICE_ACROSS = 75
SECOND_SEARCH_ACROSS = 26  # larger dice are cheap to search for twice, so that none is missed
NARROWEST = 8  # pixels
WIDEST = 0.85  # of the picture's shorter side
LEAST_HEAT = 0.18
FAINT_PEAKS = 4  # A 1 in a patch of glare is faint to the finder, and plainer to the classifier.
MOST_PEAKS = 100
PEAKS_A_SIZE = 4
SAME_PLACE = 0.3  # die widths
SAME_SIZE = 0.6  # octaves

# The widths to search for, as multiples of the known one. From above, a slightly smaller picture
# does as well and is quicker. From the side, far dice are small and near ones large.
KNOWN_WIDTHS = {None: (1.22,), View.OVERHEAD: (1.22,), View.LOW: (0.95, 2.0)}


def _merit(look: Look) -> float:
    """From 0 to 1, and high only if both networks take this for a die with one clear face."""
    return sqrt(look.heat * look.clarity) * look.is_die


def _is_convincing(look: Look) -> bool:
    return _merit(look) > 0.8


def _is_a_one(look: Look) -> bool:
    view = round(look.is_low)
    return bool(look.odds[view].argmax() == 0 and look.strange[view] < 0.5)


def _coincide(one: Look | Peak, other: Look | Peak) -> bool:
    near = hypot(one.x - other.x, one.y - other.y) < SAME_PLACE * one.width
    return near and abs(log2(one.width / other.width)) < SAME_SIZE


def _lies_within(small: Look, large: Look) -> bool:
    is_smaller = small.width < large.width / 2.2
    return is_smaller and hypot(small.x - large.x, small.y - large.y) < 0.62 * large.width


def _without_nested(looks: Sequence[Look]) -> list[Look]:
    """From close by, a pip is like a 1. From afar, a square tray of dice is like a die."""

    def is_a_tray(look: Look) -> bool:
        inside = [other for other in looks if _lies_within(other, look)]
        # A pip may pass for a 1, but hardly for another face.
        claims = [_merit(other) + (-0.15 if _is_a_one(other) else 0.15) for other in inside]
        return max(claims, default=0) > max(_merit(look), 0.5)

    dice = [look for look in looks if not is_a_tray(look)]
    likely = [look for look in dice if _merit(look) > 0.5]
    return [look for look in dice if not any(_lies_within(look, die) for die in likely)]


def usual_width(looks: Sequence[Look]) -> float | None:
    """The width that the best looks agree on. Any round spot passes for a 1, so it has less say."""
    votes = [look for look in looks if _merit(look) > 0.12]
    weights = [_merit(vote) ** 6 * (0.4 if _is_a_one(vote) else 1) for vote in votes]

    def allies(vote: Look) -> list[int]:
        return [n for n, other in enumerate(votes) if abs(log2(other.width / vote.width)) < 0.45]

    if not votes:
        return None
    best = max(map(allies, votes), key=lambda party: sum(weights[n] for n in party))
    return median(votes[n].width for n in best)


def _find(nets: Nets, frame: Array, width: float, faint: int = 0) -> list[Peak]:
    """The likely peaks at this width, and so many of the faint ones."""
    peaks = nets.find(frame, max(width, max(frame.shape) / MOST_DICE_ACROSS))
    # A die must fit in the picture, and a few pixels cannot show its pips.
    widest = WIDEST * min(frame.shape[:2])
    peaks = [peak._replace(width=widest) if peak.width > widest else peak for peak in peaks]
    # There is room for few large dice, so even a faint one is worth a look.
    least_heat = 0 if width > widest / 2 else LEAST_HEAT
    peaks = [peak for peak in peaks if peak.width > NARROWEST]
    likely = sum(peak.heat > least_heat for peak in peaks)
    return peaks[: min(likely + faint, MOST_PEAKS)]


def search_one_size(nets: Nets, frame: Array, width: float, view: View | None) -> list[Look]:
    """Looks at whatever may be a die of about this width."""
    peaks: list[Peak] = []
    for times in KNOWN_WIDTHS[view]:
        peaks = _merged(peaks, _find(nets, frame, width * times))
    return nets.classify(frame, peaks)


def _merged(peaks: Sequence[Peak], more: Sequence[Peak]) -> list[Peak]:
    """Both lists, with only the hotter of two peaks that coincide."""
    if not peaks:
        return list(more)
    merged: list[Peak] = []
    for peak in sorted([*peaks, *more], key=lambda peak: -peak.heat):
        if not any(_coincide(kept, peak) for kept in merged):
            merged.append(peak)
    return merged[:MOST_PEAKS]


def search_all_sizes(nets: Nets, frame: Array) -> list[Look]:
    """Looks at whatever may be a die, from one that fills the picture down to a speck."""
    found: list[Peak] = []
    votes: list[Look] = []
    for across in DICE_ACROSS:
        width = max(frame.shape) / across
        # The last size costs more than all the rest. Dice much larger than it make it needless.
        large = [vote for vote in votes if _is_convincing(vote) and vote.width > 1.5 * width]
        if across == DICE_ACROSS[-1] and any(not _coincide(large[0], vote) for vote in large):
            break
        peaks = _find(nets, frame, width)
        votes += nets.classify(frame, peaks[:PEAKS_A_SIZE])
        found += peaks
    votes = _without_nested([vote for vote in votes if vote.width < min(frame.shape[:2])])
    usual = usual_width(votes)
    if usual is None:
        return []
    # The finder is best at the usual width. Dice of other sizes come from the first search.
    faint = FAINT_PEAKS if any(map(_is_convincing, votes)) else 0
    peaks = _find(nets, frame, usual, faint)
    if usual > max(frame.shape) / SECOND_SEARCH_ACROSS:
        peaks = _merged(peaks, _find(nets, frame, usual * 0.75, faint))
    others = [
        peak for peak in found if peak.heat > 0.3 and 0.45 < abs(log2(peak.width / usual)) < 1.6
    ]
    others += [vote.peak for vote in votes if _merit(vote) > 0.5]
    looks, unseen = [], []
    for peak in _merged(peaks, others):
        seen = [vote for vote in votes if _merit(vote) > 0.9 and _coincide(vote, peak)]
        if seen:
            looks.append(max(seen, key=_merit)._replace(heat=peak.heat))
        else:
            unseen.append(peak)
    return _without_nested(looks + nets.classify(frame, unseen))
