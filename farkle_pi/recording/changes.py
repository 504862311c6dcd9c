"""What each event of a recording came to, and where a second judging comes to something else."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from farkle_pi.events.announcement import Announcement, AnnouncementKind
from farkle_pi.game.game import Game
from farkle_pi.referee.referee import Referee
from farkle_pi.store.saved_format import Step, step_between
from farkle_pi.support.words import english
from farkle_pi.view.move_announcements import announcements_of


class Change(Step, frozen=True):
    """The moves that one event led to, and what the referee said besides. Bundles store these."""

    said: tuple[tuple[AnnouncementKind, str], ...] = ()
    asking: bool = False  # A question is open afterwards.

    def made_in(self, game: Game) -> tuple[Game, list[Announcement]]:
        """The game after this change, and what to announce."""
        announcements: list[Announcement] = []
        for _ in range(self.back):
            game = game.undo()
        for played in self.moves:
            game = game.apply(played)
            announcements += announcements_of(game)
        return game, announcements + [Announcement(kind, text) for kind, text in self.said]


def change_between(before: Referee, after: Referee) -> Change | None:
    """What one event changed, or None if the players would have noticed nothing."""
    step = step_between(before.game, after.game)
    said = tuple((each.kind, english(each.text)) for each in after.announcements)
    if after.refusal:
        said += ((AnnouncementKind.REFUSED, english(after.refusal)),)
    change = Change(step.back, step.moves, said, after.question is not None)
    return None if change == Change(asking=before.question is not None) else change


def differences(recorded: Game, judged: Game) -> Iterator[str]:
    """A sentence for each run of moves in which the two games differ."""
    then, now = (list(game.history())[-2::-1] for game in (recorded, judged))
    matcher = SequenceMatcher(None, [*map(_gist, then)], [*map(_gist, now)], autojunk=False)
    for verdict, start, end, new_start, new_end in matcher.get_opcodes():
        if verdict != "equal":
            yield (
                f"Move {start + 1} differs. Recorded: {_in_words(then[start:end])}. "
                f"Now: {_in_words(now[new_start:new_end])}"
            )


def _gist(game: Game) -> object:
    """The last move, without the totals, so that one wrong bank is one difference."""
    assert game.last
    return game.undo().turn, game.last.move, game.last.outcome.changes


def _in_words(games: list[Game]) -> str:
    return "; ".join(str(each) for game in games for each in announcements_of(game)) or "nothing"
