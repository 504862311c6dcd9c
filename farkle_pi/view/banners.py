"""Banners: the announcements that fill the screen for a moment."""

from collections.abc import Sequence

from farkle_pi.events.announcement import Announcement, AnnouncementKind
from farkle_pi.game import moves
from farkle_pi.game.game import Game
from farkle_pi.support.faults import FaultCode
from farkle_pi.view.screens import Banner, ShownDie

# A kind that is not listed has no banner.
SECONDS_SHOWN = {
    AnnouncementKind.BANKED: 1.8,
    AnnouncementKind.FARKLE: 2.2,
    AnnouncementKind.HOT_DICE: 1.0,
    AnnouncementKind.LAST_ROUND: 2.0,
    AnnouncementKind.REFUSED: 2.2,
    AnnouncementKind.UNDONE: 1.2,
    AnnouncementKind.NOTE: 1.6,
    AnnouncementKind.WINNER: 4.0,
    AnnouncementKind.FAULT: 1.6,
}
DAMAGE_SHOWN = 10.0  # seconds. It is told only once, and often before anybody has sat down.
_WITH_DICE = (AnnouncementKind.FARKLE, AnnouncementKind.HOT_DICE)
_WITH_ALARM = (
    AnnouncementKind.FARKLE,
    AnnouncementKind.LAST_ROUND,
    AnnouncementKind.WINNER,
    AnnouncementKind.FAULT,
)


class BannerQueue:
    """The banners that wait to be shown, one after another."""

    def __init__(self) -> None:
        self._queue: list[tuple[float, Banner]] = []  # Each has the time when it ends.

    def post(self, announcements: Sequence[Announcement], game: Game, now: float) -> None:
        """Queue their banners. They replace older ones, unless all of them are faults."""
        if not all(announcement.fault_code for announcement in announcements):
            self.clear()
        move = game.last.move if game.last else None
        thrown = tuple(map(ShownDie.of, move.dice)) if isinstance(move, moves.Throw) else ()
        for announcement in announcements:
            kind = announcement.kind
            if kind not in SECONDS_SHOWN:
                continue
            start = max(now, self._queue[-1][0]) if self._queue else now
            dice = thrown if kind in _WITH_DICE else ()
            banner = Banner(announcement.headline, announcement.text, dice, kind in _WITH_ALARM)
            is_damage = announcement.fault_code is FaultCode.DAMAGED
            seconds = DAMAGE_SHOWN if is_damage else SECONDS_SHOWN[kind]
            self._queue.append((start + seconds, banner))

    def clear(self) -> None:
        """Drop every banner, also the one that is showing."""
        self._queue = []

    def showing(self, now: float) -> Banner | None:
        """The banner to show at this time, if any."""
        self._queue = [(end, banner) for end, banner in self._queue if end > now]
        return self._queue[0][1] if self._queue else None
