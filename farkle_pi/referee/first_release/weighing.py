"""The first release's choice of the keep, and of what to ask."""

from collections.abc import Iterable, Sequence

from farkle_pi.events.camera_events import Still
from farkle_pi.game import moves
from farkle_pi.game.dice import Faces, without
from farkle_pi.game.game import Game
from farkle_pi.game.scoring import Keep
from farkle_pi.referee import presses
from farkle_pi.referee.first_release import costs
from farkle_pi.referee.first_release.habits import explanations
from farkle_pi.referee.keep_evidence import KeepEvidence
from farkle_pi.referee.questions import Answer, told
from farkle_pi.referee.state import Referee
from farkle_pi.referee.story import Doubt, Landing, Story, Verdict, judge
from farkle_pi.referee.tray_diff import Change
from farkle_pi.referee.weighing import Weighing


def first_referee(game: Game) -> Referee:
    """A referee for this game that judges as the first release did."""
    return Referee((Story(game, judge=_judge),), weighing=_FirstWeighing())


class _FirstWeighing(Weighing):
    most_stories = 12
    close_to_forgetting = costs.CLOSE_RIVAL
    puts_likelier_answer_first = False

    def explain(
        self, stories: Iterable[Story], change: Change, still: Still, game: Game
    ) -> list[Story]:
        return [new for old in stories for new in explanations(old, change, still.picture)]

    def bank(self, story: Story) -> tuple[Story, str | None]:
        return presses.bank(story)

    def worth_asking(self, banked: Sequence[Story]) -> list[Story]:
        ranked = self.ranked(banked)
        return [story for story in ranked if story.cost < ranked[0].cost + costs.CLOSE_RIVAL]

    def ways_to_go_on(self, rivals: Sequence[Story]) -> list[Answer]:
        by_keep = {
            rival.game.last.move.keep: rival
            for rival in reversed(rivals)
            if rival.game.last and isinstance(rival.game.last.move, moves.Throw)
        }
        return [Answer(told(rival), rival) for rival in reversed(by_keep.values())]


def _judge(landing: Landing) -> Verdict:
    """It differs from today's only in the keep, and in the cost of a forgotten BANK."""
    verdict, before = judge(landing), landing.before
    if verdict.doubt is Doubt.FORGOT_BANK:
        return Verdict(before, verdict.status, costs.FORGOT_BANK, verdict.doubt)
    if verdict.game is before or not before.dice:
        return verdict
    keep, cost = _likeliest(landing.evidence, before, len(landing.dice))
    return Verdict(before.throw(landing.faces, keep), verdict.status, cost)


def _likeliest(evidence: KeepEvidence, game: Game, count: int) -> tuple[Keep, float]:
    bots_keep = evidence.binding(game)
    if bots_keep:
        return bots_keep, 0
    keeps = game.legal_keeps
    fitting = [keep for keep in keeps if game.dice_after(keep) == count]
    keep = min(fitting, key=lambda keep: _misfit(evidence, game.dice, keep.dice))
    larger_was_left = any(k.dice in evidence.left and without(k.dice, keep.dice) for k in keeps)
    signs = [
        (fitting[0] != keeps[0], costs.NOT_THE_HIGHEST),
        (keeps[0].dice == game.dice != keep.dice, costs.HOT_DICE_DECLINED),
        (evidence.lying and larger_was_left, costs.CHANGED_MIND),
        (evidence.promised not in (0, count), costs.NOT_AS_PROMISED),
    ]
    misfit = _misfit(evidence, game.dice, keep.dice)
    return keep, sum((cost for is_seen, cost in signs if is_seen), misfit)


def _misfit(evidence: KeepEvidence, throw: Faces, keep: Faces) -> float:
    lying = evidence.lying
    if keep == throw:
        return costs.UNKEPT_DIE_LEFT_LYING if lying else 0
    if keep == lying:
        return 0
    unkept = sum(max(0, lying.count(face) - keep.count(face)) for face in set(lying))
    cost = costs.UNKEPT_DIE_LEFT_LYING * unkept + (costs.KEPT_IN_TWO_PLACES if lying else 0)
    if evidence.pick not in ((), keep):
        cost += costs.NOT_AS_PICKED
    return cost + min((_as_taken(throw, left, keep) for left in evidence.left), default=0)


def _as_taken(throw: Faces, left: Faces, keep: Faces) -> float:
    taken = without(throw, left) or ()
    if keep in (taken, left):
        return 0 if keep == taken else costs.TAKEN_OUT_LAST
    return costs.PARTLY_TAKEN_OUT if without(keep, taken) else costs.OTHERS_TAKEN_OUT
