"""Carries out the commands that are for the box and not the referee, such as New game or Pause."""

from dataclasses import dataclass, field

from farkle_pi.events import actions
from farkle_pi.events.announcement import Announcement
from farkle_pi.events.events import Command, Event
from farkle_pi.game import moves
from farkle_pi.game.game import Game
from farkle_pi.game.rules import requested
from farkle_pi.settings.settings import Settings
from farkle_pi.support.errors import StorageError
from farkle_pi.support.language import ENGLISH
from farkle_pi.support.schema import checked
from farkle_pi.support.words import _
from farkle_pi.table import outline, rule_sets
from farkle_pi.table.camera_mode import CameraFilter, CameraMode
from farkle_pi.table.device_faults import announcing_storage_errors
from farkle_pi.table.ports import Host, SettingsStore
from farkle_pi.table.scorekeeper import Scorekeeper
from farkle_pi.view.player_colours import COLOURS
from farkle_pi.view.screens import Banner, Screen

_CHANGES_THE_GAME = (actions.NewGame, actions.StartWith, actions.Continue)


def _setting_is_now(key: str, value: object) -> str:
    match key:
        case "volume":
            return _("Beeps {level}", level=value) if value else _("Beeps off")
        case "voice":
            return _("Voice {level}", level=value) if value else _("Voice off")
        case "voice_form":
            return (
                _("The voice says everything")
                if value == "full"
                else _("The voice calls the score")
            )
        case "voice_speed":
            return _("{speed} words a minute", speed=value)
        case "hints":
            return _("Hints on") if value else _("Hints off")
        case "best_of":
            return _("Best of {games}", games=value) if value else _("Single games")
    return _("The language is changed")


def _new_names(last: Game, game: Game, draft: actions.NewGame) -> dict[str, str]:
    """For each player of the last game who says so in the draft, their name in the new one."""
    known_by: dict[int | str | None, str] = {
        label: seat.name for seat in last.position.seats for label in (seat.id, seat.name)
    }
    pairs = zip(draft.players or (), game.position.seats, strict=False)
    return {known_by[player.was]: seat.name for player, seat in pairs if player.was in known_by}


