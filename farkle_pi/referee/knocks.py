"""Ways to explain a still with new dice in it: which old dice did they knock along or tip over?"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product
from math import log

from farkle_pi.game.dice import Faces, plain, without
from farkle_pi.referee import costs
from farkle_pi.referee.movements import Cause, Movement, cost_of_row
from farkle_pi.referee.story import ASIDE, Story
from farkle_pi.referee.tray_diff import Change, Pairs, could_be

MOST_KNOCKED = 4  # by one throw
MOST_WAYS = 8  # for any one set of dice to have been knocked


class Knocks:
    """The movements that a throw can have caused in one change. Stories share its work."""

    def __init__(self, change: Change) -> None:
        self._change = change
        self._ways: dict[tuple[int, ...], list[tuple[float, Pairs]]] = {(): [(0, {})]}
        self._without: dict[int, Knocks] = {}  # For each die that may only seem to have stayed.

    def movements(self, story: Story) -> Iterator[Movement]:
        """Each way in which some of the arrivals are old dice, and the others were thrown."""
        change = self._change
        yield Movement(change.stayed, 0)
        if not change.arrivals or not change.gone:
            return
        if len(change.arrivals) > story.game.rules.dice + MOST_KNOCKED:  # That is no throw.
            return
        yield from self._twins(story)
        yield from self._hits(story)

    def _hits(self, story: Story) -> Iterator[Movement]:
        change = self._change
        live = [old for old in change.gone if story.roles[old] != ASIDE]
        aside = [old for old in change.gone if story.roles[old] == ASIDE]
        keeps = list(self._keeps(story, live))
        for of_aside in _all_or_none(aside):
            for of_live in dict.fromkeys([*_all_or_none(live), *keeps]):
                yield from self._knocked((*of_aside, *of_live))
            for cost, knocked in self._ways_to_knock(of_aside)[:2]:
                yield from self._pushed(story, keeps, change.stayed | knocked, cost)

    def _twins(self, story: Story) -> Iterator[Movement]:
        """A die that seems not to have moved was picked up, and its like landed in its place."""
        stayed = self._change.stayed
        for twin, old in stayed.items():
            if len(stayed) <= 2 or story.roles[old] != ASIDE:
                others = {new: old for new, old in stayed.items() if new != twin}
                cost = costs.of_same_place(self._change.travel(twin, old))
                yield Movement(others, cost)
                if len(stayed) <= 2 and len(self._change.gone) > 1:
                    if twin not in self._without:
                        self._without[twin] = Knocks(replace(self._change, stayed=others))
                    for movement in self._without[twin]._hits(story):
                        yield replace(movement, cost=movement.cost + cost)

    def _keeps(self, story: Story, live: list[int]) -> Iterator[tuple[int, ...]]:
        """The sets of `live` that make a legal keep, with the throw's dice that did not move."""
        change = self._change
        unmoved = [change.old[o].face for o in change.stayed.values() if story.roles[o] != ASIDE]
        for keep in story.game.legal_keeps:
            faces = without(sorted(plain(keep.dice)), unmoved)
            for some in combinations(live, len(faces or ())):
                if some and tuple(sorted(change.old[old].face for old in some)) == faces:
                    yield some

    def _knocked(self, olds: tuple[int, ...]) -> Iterator[Movement]:
        thrown = len(self._change.arrivals) - len(olds)
        if not olds or thrown < 1:
            return
        extra = len(olds) * log(costs.USUAL_HANDFUL / thrown)
        for cost, pairs in self._ways_to_knock(olds):
            yield Movement(self._change.stayed | pairs, cost + extra)

    def _ways_to_knock(self, olds: tuple[int, ...]) -> list[tuple[float, Pairs]]:
        """The likeliest places for these old dice to have been knocked to, with their costs."""
        if len(olds) > MOST_KNOCKED:
            return []
        if olds not in self._ways:
            *others, old = olds
            hits = [(self._cost_of_hit(new, old), new) for new in self._change.arrivals]
            ways = [
                (cost + more, pairs | {new: old})
                for (cost, pairs), (more, new) in product(self._ways_to_knock(tuple(others)), hits)
                if new not in pairs and more < costs.FARTHEST_KNOCK
            ]
            self._ways[olds] = sorted(ways, key=lambda way: way[0])[:MOST_WAYS]
        return self._ways[olds]

    def _cost_of_hit(self, new: int, old: int) -> float:
        now, before = self._change.new[new], self._change.old[old]
        travel = self._change.travel(new, old)
        if now.face == before.face:
            return costs.of_slide(travel)
        if could_be(now, before):
            return min(costs.of_slide(travel) + 1.5, costs.of_tip(travel))
        right_over = now.face + before.face == 7
        return costs.of_tip(travel) + (costs.TIPPED_RIGHT_OVER if right_over else 0)

    def _pushed(
        self, story: Story, keeps: list[tuple[int, ...]], known: Pairs, cost: float
    ) -> Iterator[Movement]:
        """A keep was pushed aside and the rest were thrown, all between two stills."""
        change = self._change
        arrivals = [new for new in change.arrivals if new not in known]
        kept = dict(story.kept)
        beside = [new for new, old in known.items() if old in kept or story.roles[old] != ASIDE]
        by_faces: dict[Faces, tuple[int, ...]] = {
            tuple(sorted(change.old[old].face for old in olds)): olds for olds in keeps
        }
        for faces, olds in by_faces.items():
            rows = sorted(
                (cost_of_row(change, some, beside), some)
                for some in combinations(arrivals, len(faces))
                if tuple(sorted(change.new[new].face for new in some)) == faces
                if len(some) < len(arrivals)
            )
            for more, some in rows[:2]:
                pushed = change.pair(some, olds, lambda new, old: new.face == old.face)
                yield Movement(known | pushed, cost + more, Cause.PUSH, frozenset(some))


def _all_or_none(olds: list[int]) -> list[tuple[int, ...]]:
    """None of these dice, all of them, or all but one."""
    all_but_one = combinations(olds, len(olds) - 1) if olds else ()
    return list(dict.fromkeys([(), tuple(olds), *all_but_one]))
