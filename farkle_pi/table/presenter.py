"""Makes the view of a table: its screen, its banners, its notes and its tally."""

from farkle_pi.events import actions
from farkle_pi.game.game import Game
from farkle_pi.support.language import ENGLISH
from farkle_pi.support.words import _
from farkle_pi.table.device_faults import DeviceFaults
from farkle_pi.table.ports import Host, SettingsStore
from farkle_pi.table.scorekeeper import Scorekeeper
from farkle_pi.table.tip_chooser import TipChooser
from farkle_pi.view.banners import BannerQueue
from farkle_pi.view.notes import BoxNotes, blind_note, page_note
from farkle_pi.view.play_screen import play_screen
from farkle_pi.view.screens import Listing, Screen, Turn
from farkle_pi.view.tally import Tally
from farkle_pi.view.view import View, board_of

DIM_AFTER = 300.0  # seconds


class Presenter:
    """Keeps what is shown that does not follow from the game alone."""

    def __init__(
        self,
        scorekeeper: Scorekeeper,
        faults: DeviceFaults,
        settings_store: SettingsStore,
        host: Host,
        now: float,
    ) -> None:
        self._scorekeeper = scorekeeper
        self._faults = faults
        self._settings_store = settings_store
        self._host = host
        self._tally: tuple[object, Tally] = (None, Tally())
        self.banners = BannerQueue()
        self.tips = TipChooser(settings_store)
        self.hint: tuple[Game, actions.Hint] | None = None  # with the game that it is for
        self.active_at = now  # When somebody last did anything.
        self.moved_at = now

    @property
    def language(self) -> str:
        """The code of the language that the table speaks."""
        return self._settings_store.current.language or self._host.system_language() or ENGLISH

    def is_dim(self, now: float) -> bool:
        """Whether the panel has dimmed."""
        return now - self.active_at > DIM_AFTER

    def view(self, now: float, step: int, notice: Screen | None, menu: Screen | None) -> View:
        """Everything that there is to show at this time.

        Args:
            notice: A screen that stays up until a button is pressed, even over banners.
            menu: The open menu, or the screen of a camera mode.
        """
        referee = self._scorekeeper.referee
        notes, tally, cover = self._notes(), self._current_tally(), notice or menu
        play = play_screen(referee, now, 0, notes, tally)

        def screen(idle: float) -> Screen:
            return cover or play_screen(referee, now, idle, notes, tally, self.tips.words)

        return View(
            step=step,
            screen=notice or self.banners.showing(now) or screen(now - self.moved_at),
            steady=screen(0),
            board=board_of(referee, notes.hint),
            dim=self.is_dim(now),
            turn=play if isinstance(play, Turn) else None,
            cover=cover or (play if referee.question else None),
            note=page_note(referee, now, notes),
            language=self.language,
            tally=tally,
            waiting_for=self._why_a_bot_waits(menu) if referee.game.is_bots_turn else "",
            blind=self._faults.why_blind or blind_note(referee),
            throwing=self._host.is_throwing(),
        )

    def _current_tally(self) -> Tally:
        settings, game = self._settings_store.current, self._scorekeeper.referee.game
        moment = (self._scorekeeper.switches, game.winners, settings.best_of, settings.match_from)
        if moment != self._tally[0]:  # It is read from the saved games, so only when it can change.
            tonight = self._host.winners_tonight()
            in_matches = self._host.winners_tonight(settings.match_from) if settings.best_of else ()
            self._tally = (moment, Tally.of(tonight, in_matches, settings.best_of, game.scores))
        return self._tally[1]

    def _why_a_bot_waits(self, menu: Screen | None) -> str:
        if isinstance(menu, Listing):
            return _("The bot waits for the menu on the box")
        if self._host.has_open_dialog():
            return _("The bot waits while somebody makes a change")
        return ""

    def _current_hint(self) -> actions.Hint | None:
        story = self._scorekeeper.referee.story
        if not self.hint or not self._settings_store.current.hints or story.misfit:
            return None
        hinted_game, hint = self.hint
        return hint if hinted_game == story.game else None

    def _notes(self) -> BoxNotes:
        warning = _("Not saved!") if self._scorekeeper.journal.has_unsaved_steps else ""
        reminder = self._faults.reminder(self._scorekeeper.referee.game)
        solved, progress = self._host.solving(), ""
        if solved is not None:
            progress = _("Working out hints: {share:.0%}", share=solved // 0.05 / 20)
        return BoxNotes(warning, self._current_hint(), reminder, progress)
