"""Whether the tray is being heeded, and what the referee is told of it when it is not."""

from enum import Enum, auto

from farkle_pi import intents
from farkle_pi.events import Button, Command, Glimpse, Motion, Press, Still
from farkle_pi.table import outline
from farkle_pi.table.ports import Host, SettingsStore
from farkle_pi.table.scorekeeper import Scorekeeper, reporting
from farkle_pi.view.move_announcements import Announcement
from farkle_pi.view.screens import Aiming, Banner, Screen


class Mode(Enum):
    PLAYING = auto()
    PAUSED = auto()
    OUTLINING = auto()
    AIMING = auto()


class Gaze:
    """Unless `tray_known` to be empty, the first still only shows what was lying there."""

    def __init__(
        self, scorekeeper: Scorekeeper, settings_store: SettingsStore, host: Host, tray_known: bool
    ) -> None:
        self.mode = Mode.PLAYING
        self._scorer, self._settings_store, self._host = scorekeeper, settings_store, host
        self._tray_known, self._last_still = tray_known, Still(0, ())
        self._old_outline = settings_store.current.outline

    @property
    def screen(self) -> Screen | None:
        count = len(self._last_still.dice)
        screens: dict[Mode, Screen] = {
            Mode.PAUSED: Banner("PAUSED", "Press any button to play on"),
            Mode.OUTLINING: Banner(f"{count} dice", "Put a die in each corner, then press ROLL"),
            Mode.AIMING: Aiming(),
        }
        return screens.get(self.mode)

    def watch(self, event: Still | Motion | Glimpse) -> list[Announcement]:
        if isinstance(event, Still):
            self._last_still = event
        if self.mode is not Mode.PLAYING:
            return []
        game = self._scorer.referee.game
        # A bank that waits for the determinator ends the turn, so the next throw may be coming.
        no_dice = game.rules.cards or (
            game.mover and game.mover.box_throws and not game.position.gift
        )
        if self._tray_known and not no_dice:
            return self._scorer.hear(event)
        return self._tray_is_old(event.at) if isinstance(event, Still) else []

    def go_blind(self, at: float) -> list[Announcement]:
        self._last_still = Still(at, ())
        news = self._tray_is_old(at)
        self._tray_known = False
        return news

    def read_now(self, at: float) -> list[Announcement]:
        self._host.read_tray()
        if self._scorer.referee.story.lying:
            return []
        return self._scorer.hear(Command(at, intents.Lying(())))  # so old dice can be a throw

    def mark_corners(self) -> list[Announcement]:
        self._old_outline = self._settings_store.current.outline
        news = self.set_outline(())
        self.mode = Mode.OUTLINING
        return news

    def set_outline(self, corners: outline.Corners) -> list[Announcement]:
        news = list[Announcement]()
        with reporting(news):
            self._settings_store.change(outline=outline.checked(corners))
        self._tray_known = False  # every die is about to have new coordinates
        self.mode = Mode.PLAYING
        self._host.read_tray()
        return news

    def play_on(self, press: Press) -> list[Announcement]:
        """End a pause, the aiming, or the marking of the tray's corners."""
        if self.mode is not Mode.OUTLINING:
            self.mode = Mode.PLAYING
            return [
                Announcement("note", "Play on"),
                *(self._tray_is_old(press.at) if self._tray_known else []),
            ]
        if press.button is Button.ROLL:
            corners = outline.around(self._last_still.dice)
            return [*self.set_outline(corners), Announcement("note", "The outline is set")]
        return [
            *self.set_outline(self._old_outline),
            Announcement("note", "The outline is as it was"),
        ]

    def _tray_is_old(self, at: float) -> list[Announcement]:
        self._tray_known = True
        return self._scorer.hear(Command(at, intents.Lying(self._last_still.dice)))
