"""An assumption is something that the shown story took for granted, and that changes the score."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from farkle_pi.referee import costs
from farkle_pi.referee.questions import told
from farkle_pi.referee.story import Assumed, Story
from farkle_pi.support.words import _

DISPROVED = 3.0  # An other reading that falls this much further behind is no longer offered.


@dataclass(frozen=True)
class Assumption:
    """What was assumed, and the story that one press would put in its place."""

    assumed: Assumed
    other: Story
    behind: float  # How much more the other story cost, when it was first offered.
    bank_asks: bool = False  # The other story has a throw that the camera did not see arrive.

    @property
    def other_label(self) -> str:
        """The other reading, as the label of a button."""
        return _("No. {throw}", throw=told(self.other))


def _score_of(story: Story) -> object:
    return story.game.scores, story.game.turn, story.worth


def assumption_of(shown: Story, stories: Iterable[Story]) -> Assumption | None:
    """What `shown` has just assumed, if another of the stories scores differently without it."""
    if not shown.assumed or shown.misfit:
        return None
    others = [
        s for s in stories if not s.doubt and not s.misfit and _score_of(s) != _score_of(shown)
    ]
    if not others:
        return None
    other = min(others, key=lambda story: story.cost)
    behind = other.cost - shown.cost
    if behind > costs.WORTH_A_LINE and not shown.assumed.always_said:
        return None
    return Assumption(shown.assumed, other, behind)


def carried_on(assumption: Assumption, shown: Story, stories: Iterable[Story]) -> Assumption | None:
    """The assumption after one more still, given how its other story can go on from there."""
    same = [story for story in stories if story.game == assumption.other.game and not story.doubt]
    if not same or not shown.roles:
        return None
    other = min(same, key=lambda story: story.cost)
    if other.cost - shown.cost > assumption.behind + DISPROVED:
        return None
    return replace(assumption, other=other)
