"""Chooses which tip to show, and remembers the tips that the family no longer needs."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence

from farkle_pi.events import actions
from farkle_pi.events.announcement import Announcement, AnnouncementKind
from farkle_pi.events.button import Button
from farkle_pi.events.camera_events import Still
from farkle_pi.events.events import Command, Event, Press
from farkle_pi.referee.referee import Referee
from farkle_pi.support.errors import StorageError
from farkle_pi.table.ports import SettingsStore
from farkle_pi.view.tips import Tip, tips_that_apply

TIMES_SHOWN = 3  # for a tip that nobody follows; each throw or turn is one time

_LEARNT_BY_HOLDING = {Button.NEXT: Tip.FIX, Button.UNDO: Tip.MENU, Button.ROLL: Tip.LAST_TURNS}
_LEARNT_BY_CAUSING = {
    AnnouncementKind.BANKED: Tip.BANK,
    AnnouncementKind.PICKED: Tip.OTHER_KEEP,
    AnnouncementKind.UNDONE: Tip.UNDO,
}

log = logging.getLogger(__name__)


class TipChooser:
    """Gives at most one tip for each throw or turn. `words` is the tip now, or ""."""

    def __init__(self, settings_store: SettingsStore) -> None:
        self._settings_store = settings_store
        self._times_shown = Counter[Tip]()
        self._tip: Tip | None = None
        self._chosen_for: object = None
        self.words = ""

    def learn_from(
        self, event: Event, announcements: Sequence[Announcement], referee: Referee
    ) -> None:
        """Stop the tips for whatever a person has just done. `referee` has had the event."""
        by_a_bot = isinstance(event, Command) and event.source == "bot"
        if not by_a_bot:
            self._finish(*_things_done(event, announcements, referee))

    def choose(self, referee: Referee, sees_dice: bool) -> None:
        """Bring `words` up to date with the game."""
        tips = tips_that_apply(referee, sees_dice)
        moment = (referee.game, referee.game.move_number)
        if tips and moment != self._chosen_for:
            self._chosen_for = moment
            self._finish(*(tip for tip, times in self._times_shown.items() if times >= TIMES_SHOWN))
            self._tip = next((tip for tip in tips if not self._is_done(tip)), None)
            if self._tip:
                self._times_shown[self._tip] += 1
        self.words = tips.get(self._tip, "") if self._tip and not self._is_done(self._tip) else ""

    def _is_done(self, tip: Tip) -> bool:
        return tip in self._settings_store.current.tips_done

    def _finish(self, *tips: Tip) -> None:
        new = [tip.value for tip in tips if not self._is_done(tip)]
        if not new:
            return
        try:
            self._settings_store.change(tips_done=[*self._settings_store.current.tips_done, *new])
        except StorageError:
            log.warning("The tips that are done could not be saved", exc_info=True)


def _things_done(
    event: Event, announcements: Sequence[Announcement], referee: Referee
) -> Iterator[Tip]:
    press = event.action if isinstance(event, Command) else event
    if isinstance(press, Press | actions.Tap) and press.held and press.button in _LEARNT_BY_HOLDING:
        yield _LEARNT_BY_HOLDING[press.button]
    kinds = {announcement.kind for announcement in announcements}
    yield from (tip for kind, tip in _LEARNT_BY_CAUSING.items() if kind in kinds)
    if isinstance(event, Still) and AnnouncementKind.THROW in kinds and referee.game.dice:
        yield Tip.THROW
        if referee.game.turn_points:
            yield Tip.THROW_ON
