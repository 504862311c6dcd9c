"""What the box does itself, without the referee."""

from dataclasses import dataclass

from farkle_pi import intents
from farkle_pi.errors import StorageError
from farkle_pi.schema import checked
from farkle_pi.settings import Settings
from farkle_pi.table.camera_mode import Gaze, Mode
from farkle_pi.table.ports import Host, Preferences
from farkle_pi.table.scorekeeper import Scorer, reporting
from farkle_pi.view.move_announcements import News
from farkle_pi.view.screens import Banner, Screen

_CALLED = {"volume": "Effects", "voice": "Voice", "hints": "Hints"}


@dataclass
class Chores:
    scorer: Scorer
    gaze: Gaze
    preferences: Preferences
    host: Host
    notice: Screen | None = None  # stays up until a press
    _warned: bool = False

    def do(self, chore: intents.Chore, at: float) -> list[News]:
        news = list[News]()
        if isinstance(chore, intents.NewGame | intents.Continue | intents.AnswerBackup):
            with reporting(news):
                self.scorer.recorder.finish()
        with reporting(news):
            self._do(chore, at, news)
        return news

    def _do(self, chore: intents.Chore, at: float, news: list[News]) -> None:
        def note(text: str) -> None:
            news.append(News("note", text))

        scorer, game = self.scorer, self.scorer.referee.game
        match chore:
            case intents.NewGame():
                scorer.take_up(game.rematch(self.preferences.now.roll_off))
                note("New game")
                scorer.journal.begin(scorer.referee.game)
            case intents.Continue(game_id):
                scorer.take_up(scorer.journal.resume(game_id))
                note(f"{scorer.referee.game.turn or 'Nobody'} to play")
            case intents.AnswerBackup(restore):
                if restored := scorer.journal.answer_offer(restore):
                    scorer.take_up(restored)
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
                note(f"Saved {scorer.recorder.save_minute()}")
            case intents.Prefer(key, value):
                checked(Settings, {key: value})
                note(f"{_CALLED[key]} {'on' if value is True else value or 'off'}")
                self.preferences.change(**{key: value})
            case intents.Say(text, fault):
                news.append(News("fault" if fault else "note", text, fault))
            case intents.SaveRules(name):
                self.preferences.save_rules(name, game.rules)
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
                scorer.save()
                if scorer.journal.behind and not self._warned:
                    self._warned = True
                    raise StorageError("Shut down again to lose the last steps")
                self.host.shut_down()
                self.notice = Banner("GOODBYE", "Unplug when the green light is out")
