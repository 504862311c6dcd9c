"""Which of a still's arrivals the first release could take for old dice that moved."""

from collections.abc import Iterator
from itertools import combinations, product

from farkle_pi.events.camera_events import Die
from farkle_pi.game.dice import Faces, plain, without
from farkle_pi.referee.first_release import costs
from farkle_pi.referee.story import ASIDE, Story
from farkle_pi.referee.tray_diff import Change, Pairs, could_be


def movements(story: Story, change: Change) -> Iterator[tuple[Pairs, float]]:
    """Ways to pair the new still's dice with the old one's. The rest are truly new, or gone."""
    stayed, arrivals, gone = change.stayed, change.arrivals, change.gone
    yield stayed, 0
    if not arrivals or not gone:
        return
    nudged = change.pair(arrivals, gone, could_be)
    if len(nudged) == len(arrivals):
        cost = costs.NUDGE + costs.EACH_NUDGED * len(nudged)
        swept = len(nudged) > 1 and all(story.roles[old] == ASIDE for old in stayed.values())
        yield stayed | nudged, cost + costs.ALL_NUDGED_OR_TAKEN if swept else cost
    if len(arrivals) > story.game.rules.dice + 2:  # no throw, and far too many ways to pair them
        return
    if len(stayed) <= 2:
        for twin in stayed:
            yield (
                {new: old for new, old in stayed.items() if new != twin},
                costs.LANDED_ON_ITS_TWIN,
            )
    aside = [old for old in gone if story.roles[old] == ASIDE or _throw_is_done_with(story)]
    for knocked, cost in _knocks(change, aside):
        for pushed, more in _pushes(story, change, stayed | knocked):
            if (knocked or pushed) and len(knocked) + len(pushed) < len(arrivals):
                yield stayed | knocked | pushed, cost + more
    for tipped, cost in _tips(change, aside if len(gone) > 1 else gone):
        yield stayed | tipped, cost


def _throw_is_done_with(story: Story) -> bool:
    """Whether what is left of the last throw can only be kept dice or leftovers."""
    lying, game = story.lying, story.game
    return not game.dice or (lying != game.dice and any(k.dice == lying for k in game.legal_keeps))


def _knocks(change: Change, aside: list[int]) -> Iterator[tuple[Pairs, float]]:
    def cost(new: int, old: int) -> float:
        return costs.KNOCKED if change.travel(new, old) <= costs.KNOCK_REACH else costs.KNOCKED_FAR

    pairs = change.pair(change.arrivals, aside, could_be).items()
    for count in range(min(len(pairs), 3) + 1):
        for some in combinations(pairs, count):
            yield dict(some), sum(cost(new, old) for new, old in some)


def _tips(change: Change, old_indices: list[int]) -> Iterator[tuple[Pairs, float]]:
    for new, old in product(change.arrivals, old_indices):
        travel = change.travel(new, old)
        if change.new[new].face != change.old[old].face and travel <= costs.KNOCK_REACH:
            yield {new: old}, costs.TIPPED + costs.EACH_WIDTH_TIPPED * travel


def _pushes(story: Story, change: Change, known: Pairs) -> Iterator[tuple[Pairs, float]]:
    """A keep pushed aside and the rest thrown, all between two stills."""
    yield {}, 0
    if _throw_is_done_with(story):
        return
    live = [old for old, role in enumerate(story.roles) if role != ASIDE]
    unmoved = [change.old[old].face for old in live if old in known.values()]
    new_indices = [new for new in change.arrivals if new not in known]
    old_indices = [old for old in live if old not in known.values()]
    for keep in story.game.legal_keeps:
        faces = without(plain(keep.dice), unmoved)
        if faces:
            ways = [
                _pushed(change, some, old_indices, known)
                for some in _showing(change, new_indices, faces)
            ]
            ways = [(pairs, cost) for pairs, cost in ways if len(pairs) == len(faces)]
            if ways:
                pairs, cost = min(ways, key=lambda way: way[1])
                promised = story.evidence.promised == len(new_indices) - len(pairs)
                full_set = (
                    len(new_indices) == story.game.rules.dice
                    and cost == costs.PUSHED
                    and not promised
                )
                yield pairs, costs.PUSHED_OUT_OF_A_FULL_SET if full_set else cost


def _showing(change: Change, new_indices: list[int], faces: Faces) -> Iterator[tuple[int, ...]]:
    for some in combinations(
        [new for new in new_indices if change.new[new].face in faces], len(faces)
    ):
        if tuple(sorted(change.new[new].face for new in some)) == faces:
            yield some


def _in_a_row(die: Die, other: Die) -> bool:
    level = min(abs(die.x - other.x), abs(die.y - other.y)) < costs.ROW_WOBBLE * die.size
    return die.widths_from(other) < costs.ROW_GAP * (2 if level else 1)


def _pushed(
    change: Change, new_indices: tuple[int, ...], old_indices: list[int], known: Pairs
) -> tuple[Pairs, float]:
    def has_neighbour(new: int) -> bool:
        others = (change.new[other] for other in (*new_indices, *known) if other != new)
        return any(_in_a_row(change.new[new], other) for other in others)

    cost = costs.PUSHED_INTO_A_ROW if all(map(has_neighbour, new_indices)) else costs.PUSHED
    return change.pair(new_indices, old_indices, lambda new, old: new.face == old.face), cost
