"""Keeps what the referee was told and what came of it, for bundles, and the throws' pictures."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from farkle_pi.events.events import Event, Tick
from farkle_pi.recording.bundle import pictured_in, write_bundle
from farkle_pi.recording.changes import Change, change_between
from farkle_pi.recording.kept_pictures import KeptPictures
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.recording.quota import RECORDINGS, THROWS
from farkle_pi.referee.referee import Referee
from farkle_pi.settings.settings import Settings
from farkle_pi.support.errors import StorageError
from farkle_pi.support.words import _

MINUTE = 60.0


@dataclass
class _Stretch:
    """The events since a moment from which a replay can start, usually just after a bank."""

    referee: Referee
    began: float
    events: list[Event] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)


class Recorder:
    """Records play, so that `farkle-pi replay` can repeat it.

    Args:
        folder: Where bundles and pictures are written. With None, nothing is recorded.
        whole_games: Whether to write each game when it ends. If not, only a minute is kept.
        megabytes: The room that bundles and pictures may take together.
        game_id: Gives the number of the game in play.
        keeps_throws: Whether every throw's picture is saved. The demo saves only its fixes.
    """

    def __init__(
        self,
        folder: Path | None,
        picture_cache: PictureCache,
        whole_games: bool = False,
        megabytes: int = Settings().pictures_mb,
        game_id: Callable[[], int | None] = lambda: None,
        keeps_throws: bool = True,
    ) -> None:
        self._folder = folder
        if folder and keeps_throws:
            picture_cache.folder = folder / THROWS
        self._pictures = (
            KeptPictures(folder, picture_cache, megabytes * 1_000_000, game_id) if folder else None
        )
        self._picture_cache = picture_cache
        self._whole_games = whole_games
        self._stretches: list[_Stretch] = []
        self._now = 0.0
        self.written: list[Path] = []

    def note(self, before: Referee, event: Event, after: Referee) -> None:
        """Record an event, with the referee's state before and after it."""
        self._now = event.at
        if not self._pictures:
            return
        self._pictures.follow(before, after)
        change = change_between(before, after)
        if isinstance(event, Tick) and not change:
            return
        if not self._stretches or before.has_no_past:
            self._stretches.append(_Stretch(before, event.at))
        self._stretches[-1].events.append(event)
        if change:
            self._stretches[-1].changes.append(change)
        if not self._whole_games:
            self._stretches = self._last_minute()

    def wait(self) -> None:
        """Return when the pictures of all that was noted are on the disk."""
        if self._pictures:
            self._pictures.wait()

    def _last_minute(self) -> list[_Stretch]:
        older = sum(stretch.began <= self._now - MINUTE for stretch in self._stretches)
        return self._stretches[max(older - 1, 0) :]

    def finish(self) -> None:
        """End the recording of this game, and write it if whole games are recorded."""
        stretches = self._stretches
        self._stretches = []
        if self._whole_games and stretches:
            self._write("game", stretches)

    def save_minute(self) -> str:
        """Write the last minute as a bundle, and return its name."""
        if not self._stretches:
            raise StorageError(_("Nothing has been recorded yet"))
        return self._write("minute", self._last_minute()).name

    def _write(self, kind: str, stretches: list[_Stretch]) -> Path:
        assert self._pictures
        referee = stretches[0].referee
        began = stretches[0].began
        events: list[Event] = [
            *referee.opening_events(began),
            *(event for stretch in stretches for event in stretch.events),
            Tick(self._now),
        ]
        cached = {name: self._picture_cache.get(name) for name in pictured_in(events)}
        pictures = {name: picture.as_file() for name, picture in cached.items() if picture}
        path = self._unused(kind)
        changes = [change for stretch in stretches for change in stretch.changes]
        write_bundle(path, referee.game, events, changes, pictures)
        self.written.append(path)
        self._pictures.make_room_for(path)
        return path

    def _unused(self, kind: str) -> Path:
        """A new path. It is numbered as well as dated, since a Pi's clock can repeat itself."""
        assert self._folder
        paths = (
            self._folder / RECORDINGS / f"{kind}-{time.strftime('%Y%m%d')}-{n}.zip"
            for n in count(1)
        )
        return next(path for path in paths if not path.exists())
