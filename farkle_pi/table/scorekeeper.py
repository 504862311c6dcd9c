"""Runs the referee, and saves each change to the game before it is announced."""

import logging
from itertools import islice

from farkle_pi.events.announcement import Announcement, AnnouncementKind
from farkle_pi.events.events import Command, Event, Tick
from farkle_pi.events.handled import Handled
from farkle_pi.game import moves
from farkle_pi.game.game import Game
from farkle_pi.referee.referee import Referee, advance
from farkle_pi.referee.story import ASIDE, Status, Story
from farkle_pi.support.errors import IllegalMoveError, StorageError
from farkle_pi.support.words import _
from farkle_pi.table.device_faults import announcing_storage_errors
from farkle_pi.table.ports import Journal, Recorder
from farkle_pi.view.move_announcements import announcements_of

RETRY_EVERY = 5.0  # seconds between attempts to save on a card that has failed

log = logging.getLogger(__name__)


def _of_new_moves(before: Game, after: Game) -> list[Announcement]:
    """A fix makes again any change of score or players since its throw, which is no news."""
    back, ahead = after.since(before)
    old = [game.last.move for game in islice(before.history(), back) if game.last]
    return [
        announcement
        for game in ahead
        if game.last and (isinstance(game.last.move, moves.TurnMove) or game.last.move not in old)
        for announcement in announcements_of(game)
    ]


class Scorekeeper:
    """Holds the referee's state, and keeps the journal and the recorder up to date with it."""

    def __init__(self, game: Game, confirm: bool, journal: Journal, recorder: Recorder) -> None:
        self.switches = 0  # from one game to another
        self.order_id: str | None = None  # of the order that is being carried out
        self.referee = Referee((Story(game, confirm=confirm),))
        self.journal = journal
        self.recorder = recorder
        self._save_tried_at = 0.0

    def switch_to(self, game: Game) -> None:
        """Play another game. The dice that lie in the tray are not a throw in it."""
        self.switches += 1
        tray = self.referee.tray
        story = Story(game, (ASIDE,) * len(tray), confirm=self.referee.story.confirm)
        self.referee = Referee((story,), tray)

    def save_again(self) -> list[Announcement]:
        """Try to save the steps that could not be saved earlier."""
        if not self.journal.has_unsaved_steps:
            return []
        try:
            self.journal.commit(self.referee.game)
        except StorageError:
            # The first failure was logged as a warning, and this repeats every few seconds.
            log.debug("Saving failed again", exc_info=True)
            return []
        return [Announcement.note(_("All is saved again"))]

    def handle(self, event: Event) -> Handled:
        """Give the referee one event, save what changed, and return what to announce.

        Raises:
            FarkleError: The event is a command that is not allowed. Nothing has changed.
        """
        before = self.referee
        after = advance(before, event)
        refusal = IllegalMoveError(after.refusal) if after.refusal else None
        if refusal and isinstance(event, Command):
            return Handled(refusal=refusal)
        self.referee = after
        self.recorder.note(before, event, after)
        announcements = list(after.announcements)
        if after.game is not before.game:
            if not any(each.kind is AnnouncementKind.UNDONE for each in announcements):
                announcements = _of_new_moves(before.game, after.game) + announcements
            self._save_tried_at = event.at
            with announcing_storage_errors(announcements):
                self.journal.commit(after.game, self.order_id)
        elif isinstance(event, Tick) and event.at - self._save_tried_at >= RETRY_EVERY:
            self._save_tried_at = event.at
            announcements += self.save_again()
        if after.story.status is Status.UNSURE and before.story.status is not Status.UNSURE:
            announcements.append(Announcement(AnnouncementKind.UNSURE, _("Not sure of the dice")))
        return Handled(announcements, refusal)
