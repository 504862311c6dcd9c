"""Ways to explain a still with no new dice: a hand moved some dice, or slid the whole tray."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, permutations
from math import comb, exp, lgamma, log

from farkle_pi.events.camera_events import Die
from farkle_pi.game.dice import plain
from farkle_pi.referee import costs
from farkle_pi.referee.movements import Cause, Movement, cost_of_row
from farkle_pi.referee.story import ASIDE, Story
from farkle_pi.referee.tray_diff import Change, Pairs, could_be

MOST_DICE_SLID = 12


def hand_moves(story: Story, change: Change) -> Iterator[Movement]:
    """Each way in which all the arrivals are old dice that a hand moved or turned."""
    if not 0 < len(change.arrivals) <= len(change.gone):
        return
    turned_back = _turned_back(story, change)
    arrivals = [new for new in change.arrivals if new not in turned_back]
    gone = [old for old in change.gone if old not in turned_back.values()]
    moved = change.pair(arrivals, gone, could_be)
    arrivals = [new for new in arrivals if new not in moved]
    gone = [old for old in gone if old not in moved.values()]
    tipped = change.pair(arrivals, gone, lambda new, old: new.widths_from(old) <= costs.TIP_REACH)
    if len(tipped) < len(arrivals) or len(tipped) > 1:
        return
    each_turned_back = costs.TURNED_BACK if story.game.dice else costs.TURNED_BACK_AFTER_A_FARKLE
    cost = each_turned_back * len(turned_back)
    for new, old in tipped.items():
        cost += costs.TIPPED_BY_HAND + costs.EACH_WIDTH_TIPPED_BY_HAND * change.travel(new, old)
    pairs = change.stayed | turned_back | moved | tipped
    by_hand = frozenset(change.arrivals)
    yield Movement(pairs, cost + _cost_of_nudges(story, change, moved), Cause.NUDGE, by_hand)
    if _is_a_keep(story, change, moved):
        kept = dict(story.kept)
        beside = [new for new, old in pairs.items() if old in kept]
        cost += costs.PUSHED + cost_of_row(change, moved, beside)
        yield Movement(pairs, cost, Cause.PUSH, by_hand)


def _turned_back(story: Story, change: Change) -> Pairs:
    """The kept dice that had been tipped, and that show the face they were kept for again."""
    pairs: Pairs = {}
    for old, face in story.kept:
        if old in change.gone and change.old[old].face != face:
            showing = [n for n in change.arrivals if change.new[n].face == face and n not in pairs]
            pairs |= change.pair(showing, [old], lambda new, old: True)
    return pairs


def _is_a_keep(story: Story, change: Change, moved: Pairs) -> bool:
    if not moved or any(story.roles[old] == ASIDE for old in moved.values()):
        return False
    faces = sorted(change.old[old].face for old in moved.values())
    return any(sorted(plain(keep.dice)) == faces for keep in story.game.legal_keeps)


def _odd_dice_went(story: Story, change: Change, moved: Pairs) -> bool:
    """Whether some of the throw has gone, though that leaves no keep, and takes none."""
    remaining = {*change.stayed.values(), *moved.values()}
    live = [old for old, role in enumerate(story.roles) if role != ASIDE]
    went = sorted(change.old[old].face for old in live if old not in remaining)
    left = sorted(change.old[old].face for old in live if old in remaining)
    keeps = [sorted(plain(keep.dice)) for keep in story.game.legal_keeps]
    return bool(went) and went not in keeps and left not in keeps


def _cost_of_nudges(story: Story, change: Change, moved: Pairs) -> float:
    """A hand shifts some of the dice a little, or sorts them to anywhere."""
    if not moved:
        return 0
    count = len(change.new)
    cost = costs.NUDGE + min(log(count * comb(count, len(moved))), 4.0)
    is_thinking = story.game.dice and story.lying == story.game.dice
    if not is_thinking or len(change.new) < len(change.old):
        cost += costs.NUDGED_LATE
    if is_thinking and _odd_dice_went(story, change, moved):
        cost += costs.NUDGED_WITH_ODD_DICE_GONE
    if story.game.tries_left:
        cost += costs.NUDGED_WITH_A_TRY_LEFT
    # Dice that show the same face could have gone to each other's places.
    alike = Counter(change.new[new].face for new in moved).values()
    anywhere = exp(sum(lgamma(same + 1) for same in alike))
    nearby = 0.0
    if all(change.travel(new, old) <= costs.NUDGE_REACH for new, old in moved.items()):
        nearby = exp(-costs.EACH_NUDGED_NEARBY * len(moved))
    lined_up = exp(-cost_of_row(change, moved, ())) if len(moved) > 2 else 0
    return cost - log(0.5 * nearby + 0.4 * anywhere + 0.1 * lined_up)


def tray_slides(change: Change) -> Iterator[Movement]:
    """The movement of a tray that was slid or turned with its dice in it, if one fits."""
    old, new = change.old, change.new
    if len(change.arrivals) < 2 or not len(new) <= len(old) <= MOST_DICE_SLID:
        return
    if len(change.pair(range(len(new)), range(len(old)), could_be)) < len(new):
        return
    # Two dice fix the slide. Those furthest apart fix its turn best, but one may have shifted.
    anchors = sorted(combinations(new, 2), key=lambda two: -two[0].widths_from(two[1]))[:4]
    slides = [
        _slide(change, (first, second), (first_was, second_was))
        for first, second in anchors
        for first_was, second_was in permutations(old, 2)
        if could_be(first, first_was) and could_be(second, second_was)
        if abs(first.widths_from(second) - first_was.widths_from(second_was)) < costs.SLIDE_WOBBLE
    ]
    fitting = [slide for slide in slides if slide]
    if fitting:
        yield min(fitting, key=lambda slide: slide.cost)


def _place(die: Die) -> complex:
    return complex(die.x, die.y)


def _slide(change: Change, now: tuple[Die, Die], before: tuple[Die, Die]) -> Movement | None:
    """The slide that takes two dice from their places `before` to their places `now`."""
    span, old_span = _place(now[1]) - _place(now[0]), _place(before[1]) - _place(before[0])
    if not span or not old_span:
        return None
    turn = span / old_span / abs(span / old_span)

    def miss(new: Die, old: Die) -> float:
        slid = _place(now[0]) + turn * (_place(old) - _place(before[0]))
        return abs(slid - _place(new)) / new.size

    def fits(new: Die, old: Die) -> bool:
        return could_be(new, old) and miss(new, old) < costs.SLIDE_WOBBLE

    def is_near(new: Die, old: Die) -> bool:
        return could_be(new, old) and miss(new, old) < costs.TIP_REACH

    in_place = change.pair(range(len(change.new)), range(len(change.old)), fits)
    others = [new for new in range(len(change.new)) if new not in in_place]
    unused = [old for old in range(len(change.old)) if old not in in_place.values()]
    shifted = change.pair(others, unused, is_near)
    if len(shifted) < len(others) or len(in_place) <= len(others):
        return None
    cost = costs.TRAY_SLID + costs.EACH_SLID_IN_PLACE * (len(in_place) - 1)
    cost += costs.EACH_SHIFTED_IN_THE_TRAY * len(shifted)
    cost += costs.EACH_SLID_OUT_OF_VIEW * (len(change.old) - len(change.new))
    if abs(turn - 1) > 0.2:
        cost += costs.TRAY_TURNED
    return Movement(in_place | shifted, cost, Cause.SLIDE)
