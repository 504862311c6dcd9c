"""The table: takes one event at a time, and gives it to the open list or to the referee."""

from dataclasses import dataclass
from random import Random

from farkle_pi import intents
from farkle_pi.errors import FarkleError, IllegalMoveError, StaleError
from farkle_pi.events import Button, Command, Event, Fault, Glimpse, Intent, Motion, Press, Still
from farkle_pi.game.game import Game
from farkle_pi.menus import lists
from farkle_pi.menus.main_menu import MainMenu, backup_menu
from farkle_pi.menus.open_menu import opened_by
from farkle_pi.referee.referee import Referee
from farkle_pi.table import permissions
from farkle_pi.table.box_commands import Chores
from farkle_pi.table.box_dice import box_throw
from farkle_pi.table.camera_mode import Gaze, Mode
from farkle_pi.table.faults import Faults
from farkle_pi.table.ports import Host, Journal, Recorder, SettingsStore
from farkle_pi.table.scorekeeper import Scorekeeper, reporting
from farkle_pi.view.banners import Banners
from farkle_pi.view.move_announcements import Announcement
from farkle_pi.view.play_screen import Notes, screen_of
from farkle_pi.view.screens import Listing, Screen
from farkle_pi.view.view import View, board_of

DIM_AFTER = 300.0  # seconds


@dataclass(frozen=True)
class TableSnapshot:
    """How things stand, whole, for another thread to act on."""

    step: int
    since: float
    referee: Referee
    busy: bool  # somebody has a list open, or has paused


