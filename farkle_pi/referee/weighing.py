"""The referee's judgement: which stories there are, and which are close enough to ask about."""

from collections.abc import Iterable, Sequence

from farkle_pi.events.camera_events import Still
from farkle_pi.game.game import Game
from farkle_pi.referee import costs, presses, ranking
from farkle_pi.referee.explain import explain
from farkle_pi.referee.questions import Answer, told
from farkle_pi.referee.story import Story
from farkle_pi.referee.style import Style
from farkle_pi.referee.tray_diff import Change


class Weighing:
    """Today's judgement. Only recordings of an earlier release are replayed with another."""

    most_stories = 16
    close_to_forgetting = costs.CLOSE_TO_FORGETTING
    puts_likelier_answer_first = True

    def explain(
        self, stories: Iterable[Story], change: Change, still: Still, game: Game
    ) -> list[Story]:
        """The ways that these stories of `game` can go on with a still."""
        return explain(stories, change, still, Style.of(game))

    def ranked(self, stories: Iterable[Story]) -> tuple[Story, ...]:
        """The stories that are worth keeping, the cheapest first."""
        return ranking.hopeful(stories)[: self.most_stories]

    def bank(self, story: Story) -> tuple[Story, str | None]:
        """The story after a press of BANK, and the reason if the press is refused in it."""
        if story.game.dice and not story.misfit:
            story = story.plus(story.evidence.cost_of_banking(story.game))
        return presses.bank(story)

    def worth_asking(self, banked: Sequence[Story]) -> list[Story]:
        """Of stories that have taken a press of BANK, those to choose between, likeliest first."""
        return ranking.likely_results(self.ranked(banked))

    def ways_to_go_on(self, rivals: Sequence[Story]) -> list[Answer]:
        """The answers for these stories, in each of which a full set was not a new turn."""
        by_label: dict[str, Story] = {}
        for rival in rivals:
            by_label.setdefault(told(rival), rival)
        return [Answer(label, story) for label, story in by_label.items()]
