"""News that takes the whole screen for a moment."""

from collections.abc import Sequence

from farkle_pi.game import moves
from farkle_pi.game.game import Game
from farkle_pi.view.move_announcements import Announcement, Kind
from farkle_pi.view.screens import Banner, ShownDie

SECONDS: dict[Kind, float] = {
    "banked": 1.8,
    "farkle": 2.2,
    "hot dice": 1.0,
    "last round": 2.0,
    "refused": 2.2,
    "undone": 1.2,
    "note": 1.6,
    "winner": 4.0,
    "fault": 1.6,
}


class Banners:
    def __init__(self) -> None:
        self._queue: list[tuple[float, Banner]] = []  # each with the time that it ends

    def post(self, news: Sequence[Announcement], game: Game, now: float) -> None:
        """Newer news cuts off older, except that faults found together each get their turn."""
        if not all(item.kind == "fault" for item in news):
            self.clear()
        move = game.last.move if game.last else None
        thrown = tuple(map(ShownDie.of, move.dice)) if isinstance(move, moves.Throw) else ()
        for item in news:
            if item.kind in SECONDS:
                start = max([now, *(end for end, _ in self._queue)])
                dice = thrown if item.kind in ("farkle", "hot dice") else ()
                alarm = item.kind in ("farkle", "last round", "winner", "fault")
                self._queue.append(
                    (start + SECONDS[item.kind], Banner(item.headline, item.text, dice, alarm))
                )

    def clear(self) -> None:
        self._queue = []

    def showing(self, now: float) -> Banner | None:
        self._queue = [(end, banner) for end, banner in self._queue if end > now]
        return self._queue[0][1] if self._queue else None