@dataclass
class BoxActions:
    """Carries out each `actions.BoxAction`."""

    scorekeeper: Scorekeeper
    camera: CameraFilter
    settings_store: SettingsStore
    host: Host
    notice: Screen | None = None  # A screen that stays up until a button is pressed.
    _wifi_question: Banner | None = None
    _warned_of_unsaved_steps: bool = False
    _announcements: list[Announcement] = field(default_factory=list)

    @property
    def asks_to_join_wifi(self) -> bool:
        """Whether that question is on the screen now."""
        return self.notice is not None and self.notice is self._wifi_question

    def carry_out(self, command: actions.BoxAction, at: float) -> list[Announcement]:
        """Do what the command says, and return what to announce.

        Raises:
            FarkleError: The command is not possible now.
        """
        self._announcements = []
        if isinstance(command, actions.NewGame):
            self._new_game(command)  # A draft that makes no sense must not end the recording.
        if isinstance(command, _CHANGES_THE_GAME):
            with announcing_storage_errors(self._announcements):
                self.scorekeeper.recorder.finish()
        self._save(command, at)
        with announcing_storage_errors(self._announcements):
            self._for_the_game(command)
            self._for_the_camera(command, at)
            self._for_the_settings(command)
            self._for_the_host(command)
        if isinstance(command, _CHANGES_THE_GAME) and self.camera.mode is CameraMode.PAUSED:
            self._for_the_camera(actions.Resume(), at)
        return self._announcements

    def _note(self, text: str) -> None:
        self._announcements.append(Announcement.note(text))

    def _tell_referee(self, event: Event) -> None:
        self._announcements += self.scorekeeper.handle(event).announcements

    def _new_game(self, draft: actions.NewGame) -> Game:
        last = self.scorekeeper.referee.game
        rules = rule_sets.rules_of_next_game(self.settings_store, last)
        if draft.rules:
            rules = requested(rules, dict(draft.rules))
        usual = self.settings_store.current.roll_off
        roll_off = usual if draft.roll_off is None else draft.roll_off
        if draft.players is None:
            return last.rematch(roll_off, rules)
        players = (
            moves.Join(new.name, new.bot, new.box_throws, new.start) for new in draft.players
        )
        return Game.start(players, rules, roll_off=roll_off)

    def _for_the_game(self, command: actions.BoxAction) -> None:
        scorekeeper, journal = self.scorekeeper, self.scorekeeper.journal
        match command:
            case actions.NewGame():
                game = self._new_game(command)
                self.host.follow_players(_new_names(scorekeeper.referee.game, game, command))
                scorekeeper.switch_to(game)
                self._note(_("New game"))
                journal.begin(game, scorekeeper.order_id)
                rule_sets.forget_next_rules(self.settings_store)
                if command.players:
                    people = [seat.name for seat in game.position.seats if not seat.bot]
                    self.settings_store.remember([name for name in people if name not in COLOURS])
                if command.roll_off not in (None, self.settings_store.current.roll_off):
                    self.settings_store.change(roll_off=command.roll_off)
            case actions.StartWith(names):
                game = Game.start(
                    names,
                    rule_sets.rules_of_next_game(self.settings_store, scorekeeper.referee.game),
                )
                scorekeeper.switch_to(game)
                journal.begin(game, scorekeeper.order_id)
                rule_sets.forget_next_rules(self.settings_store)
            case actions.Continue(game_id):
                game = journal.resume(game_id, scorekeeper.order_id)
                scorekeeper.switch_to(game)
                self._note(
                    _("{name} to play", name=game.turn) if game.turn else _("The game is over")
                )
            case actions.Say(text, fault_code) if fault_code:
                self._announcements.append(Announcement.fault(fault_code, text))
            case actions.Say(text):
                self._note(text)

    def _for_the_camera(self, command: actions.BoxAction, at: float) -> None:
        camera = self.camera
        match command:
            case actions.Pause():
                camera.mode = CameraMode.PAUSED
            case actions.Aim():
                camera.mode = CameraMode.AIMING
            case actions.Resume() if camera.mode is CameraMode.OUTLINING:
                self._set_outline(camera.outline_before)
                self._note(_("The outline is as it was"))
            case actions.Resume():
                camera.mode = CameraMode.PLAYING
                self._note(_("Play on"))
                if camera.tray_known:
                    self._tell_referee(camera.dice_are_lying(at))
            case actions.DemoThrow():
                self.host.throw_in_the_demo()
            case actions.ReadTray():
                self.host.read_tray()
                if not self.scorekeeper.referee.story.lying:
                    # Once the referee forgets the dice in the tray, they can count as a throw.
                    self._tell_referee(Command(at, actions.Lying(())))
            case actions.ChooseCamera(name):
                self._tell_referee(camera.lose_sight(at))
                self._note(_("Camera: {name}", name=name))
                self.host.read_tray()  # The choice may be the camera that is in use.
                self.host.choose_camera(name)
            case actions.DropOutline(lost) if lost == self.settings_store.current.outline:
                self._set_outline(())
                self._note(_("The camera has moved, so the outline is dropped"))
            case actions.Outline(None):
                camera.outline_before = self.settings_store.current.outline
                self._set_outline(())
                camera.mode = CameraMode.OUTLINING
            case actions.Outline(corners):
                self._set_outline(outline.checked(corners or ()))
                self._note(_("The outline is set") if corners else _("The camera looks everywhere"))

    def _set_outline(self, corners: outline.Corners) -> None:
        with announcing_storage_errors(self._announcements):
            self.settings_store.change(outline=corners)
        self.camera.tray_known = False  # Every die is about to have new coordinates.
        self.camera.mode = CameraMode.PLAYING
        self.host.read_tray()

    def _for_the_settings(self, command: actions.BoxAction) -> None:
        match command:
            case actions.Prefer(key, value):
                value = checked(Settings, {key: value})[key]
                self._note(_setting_is_now(key, value))
                changes: dict[str, object] = {key: value}
                if key == "best_of" and value != self.settings_store.current.best_of:
                    is_over = not self.scorekeeper.referee.game.turn  # It is then not in the match.
                    changes["match_from"] = (self.scorekeeper.journal.game_id or 0) + is_over
                self.settings_store.change(**changes)

    def _save(self, command: actions.BoxAction, at: float) -> None:
        """Saving is all that these do, so they are refused if it fails."""
        match command:
            case actions.SaveMinute():
                self._note(_("Saved {file}", file=self.scorekeeper.recorder.save_minute()))
            case actions.SaveRules():
                game = self.scorekeeper.referee.game
                said, rules = rule_sets.save(self.settings_store, game, command)
                if rules:
                    self._tell_referee(Command(at, actions.NewRules.to(rules)))
                self._note(said)
            case actions.RenameRules(name, new_name):
                self.settings_store.rename_rules(name, new_name)
                self._note(_("{name} is now {new_name}", name=name, new_name=new_name))
            case actions.DeleteRules(name):
                self.settings_store.delete_rules(name)
                self._note(_("{name} is deleted", name=name))

    def _for_the_host(self, command: actions.BoxAction) -> None:
        match command:
            case actions.Solve():
                self.host.solve(self.scorekeeper.referee.game.rules)
                self._note(_("Working it out. Play on meanwhile"))
            case actions.Invite(watch_only):
                self.notice = self.host.invite(watch_only)
            case actions.Paired(language):
                self.notice = None
                is_undecided = self.host.system_language() in (None, ENGLISH)
                if language and is_undecided and not self.settings_store.current.language:
                    self.settings_store.change(language=language)
                self._note(_("A phone is paired"))
            case actions.ForgetPhones():
                self.host.forget_phones()
                self._note(_("Every phone is forgotten"))
            case actions.Hotspot(on):
                self.host.switch_hotspot(on)
                self.notice = Banner(_("HOTSPOT"), _("Starting...") if on else _("Stopping..."))
            case actions.HotspotSwitched(on, failure):
                self._hotspot_switched(on, failure)
            case actions.AskToJoinWifi(network):
                text = _("Press ROLL to join {network}", network=network)
                self.notice = self._wifi_question = Banner(_("WI-FI"), text)
            case actions.JoinWifi(yes):
                self.notice = None
                self.host.join_wifi(yes)
                self.notice = Banner(_("WI-FI"), _("Joining...")) if yes else None
            case actions.WifiJoined(network, failure):
                self.notice = Banner(_("NOT JOINED"), failure, alarm=True) if failure else None
                if not failure:
                    self._note(_("Joined {network}", network=network))
                    self.notice = self.host.invite(watch_only=False)  # Its address is new.
            case actions.ShutDown():
                self._shut_down()

    def _hotspot_switched(self, on: bool, failure: str) -> None:
        if failure:
            self.notice = Banner(_("NO HOTSPOT") if on else _("NOT STOPPED"), failure, alarm=True)
        elif on:
            self.notice = self.host.wifi_code()
        else:
            self.notice = None
            self._note(_("The hotspot is off"))

    def _shut_down(self) -> None:
        self.scorekeeper.save_again()
        if self.scorekeeper.journal.has_unsaved_steps and not self._warned_of_unsaved_steps:
            self._warned_of_unsaved_steps = True
            # A banner that only passed by could be missed, and the plug then pulled.
            warning = _("Still on. Shut down again to lose the last steps")
            self.notice = Banner(_("NOT SAVED"), warning, alarm=True)
            raise StorageError(_("Shut down again to lose the last steps"))
        self.host.shut_down()
        self.notice = Banner(_("GOODBYE"), _("Unplug when the green light is out"))
