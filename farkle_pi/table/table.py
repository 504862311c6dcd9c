"""The table: takes one event at a time, and gives it to the open list or to the referee."""

from collections.abc import Callable
from enum import Enum, auto

from farkle_pi.errors import FarkleError
from farkle_pi.events import Button, Command, Event, Fault, Glimpse, Intent, Motion, Press, Still
from farkle_pi.game.game import Game
from farkle_pi.table import intents, lists, outline
from farkle_pi.table.banners import Banners
from farkle_pi.table.fixes import fix_page, throw_page, turn_page
from farkle_pi.table.menu import Menu, new_game_page, status_page
from farkle_pi.table.news import News
from farkle_pi.table.ports import Journal, Preferences, Recorder
from farkle_pi.table.referee import QUESTION_IS_DEAF
from farkle_pi.table.scorer import Scorer, reporting
from farkle_pi.table.view import Banner, Listing, Screen, View, screen_of

DIM_AFTER = 300.0  # seconds


class Mode(Enum):
    PLAYING = auto()
    PAUSED = auto()
    OUTLINING = auto()


class Table:
    def __init__(
        self,
        game: Game,
        journal: Journal,
        recorder: Recorder,
        preferences: Preferences,
        *,
        now: float = 0.0,
        tray_known: bool = True,
        dim_after: float = DIM_AFTER,
        read_tray: Callable[[], None] = lambda: None,
    ) -> None:
        """Unless `tray_known` to be empty, the first still only shows what was lying there."""
        self.scorer = Scorer(game, preferences.now.confirm, journal, recorder)
        self.faults: dict[str, str] = {}
        self._preferences, self._read_tray, self._dim_after = preferences, read_tray, dim_after
        self._tray_known, self._last_still = tray_known, Still(now, ())
        self._mode = Mode.PLAYING
        self._old_outline: list[tuple[int, int]] = []
        self._pages: lists.Pages = ()
        self._banners = Banners()
        self._active_at = self._changed_at = now

    @property
    def game(self) -> Game:
        return self.scorer.referee.game

    def handle(self, event: Event) -> list[News]:
        """Raises only for a `Command` that is not allowed, which changes nothing."""
        before = self.game
        match event:
            case Press():
                news = self._pressed(event)
            case Command():
                self._pages = ()
                news = self._commanded(event.intent, event.at)
            case Still() | Motion() | Glimpse():
                news = self._watched(event)
            case Fault():
                news = self._failed(event)
            case _:
                news = self.scorer.hear(event)
        if self.game is not before:
            self._changed_at = self._active_at = event.at
            self._pages = ()  # a list made for the last throw would now mend the wrong one
        if news:
            self._banners.post(news, self.game, event.at)
        return news

    def view(self, now: float) -> View:
        return View(self._screen(now), dim=now - self._active_at > self._dim_after)

    def _screen(self, now: float) -> Screen:
        if self._pages:
            page = self._pages[-1]
            return Listing(page.title, tuple(choice.label for choice in page.choices), page.index)
        if banner := self._banners.showing(now):
            return banner
        if self._mode is Mode.PAUSED:
            return Banner("PAUSED", "Press any button to play on")
        if self._mode is Mode.OUTLINING:
            return Banner(
                f"{len(self._last_still.dice)} dice", "Put a die in each corner, then press ROLL"
            )
        trouble = "No camera: press ROLL" if "camera" in self.faults else ""
        trouble = "Not saved!" if self.scorer.unsaved else trouble
        return screen_of(self.scorer.referee, now, self._changed_at, trouble)

    def _watched(self, event: Still | Motion | Glimpse) -> list[News]:
        if isinstance(event, Still):
            self._last_still = event
            self._active_at = self._active_at if event.repeat else event.at
        if self._mode is not Mode.PLAYING:
            return []
        if self._tray_known:
            return self.scorer.hear(event)
        return self._tray_is_old(event.at) if isinstance(event, Still) else []

    def _tray_is_old(self, at: float) -> list[News]:
        self._tray_known = True
        return self.scorer.hear(Command(at, intents.Lying(self._last_still.dice)))

    def _failed(self, fault: Fault) -> list[News]:
        if fault.reason is None:
            was_down = self.faults.pop(fault.device, None)
            return [News("note", f"The {fault.device} is back")] if was_down else []
        if self.faults.get(fault.device) == fault.reason:
            return []
        self.faults[fault.device] = fault.reason
        news = [News("fault", fault.reason, f"NO {fault.device.upper()}")]
        if fault.device == "camera":
            self._last_still = Still(fault.at, ())
            news += self._tray_is_old(fault.at)
            self._tray_known = False
        return news

    def _pressed(self, press: Press) -> list[News]:
        asleep, self._active_at = self.view(press.at).dim, press.at
        if asleep:
            return []
        try:
            if self._mode is not Mode.PLAYING:
                return self._play_on(press)
            if self._pages:
                self._banners.clear()
                self._pages, intent = lists.press(self._pages, press.button)
                return self._commanded(intent, press.at) if intent else []
            if page := self._page_opened_by(press):
                self._pages = (page,)
                return []
        except FarkleError as error:
            return [News("refused", str(error))]
        return self.scorer.hear(Press(press.at, press.button))

    def _page_opened_by(self, press: Press) -> lists.Page | None:
        referee, by_hand = self.scorer.referee, "camera" in self.faults
        story = referee.story.without_misfit()
        game = story.game
        if press.held and press.button is Button.UNDO:
            return Menu(game, self._preferences.now, self.scorer.journal.unfinished()).page()
        if press.held and press.button is Button.ROLL:
            return status_page(game, story.worth)
        if press.held and press.button is Button.NEXT and not referee.question:
            return fix_page(referee.story, by_hand)
        if press.button is not Button.ROLL:
            return None
        if question := referee.question:
            entry = question.answers[question.index].entry
            if not entry or press.at - question.asked_at < QUESTION_IS_DEAF:
                return None
            return throw_page(story) if entry == "throw" else turn_page(game)
        if self.game.turn is None:
            return new_game_page()
        return throw_page(story) if by_hand and game.turn else None

    def _play_on(self, press: Press) -> list[News]:
        """End a pause, or the marking of the tray's corners."""
        news = [News("note", "Play on")]
        if self._mode is Mode.OUTLINING and press.button is Button.ROLL:
            news = [News("note", "The outline is set")]
            self._set_outline(outline.around(self._last_still.dice), news)
        elif self._mode is Mode.OUTLINING:
            news = [News("note", "The outline is as it was")]
            self._set_outline(self._old_outline, news)
        self._mode = Mode.PLAYING
        return news + (self._tray_is_old(press.at) if self._tray_known else [])

    def _set_outline(self, corners: list[tuple[int, int]], news: list[News]) -> None:
        self._tray_known = False  # every die is about to have new coordinates
        with reporting(news):
            self._preferences.change(outline=corners)
        self._read_tray()

    def _commanded(self, intent: Intent, at: float) -> list[News]:
        if isinstance(intent, intents.Chore):
            return self._chore(intent, at)
        news = self.scorer.hear(Command(at, intent))
        with reporting(news):
            if isinstance(intent, intents.Confirm):
                news.append(News("note", f"Confirm mode is {'on' if intent.on else 'off'}"))
                self._preferences.change(confirm=intent.on)
            elif isinstance(intent, intents.Join | intents.Rename):
                self._preferences.remember(list(self.game.scores))
        return news

    def _chore(self, chore: intents.Chore, at: float) -> list[News]:
        scorer, news = self.scorer, list[News]()
        if isinstance(chore, intents.NewGame | intents.Continue):
            with reporting(news):
                scorer.recorder.finish()
        with reporting(news):
            match chore:
                case intents.NewGame():
                    roll_off = self._preferences.now.roll_off
                    scorer.take_up(Game.start(self.game.scores, self.game.rules, roll_off=roll_off))
                    news.append(News("note", "New game"))
                    scorer.journal.begin(self.game)
                case intents.Continue(game_id):
                    scorer.take_up(scorer.journal.resume(game_id))
                    news.append(News("note", f"{self.game.turn} to play"))
                case intents.Pause():
                    self._mode = Mode.PAUSED
                case intents.ReadTray():
                    if not scorer.referee.story.lying:  # so that old dice can be made a throw
                        news += scorer.hear(Command(at, intents.Lying(())))
                    self._read_tray()
                case intents.SaveMinute():
                    news.append(News("note", f"Saved {scorer.recorder.save_minute()}"))
                case intents.SetVolume(volume):
                    news.append(News("note", f"Volume {volume}"))
                    self._preferences.change(volume=volume)
                case intents.Outline(whole_view):
                    self._old_outline = list(self._preferences.now.outline)
                    self._mode = Mode.PLAYING if whole_view else Mode.OUTLINING
                    self._set_outline([], news)
        return news
