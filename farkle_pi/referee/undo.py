"""UNDO takes back the last thing that anybody did: a move, or an edit of the open throw."""

from dataclasses import dataclass, replace

from farkle_pi.events.camera_events import Die
from farkle_pi.game import moves
from farkle_pi.game.game import Game
from farkle_pi.referee.keep_evidence import KeepEvidence
from farkle_pi.referee.story import Story


@dataclass(frozen=True)
class Edit:
    """A fix, or a change to the players or scores while a throw is open.

    Either may rewrite the last moves, so the game's own history cannot take it back.
    """

    is_a_fix: bool
    before: Story
    tray: tuple[Die, ...]  # as it then lay
    after: Game

    def is_the_last_thing_in(self, story: Story) -> bool:
        """Whether nothing has been played since."""
        return (story.game, story.game.move_number) == (self.after, self.after.move_number)

    def taken_back(self, story: Story, tray: tuple[Die, ...]) -> Story:
        """The story without it. Dice may have been moved since."""
        before = self.before
        if tray == self.tray:
            return replace(before, confirm=story.confirm)
        if _places(story) != _places(before):
            story = story.afresh(before.game)
        evidence = KeepEvidence() if self.is_a_fix else story.evidence
        return replace(story, game=before.game, landing=before.landing, evidence=evidence)


def _places(story: Story) -> list[tuple[float, float]]:
    return [(die.x, die.y) for die in story.landing.dice] if story.landing else []


def without_last_move(story: Story) -> Story:
    """The story one move back. The keep that was chosen for it stays chosen."""
    game, move = story.game.undo(), story.game.last.move if story.game.last else None
    keep = move.keep if isinstance(move, moves.Bank) else ()
    if not isinstance(move, moves.TurnMove):
        keep = story.evidence.pick
    is_a_choice = keep and game.legal_keeps and keep != game.legal_keeps[0].dice
    evidence = KeepEvidence(pick=keep, highlight=keep) if is_a_choice else KeepEvidence()
    return replace(story.afresh(game), evidence=evidence)
