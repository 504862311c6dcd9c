"""Runs the referee, and saves each step before anything is told of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from farkle_pi.errors import StorageError
from farkle_pi.events import Command, Event
from farkle_pi.game.dice import plain
from farkle_pi.game.game import Game
from farkle_pi.table import intents
from farkle_pi.table.commands import last_throw
from farkle_pi.table.news import News, news_of
from farkle_pi.table.ports import Journal, Recorder
from farkle_pi.table.referee import Referee, step
from farkle_pi.table.story import ASIDE, Status, Story


class Scorer:
    def __init__(self, game: Game, confirm: bool, journal: Journal, recorder: Recorder) -> None:
        self.referee = Referee((Story(game, confirm=confirm),))
        self.journal, self.recorder = journal, recorder
        self.unsaved = False

    def take_up(self, game: Game) -> None:
        """Go over to another game. What lies in the tray is no part of it."""
        tray, confirm = self.referee.tray, self.referee.story.confirm
        self.referee = Referee((Story(game, (ASIDE,) * len(tray), confirm=confirm),), tray)
        self.unsaved = False

    def hear(self, event: Event) -> list[News]:
        before = self.referee
        self.referee = after = step(before, event)
        self.recorder.note(before, event)
        news = list(after.said)
        if after.game is not before.game:
            _, ahead = after.game.since(before.game)
            news[:0] = [item for game in ahead for item in news_of(game)]
            self.unsaved = True
            with reporting(news):
                self.journal.commit(after.game)
                self.unsaved = False
        if after.story.status is Status.UNSURE and before.story.status is not Status.UNSURE:
            news.append(News("unsure", "Not sure of the dice"))
        if isinstance(event, Command) and isinstance(event.intent, intents.Fix):
            landing = last_throw(before.story)
            if landing and landing.picture and not before.question:
                with reporting(news):
                    read, truth = plain(landing.faces), plain(event.intent.faces)
                    self.recorder.keep_fix(landing.picture, read, truth)
        return news


@contextmanager
def reporting(news: list[News]) -> Iterator[None]:
    """Play goes on when the card fails, but the players hear of it first."""
    try:
        yield
    except StorageError as error:
        news.insert(0, News("fault", str(error), "NOT SAVED"))
