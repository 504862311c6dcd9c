"""Routes each event to a menu, to the box or to the referee."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from farkle_pi.events import actions
from farkle_pi.events.action import Action
from farkle_pi.events.announcement import Announcement
from farkle_pi.events.button import Button
from farkle_pi.events.camera_events import Blind, CameraEvent, Glimpse, Motion, Still
from farkle_pi.events.events import Command, Event, Fault, Press
from farkle_pi.events.handled import Handled
from farkle_pi.game.game import Game
from farkle_pi.game.rule_editing import with_labels
from farkle_pi.game.rules import requested
from farkle_pi.menus.first_start import FirstStart, has_no_players_yet
from farkle_pi.menus.lists import Menu, MenuStack, Task
from farkle_pi.menus.main_menu import MainMenu
from farkle_pi.menus.open_menu import entry_for, opened_by
from farkle_pi.referee.referee import Referee, State
from farkle_pi.referee.story import Status
from farkle_pi.support.errors import FarkleError, IllegalMoveError, RulesError, StaleError
from farkle_pi.support.words import _
from farkle_pi.table import permissions
from farkle_pi.table.box_actions import BoxActions
from farkle_pi.table.box_throws import box_throw
from farkle_pi.table.camera_mode import CameraFilter, CameraMode
from farkle_pi.table.debounce import Debouncer
from farkle_pi.table.device_faults import DeviceFaults, announcing_storage_errors
from farkle_pi.table.ports import Host, Journal, Recorder, SettingsStore
from farkle_pi.table.presenter import Presenter
from farkle_pi.table.scorekeeper import Scorekeeper
from farkle_pi.view.player_colours import COLOURS
from farkle_pi.view.view import View

log = logging.getLogger(__name__)


def _for_the_panel(refusal: FarkleError) -> str:
    return with_labels(str(refusal)) if isinstance(refusal, RulesError) else str(refusal)


@dataclass(frozen=True)
class TableSnapshot:
    """The state of play, as one value that another thread can read safely."""

    step: int  # It changes whenever a press would come to mean something else.
    since: float  # When the step last changed.
    referee: Referee
    busy: bool  # Somebody has a menu open, or has paused.
    paused: bool = False  # Or the camera is being aimed, or the outline marked.
    by_hand: bool = False  # No camera sees the dice, so throws must be entered.
    game_id: int | None = None
    switches: int = 0  # from one game to another


class Table:
    """One game at one table. It takes events one at a time, and says what to show.

    Args:
        host: What only a live box can do. A replay has none, and so no first start or tips.
        rng: Chooses the first step.
        now: The time at the start, on the clock that the events use.
        tray_known: Whether the tray is known to be empty. If not, the first still is no throw.
    """

    def __init__(
        self,
        game: Game,
        journal: Journal,
        recorder: Recorder,
        settings_store: SettingsStore,
        host: Host | None = None,
        rng: Random | None = None,
        *,
        now: float = 0.0,
        tray_known: bool = True,
    ) -> None:
        self._host = host or Host()
        rng = rng or Random(0)
        self._settings_store = settings_store
        self.scorekeeper = Scorekeeper(game, settings_store.current.confirm, journal, recorder)
        self.faults = DeviceFaults()
        self.camera = CameraFilter(tray_known)
        self._box_actions = BoxActions(self.scorekeeper, self.camera, settings_store, self._host)
        self._menus = MenuStack()
        if host and has_no_players_yet(game):
            self._menus.open_unasked([FirstStart(settings_store).menu()])
        self._next_menus: Sequence[Menu] = ()  # They open once this event is done with.
        self._teaches = host is not None
        self._menu_is_the_movers = False  # A remote seat may then answer it.
        self._debouncer = Debouncer()
        self.presenter = Presenter(self.scorekeeper, self.faults, settings_store, self._host, now)
        # The step starts at random, so that a tap made before a restart is stale after it.
        self.snapshot = TableSnapshot(rng.getrandbits(40), now, self.referee, self._busy)

    @property
    def referee(self) -> Referee:
        """The referee's state now."""
        return self.scorekeeper.referee

    @property
    def game(self) -> Game:
        """The game as it is saved and shown."""
        return self.referee.game

    @property
    def _secret(self) -> str:
        """What decides the box's own dice in this game, even after a restart."""
        game_id = self.scorekeeper.journal.game_id
        return f"{self._host.dice_secret()} {game_id or -self.scorekeeper.switches}"

    @property
    def _busy(self) -> bool:
        return self._menus.is_open or self.camera.mode is not CameraMode.PLAYING

    @property
    def _has_no_camera(self) -> bool:
        return self.faults.cannot_see_dice or not self._host.has_camera()

    @property
    def _throws_are_entered(self) -> bool:
        """Whether ROLL asks for the dice. After an unsure photograph, it accepts them instead."""
        return self._has_no_camera and self.referee.story.status is not Status.UNSURE

    def handle(self, event: Event) -> Handled:
        """Take one event. A refused command changes nothing, and a refused press is announced."""
        referee_before = self.referee
        game_before, meaning_before = self.game, self._meaning_of_presses()
        menus_before, bank_waited = self._menus.menus, self.referee.state is State.BANK_WAITING
        try:
            handled = self._route(event)
        except FarkleError as error:
            log.debug("%r was refused", event, exc_info=True)
            handled = Handled(refusal=error)
        finally:
            self.scorekeeper.order_id = None
        announcements = handled.announcements
        if handled.refusal and isinstance(event, Command):
            self._menus.menus = menus_before
            return handled
        if handled.refusal:
            announcements.append(Announcement.refusal(_for_the_panel(handled.refusal)))
        is_the_same_game = self.scorekeeper.switches == self.snapshot.switches
        if is_the_same_game and self.referee.story is not referee_before.story:
            self._host.note_play(referee_before, self.referee)
        if bank_waited and self.game is not game_before and isinstance(event, Still):
            self._debouncer.banked_at = event.at
        if self.game is not game_before:
            self.presenter.moved_at = self.presenter.active_at = event.at
            self._menus.close()  # A menu made for the last throw would now fix the wrong one.
        if self._next_menus:
            self._menus.open_unasked(self._next_menus)
            self._next_menus = ()
        if self._teaches:
            self.presenter.tips.learn_from(event, announcements, self.referee)
            if not self._busy:
                self.presenter.tips.choose(self.referee, sees_dice=not self._throws_are_entered)
        if announcements:
            self.presenter.banners.post(announcements, self.game, event.at)
        step, since = self.snapshot.step, self.snapshot.since
        uses_up_step = isinstance(event, Command) and not isinstance(event.action, actions.ShowHint)
        if uses_up_step or meaning_before != self._meaning_of_presses():
            step, since = step + 1, event.at
        self.snapshot = self._snapshot_at(step, since)
        return Handled(announcements)

    def view(self, now: float) -> View:
        """Everything that there is to show at this time."""
        menu = self._menus.screen or self.camera.screen
        return self.presenter.view(now, self.snapshot.step, self._box_actions.notice, menu)

    def _snapshot_at(self, step: int, since: float) -> TableSnapshot:
        paused = self.camera.mode is not CameraMode.PLAYING
        by_hand = self._has_no_camera
        busy = self._busy or self._host.has_open_dialog()
        game_id = self.scorekeeper.journal.game_id
        return TableSnapshot(
            step, since, self.referee, busy, paused, by_hand, game_id, self.scorekeeper.switches
        )

    def _meaning_of_presses(self) -> object:
        """Everything that decides what a press would do, as a value to compare."""
        story, question = self.referee.story, self.referee.question
        return (
            story.game,
            story.game.move_number,
            story.status,
            story.evidence.highlight,
            story.evidence.pick,
            (question.asked_at, question.index) if question else None,
            self._menus.menus,
            self.camera.mode,
        )

    # Routing

    def _route(self, event: Event) -> Handled:
        match event:
            case Press():
                return self._on_button(event)
            case Command():
                return self._on_command(event)
            case Still() | Motion() | Glimpse() | Blind():
                return self._on_camera(event)
            case Fault():
                return self._on_fault(event)
        return self.scorekeeper.handle(event)

    def _on_camera(self, event: CameraEvent) -> Handled:
        self.faults.has_seen_the_table = True
        if isinstance(event, Still) and not event.repeat:
            self.presenter.active_at = event.at
        for_referee = self.camera.for_referee(event, self.game)
        return self.scorekeeper.handle(for_referee) if for_referee else Handled()

    def _on_fault(self, fault: Fault) -> Handled:
        announcements = self.faults.update(fault)
        if fault.device.is_needed_to_see_dice and not self._host.has_camera():
            return Handled()  # It has not come back: the players have chosen to do without.
        if announcements and fault.reason and fault.device.is_needed_to_see_dice:
            announcements += self.scorekeeper.handle(self.camera.lose_sight(fault.at)).announcements
        return Handled(announcements)

    def _on_button(self, press: Press) -> Handled:
        only_wakes_the_panel = self.presenter.is_dim(press.at)
        self.presenter.active_at = press.at
        if self._box_actions.asks_to_join_wifi and not only_wakes_the_panel:
            return self._carry_out(actions.JoinWifi(press.button is Button.ROLL), press.at)
        is_for_the_game = not (self._busy or self._box_actions.notice)
        if only_wakes_the_panel or (
            is_for_the_game and not self._debouncer.lets_through(press, self.referee.question)
        ):
            return Handled()
        handled = self._outside_the_game(press.button, press.held, press.at)
        if handled:
            return handled
        permissions.check_press(self.referee, press.button)
        return self.scorekeeper.handle(Press(press.at, press.button))

    def _outside_the_game(self, button: Button, held: bool, at: float) -> Handled | None:
        """What one of the box's buttons does, or None if it is simply a press for the referee."""
        if self._box_actions.notice:
            self._box_actions.notice = None
            return Handled()
        if self.camera.mode is not CameraMode.PLAYING:
            return self._carry_out(self.camera.action_of(button), at)
        is_for_the_menu = button is Button.ROLL and self._menus.has_a_use_for_holding_roll
        if held and (button is Button.UNDO or (self._menus.is_unasked and not is_for_the_menu)):
            self._menus.close()  # The press then does what it does in play.
        if self._menus.is_open:
            return self._on_choice(self._menus.press(button, held), at)
        if button is Button.UNDO and not held and self.referee.offers_other_reading:
            return self._carry_out(actions.OtherReading(), at)
        game = self.referee.story.without_misfit().game
        main_menu = MainMenu(
            game,
            self._settings_store,
            self.scorekeeper.journal,
            self._host.can_shut_down(),
            self._host.past_games,
        )
        opened = opened_by(button, held, self.referee, main_menu, self._throws_are_entered)
        return self._open(opened, at, is_the_movers=not held) if opened else None

    def _open(self, opened: Action | Menu, at: float, is_the_movers: bool) -> Handled:
        if not isinstance(opened, Menu):
            return self._on_choice(opened, at)
        self.presenter.banners.clear()
        self._menus.open(opened)
        self._menu_is_the_movers = is_the_movers
        return Handled()

    def _check_may_play(self, action: Action) -> None:
        is_play = action.needs_step or isinstance(action, actions.Photo)
        if is_play and self._host.is_throwing():
            raise IllegalMoveError(_("Wait for the dice to land"))
        is_paused = self.camera.mode is not CameraMode.PLAYING
        if is_play and is_paused and not isinstance(action, actions.Tap):
            raise IllegalMoveError(_("The game is paused"))

    def _check_may_press(self, button: Button) -> None:
        if self.camera.mode is not CameraMode.PLAYING:
            raise IllegalMoveError(_("The game is paused"))
        permissions.check_press(self.referee, button)

    def _on_game_press(self, button: Button, at: float) -> Handled:
        self._check_may_press(button)
        handled = self.scorekeeper.handle(Command(at, actions.GamePress(button)))
        if button is Button.BANK and not handled.refusal:
            self._debouncer.banked_at = at  # Somebody at the box may be pressing it too.
        return handled

    def _on_choice(self, chosen: Action | Task | None, at: float) -> Handled:
        """Carry out what a menu gave. A press that only moved within the menus gives None."""
        self.presenter.banners.clear()
        if not chosen:
            return Handled()
        if isinstance(chosen, Task):
            return self._on_task(chosen, at)
        permissions.check_choice(self.referee, chosen)
        return self._carry_out(chosen, at)

    def _on_task(self, task: Task, at: float) -> Handled:
        first, *others = task.actions
        announcements = self._on_choice(first, at).announcements
        try:
            for action in others:
                announcements += self._carry_out(action, at).announcements
        except FarkleError as error:  # The first has been done, so the task is not refused.
            log.debug("The rest of a task was refused", exc_info=True)
            announcements.append(Announcement.refusal(str(error)))
        if task.then:
            self._next_menus = task.then(self.game)
        else:
            self._menus.close()
        return Handled(announcements)

    def _on_command(self, command: Command) -> Handled:
        action, at = command.action, command.at
        if command.order_id and self.scorekeeper.journal.has_done(command.order_id):
            return Handled()
        self.scorekeeper.order_id = command.order_id
        if command.about is not None:
            action = replace(action, name=self.game.position.seat(command.about).name)
        if command.step not in (None, self.snapshot.step):
            raise StaleError(_("The game has moved on: look again"))
        if command.seat is not None:
            in_own_menu = self._menus.is_open and self._menu_is_the_movers
            permissions.check_seat(self.game, command.seat, action, self._busy and not in_own_menu)
        if isinstance(action, actions.AskToJoinWifi):
            self.presenter.active_at = at
        if command.source == "page":
            self.presenter.active_at = at
            self._check_may_play(action)
            permissions.check_choice(self.referee, action)
        match action:
            case actions.ShowHint(hint):
                self.presenter.hint = (self.referee.story.game, hint)
                return Handled()
            case actions.Tap(button, held):
                if button is Button.BANK and self._menus.is_unasked:
                    self._menus.close()  # A program that taps BANK does not know of the menu.
                return self._outside_the_game(button, held, at) or self._on_game_press(button, at)
            case actions.GamePress(button):
                return self._on_game_press(button, at)
            case actions.Choose(index) if self._menus.is_open:
                return self._on_choice(self._menus.choose(index), at)
            case actions.Choose(index) | actions.Answer(index):
                return self._on_answer(index, at)
        handled = self._carry_out(action, at)
        if not isinstance(action, actions.Say | actions.DropOutline):  # No person sent these.
            self._menus.close()
        return handled

    def _on_answer(self, index: int, at: float) -> Handled:
        question = self.referee.question
        if not question or not 0 <= index < len(question.answers):
            raise IllegalMoveError(_("There is no such choice"))
        self._check_may_press(Button.ROLL)
        entry = entry_for(question.answers[index], self.referee.story)
        if not entry:
            return self.scorekeeper.handle(Command(at, actions.Answer(index)))
        self._menus.close()
        return self._open(entry, at, is_the_movers=True)

    def _carry_out(self, action: Action, at: float) -> Handled:
        if isinstance(action, actions.BoxAction):
            return Handled(self._box_actions.carry_out(action, at))
        for_referee = [action]
        if isinstance(action, actions.BoxThrow):
            for_referee = box_throw(self._secret, self.referee.story, action.piggyback)
        announcements = []
        if isinstance(action, actions.NewRules):
            requested(self.game.rules, dict(action.values))  # It refuses a new clash.
            if not self.game.turn:  # A finished game stays as it was, so this is for the next one.
                return self._carry_out(actions.NewGame(rules=action.values), at)
        for each in for_referee:
            announcements += self.scorekeeper.handle(Command(at, each)).announcements
        with announcing_storage_errors(announcements):
            if isinstance(action, actions.Confirm):
                when = (
                    _("Confirm each throw first") if action.on else _("Throws count as they land")
                )
                announcements.append(Announcement.note(when))
                self._settings_store.change(confirm=action.on)
            elif isinstance(action, actions.Join | actions.Rename):
                people = [seat.name for seat in self.game.position.seats if not seat.bot]
                self._settings_store.remember([name for name in people if name not in COLOURS])
        return Handled(announcements)