class Table:
    def __init__(
        self, game: Game, journal: Journal, recorder: Recorder, settings_store: SettingsStore,
        host: Host | None = None, rng: Random | None = None,
        *, now: float = 0.0, tray_known: bool = True, dim_after: float = DIM_AFTER,
    ) -> None:  # fmt: skip
        """`rng` throws the box's dice. Unless `tray_known` to be empty, what lies there is old."""
        self._host, self._rng = host or Host(), rng or Random(0)
        self.scorekeeper = Scorekeeper(game, settings_store.current.confirm, journal, recorder)
        self.faults = Faults()
        self._settings_store, self._dim_after = settings_store, dim_after
        self._gaze = Gaze(self.scorekeeper, settings_store, self._host, tray_known)
        self._chores = Chores(self.scorekeeper, self._gaze, settings_store, self._host)
        self._pages: lists.Pages = (backup_menu(),) * journal.backup_on_offer()
        self._remote_list = False  # the open list is a remote seat's own
        self._banners = Banners()
        self._hint: tuple[Game, intents.Hint] | None = None
        self._active_at = self._changed_at = now
        # From a random start, so that a tap made before a restart is stale after it.
        self.snapshot = TableSnapshot(
            self._rng.getrandbits(40), now, self.scorekeeper.referee, self._busy
        )

    @property
    def game(self) -> Game:
        return self.scorekeeper.referee.game

    @property
    def _busy(self) -> bool:
        return bool(self._pages) or self._gaze.mode is not Mode.PLAYING

    def handle(self, event: Event) -> list[Announcement]:
        """Raises only for a `Command` that is not allowed, which changes nothing."""
        before, meaning = self.game, self._meaning()
        news = self._dispatch(event)
        if self.game is not before:
            self._changed_at = self._active_at = event.at
            self._pages = ()  # a list made for the last throw would now mend the wrong one
        if news:
            self._banners.post(news, self.game, event.at)
        step, since = self.snapshot.step, self.snapshot.since
        spent = isinstance(event, Command) and not isinstance(event.intent, intents.Hint)
        if spent or meaning != self._meaning():
            step, since = step + 1, event.at
        self.snapshot = TableSnapshot(step, since, self.scorekeeper.referee, self._busy)
        return news

    def _meaning(self) -> object:
        """All that decides what a press would do."""
        referee, story = self.scorekeeper.referee, self.scorekeeper.referee.story
        question = referee.question and (referee.question.asked_at, referee.question.index)
        evidence = (story.evidence.highlight, story.evidence.pick)
        return (
            story.game,
            story.game.move_number,
            story.status,
            evidence,
            question,
            self._pages,
            self._gaze.mode,
        )

    def _dispatch(self, event: Event) -> list[Announcement]:
        match event:
            case Press():
                asleep, self._active_at = event.at - self._active_at > self._dim_after, event.at
                try:
                    return [] if asleep else self._pressed(event)
                except FarkleError as error:
                    return [Announcement("refused", str(error))]
            case Command():
                return self._commanded(event)
            case Still() | Motion() | Glimpse():
                if isinstance(event, Still) and not event.repeat:
                    self._active_at = event.at
                return self._gaze.watch(event)
            case Fault():
                news = self.faults.note(event)
                blinded = news and event.device == "camera" and event.reason
                return news + (self._gaze.go_blind(event.at) if blinded else [])
        return self.scorekeeper.hear(event)

    def view(self, now: float) -> View:
        story = self.scorekeeper.referee.story
        fits = self._hint and self._hint[0] == story.game and not story.misfit
        hint = self._hint[1] if self._hint and fits and self._settings_store.current.hints else None
        covered = self._pages or self._chores.notice
        screen = None if covered else self._banners.showing(now)
        return View(
            step=self.snapshot.step,
            screen=screen or self._screen(now, now - self._changed_at, hint),
            steady=self._screen(now, 0, hint),
            board=board_of(story, hint),
            dim=now - self._active_at > self._dim_after,
        )

    def _screen(self, now: float, idle: float, hint: intents.Hint | None) -> Screen:
        if self._pages:
            page = self._pages[-1]
            labels = tuple(choice.label for choice in page.choices)
            return Listing(page.title, labels, page.index, report=page.report)
        reminder = self.faults.reminder(self.game)
        if (share := self._host.solving()) is not None:
            reminder = f"Solving: {share // 0.05 * 5:.0f}%"
        notes = Notes("Not saved!" * self.scorekeeper.journal.has_unsaved_steps, hint, reminder)
        return (
            self._chores.notice
            or self._gaze.screen
            or screen_of(self.scorekeeper.referee, now, idle, notes)
        )

    def _pressed(self, press: Press) -> list[Announcement]:
        if self._chores.notice:
            self._chores.notice = None
            return []
        if self._gaze.mode is not Mode.PLAYING:
            return self._gaze.play_on(press)
        if self._pages:
            return self._turn_pages(*lists.press(self._pages, press.button), press.at)
        referee = self.scorekeeper.referee
        menu = MainMenu(
            referee.story.without_misfit().game, self._settings_store, self.scorekeeper.journal
        )
        opened = opened_by(press, referee, menu, by_hand="camera" in self.faults.reasons)
        if isinstance(opened, lists.Page):
            self._pages, self._remote_list = (opened,), not press.held
            return []
        if opened:
            return self._turn_pages((), opened, press.at)
        permissions.check_press(referee, press)
        return self.scorekeeper.hear(Press(press.at, press.button))

    def _turn_pages(
        self, pages: lists.Pages, intent: Intent | None, at: float
    ) -> list[Announcement]:
        self._banners.clear()
        self._pages = pages
        if not intent:
            return []
        permissions.check_choice(self.scorekeeper.referee, intent)
        return self._obey(intent, at)

    def _chosen(self, index: int, at: float) -> list[Announcement]:
        question = self.scorekeeper.referee.question
        choices = self._pages[-1].choices if self._pages else question.answers if question else ()
        if not 0 <= index < len(choices):
            raise IllegalMoveError("There is no such choice")
        if self._pages or not question:
            return self._turn_pages(*lists.choose(self._pages, index), at)
        # As presses, which a recording can hold.
        for _ in range((index - question.index) % len(choices)):
            self._pressed(Press(at, Button.NEXT))
        return self._pressed(Press(at, Button.ROLL))

    def _commanded(self, command: Command) -> list[Announcement]:
        intent, at = command.intent, command.at
        if command.step not in (None, self.snapshot.step):
            raise StaleError("The game has moved on: look again")
        if command.seat is not None:
            own_list = self._pages and self._remote_list
            permissions.check_seat(self.game, command, self._busy and not own_list)
        if command.source == "page":
            self._active_at = at
            permissions.check_choice(self.scorekeeper.referee, intent)
        match intent:
            case intents.Hint():
                self._hint = (self.scorekeeper.referee.story.game, intent)
                return []
            case intents.Tap(button, held):
                return self._pressed(Press(at, button, held))
            case intents.Choose(index):
                return self._chosen(index, at)
        news = self._obey(intent, at)
        if not isinstance(intent, intents.Say):
            self._pages = ()
        return news

    def _obey(self, intent: Intent, at: float) -> list[Announcement]:
        if isinstance(intent, intents.BoxCommand):
            return self._chores.do(intent, at)
        if isinstance(intent, intents.BoxThrow):
            steps = box_throw(self._rng, self.scorekeeper.referee.story, intent.piggyback)
            return [item for step in steps for item in self.scorekeeper.hear(Command(at, step))]
        news = self.scorekeeper.hear(Command(at, intent))
        with reporting(news):
            if isinstance(intent, intents.Confirm):
                news.append(Announcement("note", f"Confirm mode is {'on' if intent.on else 'off'}"))
                self._settings_store.change(confirm=intent.on)
            elif isinstance(intent, intents.Join | intents.Rename):
                seats = self.game.position.seats
                self._settings_store.remember([seat.name for seat in seats if not seat.bot])
        return news
