"""Puts stories in order, and finds those that are close enough to the best to matter."""

from collections.abc import Iterable
from math import exp, log

from farkle_pi.referee import costs
from farkle_pi.referee.story import Story

MOST_STORIES = 16


def hopeful(stories: Iterable[Story]) -> tuple[Story, ...]:
    """The stories that may yet prove right, the cheapest first, each once."""
    in_order = sorted(stories, key=lambda story: story.cost)
    in_reach = (story for story in in_order if story.cost < in_order[0].cost + costs.HOPELESS)
    return tuple(dict.fromkeys(in_reach))[:MOST_STORIES]


def result_of(story: Story) -> tuple[int, ...]:
    """The scores that a story comes to, with any bank that has yet to be given away."""
    return (*story.game.scores.values(), story.game.position.gift)


def likely_results(stories: Iterable[Story]) -> list[Story]:
    """The best story for each set of scores that is likely enough to ask about, likeliest first.

    `stories` come cheapest first. Those that come to the same scores add their chances together.
    """
    by_result: dict[tuple[int, ...], list[Story]] = {}
    for story in stories:
        if not story.doubt:
            by_result.setdefault(result_of(story), []).append(story)
    groups = sorted(by_result.values(), key=_cost_of_any)
    limit = _cost_of_any(groups[0]) + costs.CLOSE_RIVAL
    return [group[0] for group in groups if _cost_of_any(group) < limit]


def _cost_of_any(stories: list[Story]) -> float:
    least = stories[0].cost
    return least - log(sum(exp(least - story.cost) for story in stories))
