"""What the box does itself, without the referee."""

from dataclasses import dataclass

from farkle_pi import intents
from farkle_pi.errors import StorageError
from farkle_pi.schema import checked
from farkle_pi.settings import Settings
from farkle_pi.table.camera_mode import Gaze, Mode
from farkle_pi.table.ports import Host, SettingsStore
from farkle_pi.table.scorekeeper import Scorekeeper, reporting
from farkle_pi.view.move_announcements import Announcement
from farkle_pi.view.screens import Banner, Screen

_CALLED = {"volume": "Effects", "voice": "Voice", "hints": "Hints"}


@dataclass
class Chores:
    scorekeeper: Scorekeeper
    gaze: Gaze
    settings_store: SettingsStore
    host: Host
    notice: Screen | None = None  # stays up until a press
    _warned: bool = False

    def do(self, chore: intents.BoxCommand, at: float) -> list[Announcement]:
        news = list[Announcement]()
        if isinstance(chore, intents.NewGame | intents.Continue | intents.AnswerBackup):
            with reporting(news):
                self.scorekeeper.recorder.finish()
        with reporting(news):
            self._do(chore, at, news)
        return news

    def _do(self, chore: intents.BoxCommand, at: float, news: list[Announcement]) -> None:
        def note(text: str) -> None:
            news.append(Announcement("note", text))

        scorekeeper, game = self.scorekeeper, self.scorekeeper.referee.game
        match chore:
            case intents.NewGame():
                scorekeeper.switch_to(game.rematch(self.settings_store.current.roll_off))
                note("New game")
                scorekeeper.journal.begin(scorekeeper.referee.game)
            case intents.Continue(game_id):
                scorekeeper.switch_to(scorekeeper.journal.resume(game_id))
                note(f"{scorekeeper.referee.game.turn or 'Nobody'} to play")
            case intents.AnswerBackup(restore):
                if restored := scorekeeper.journal.answer_offer(restore):
                    scorekeeper.switch_to(restored)
                note("The backup is restored" if restore else "Going on without it")
            case intents.Pause():
                self.gaze.mode = Mode.PAUSED
            case intents.Aim():
                self.gaze.mode = Mode.AIMING
            case intents.ReadTray():
                news += self.gaze.read_now(at)
            case intents.Outline(None):
                news += self.gaze.mark_corners()
            case intents.Outline(corners):
                news += self.gaze.set_outline(corners or ())
                note("The outline is set" if corners else "The whole view is read")
            case intents.SaveMinute():
                note(f"Saved {scorekeeper.recorder.save_minute()}")
            case intents.Prefer(key, value):
                checked(Settings, {key: value})
                note(f"{_CALLED[key]} {'on' if value is True else value or 'off'}")
                self.settings_store.change(**{key: value})
            case intents.Say(text, fault):
                news.append(Announcement("fault" if fault else "note", text, fault))
            case intents.SaveRules(name):
                self.settings_store.save_rules(name, game.rules)
                note(f"These rules are saved as {name}")
            case intents.Solve():
                self.host.solve(game.rules)
                note("Solving. Play on meanwhile")
            case intents.Invite(watch_only):
                self.notice = self.host.invite(watch_only)
            case intents.Paired():
                self.notice = None
                note("A phone is paired")
            case intents.ForgetPhones():
                self.host.forget_phones()
                note("Every phone is forgotten")
            case intents.ShutDown():
                scorekeeper.save()
                if scorekeeper.journal.has_unsaved_steps and not self._warned:
                    self._warned = True
                    raise StorageError("Shut down again to lose the last steps")
                self.host.shut_down()
                self.notice = Banner("GOODBYE", "Unplug when the green light is out")
