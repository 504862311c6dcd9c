"""Runs the referee, and saves each step before anything is told of it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from farkle_pi import intents
from farkle_pi.errors import StorageError
from farkle_pi.events import Command, Event, Tick
from farkle_pi.game.dice import plain
from farkle_pi.game.game import Game
from farkle_pi.referee.apply_command import last_throw
from farkle_pi.referee.referee import Referee, step
from farkle_pi.referee.story import ASIDE, Status, Story
from farkle_pi.table.ports import Journal, Recorder
from farkle_pi.view.move_announcements import Announcement, announcements_of

RETRY_EVERY = 5.0  # seconds


class Scorekeeper:
    def __init__(self, game: Game, confirm: bool, journal: Journal, recorder: Recorder) -> None:
        self.referee = Referee((Story(game, confirm=confirm),))
        self.journal, self.recorder = journal, recorder
        self._tried_at = 0.0

    def switch_to(self, game: Game) -> None:
        """Go over to another game. What lies in the tray is no part of it."""
        tray, confirm = self.referee.tray, self.referee.story.confirm
        self.referee = Referee((Story(game, (ASIDE,) * len(tray), confirm=confirm),), tray)

    def save(self) -> list[Announcement]:
        """Try again, if the card has failed."""
        if not self.journal.has_unsaved_steps:
            return []
        with suppress(StorageError):
            self.journal.commit(self.referee.game)
        return (
            [] if self.journal.has_unsaved_steps else [Announcement("note", "All is saved again")]
        )

    def hear(self, event: Event) -> list[Announcement]:
        before = self.referee
        self.referee = after = step(before, event)
        self.recorder.note(before, event)
        news = list(after.said)
        if after.game is not before.game:
            _, ahead = after.game.since(before.game)
            news[:0] = [item for game in ahead for item in announcements_of(game)]
            self._tried_at = event.at
            with reporting(news):
                self.journal.commit(after.game)
        elif isinstance(event, Tick) and event.at - self._tried_at >= RETRY_EVERY:
            self._tried_at = event.at
            news += self.save()
        if after.story.status is Status.UNSURE and before.story.status is not Status.UNSURE:
            news.append(Announcement("unsure", "Not sure of the dice"))
        if isinstance(event, Command) and isinstance(event.intent, intents.Fix):
            landing = last_throw(before.story)
            if landing and landing.picture and not before.question:
                with reporting(news):
                    read, truth = plain(landing.faces), plain(event.intent.faces)
                    self.recorder.keep_fix(landing.picture, read, truth)
        return news


@contextmanager
def reporting(news: list[Announcement]) -> Iterator[None]:
    """Play goes on when the card fails, but the players hear of it first."""
    try:
        yield
    except StorageError as error:
        news.insert(0, Announcement("fault", str(error), "NOT SAVED"))
