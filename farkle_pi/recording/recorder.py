"""Keeps what the referee was told and what came of it, for bundles, and the pictures of fixes."""

import time
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from farkle_pi.events import actions
from farkle_pi.events.camera_events import Still
from farkle_pi.events.events import Command, Event, Tick
from farkle_pi.game.dice import plain, without
from farkle_pi.game.game import Game
from farkle_pi.recording.bundle import write_bundle
from farkle_pi.recording.changes import Change, change_between
from farkle_pi.recording.fixed_throws import FixedThrows
from farkle_pi.recording.labels import Label, add_label, drop_labels
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.recording.quota import FIXES, RECORDINGS, make_room
from farkle_pi.referee.referee import Referee
from farkle_pi.settings.settings import Settings
from farkle_pi.store.folders import writing
from farkle_pi.support.errors import StorageError

MINUTE = 60.0


@dataclass
class _Stretch:
    """The events since a moment from which a replay can start, usually just after a bank."""

    referee: Referee
    began: float
    events: list[Event] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)


def _delete_fix(path: Path) -> None:
    drop_labels(path.parent, {path.name})
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"{path}: {error.strerror}") from error


class Recorder:
    """Records play, so that `farkle-pi replay` can repeat it.

    Args:
        folder: Where bundles and fixes are written. With None, nothing is recorded.
        whole_games: Whether to write each game when it ends. If not, only a minute is kept.
        megabytes: The room that bundles and fixes may take together.
    """

    def __init__(
        self,
        folder: Path | None,
        picture_cache: PictureCache,
        whole_games: bool = False,
        megabytes: int = Settings().pictures_mb,
    ) -> None:
        self._most_bytes = megabytes * 1_000_000
        self._folder = folder
        self._fixed_throws = FixedThrows(folder) if folder else None
        self._picture_cache = picture_cache
        self._whole_games = whole_games
        self._stretches: list[_Stretch] = []
        self._now = 0.0
        self.written: list[Path] = []

    def note(self, before: Referee, event: Event, after: Referee) -> None:
        """Record an event, with the referee's state before and after it."""
        self._now = event.at
        if not self._folder:
            return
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
            raise StorageError("Nothing has been recorded yet")
        return self._write("minute", self._last_minute()).name

    def _write(self, kind: str, stretches: list[_Stretch]) -> Path:
        referee = stretches[0].referee
        began = stretches[0].began
        events: list[Event] = [
            *referee.opening_events(began),
            *(event for stretch in stretches for event in stretch.events),
            Tick(self._now),
        ]
        pictures = {}
        for event in events:
            seen = event.action if isinstance(event, Command) else event
            if isinstance(seen, Still | actions.Photo) and seen.picture:
                cached = self._picture_cache.get(seen.picture)
                if cached:
                    pictures[seen.picture] = cached.jpeg
        path = self._unused(RECORDINGS, kind, ".zip")
        changes = [change for stretch in stretches for change in stretch.changes]
        write_bundle(path, referee.game, events, changes, pictures)
        self.written.append(path)
        make_room(path.parents[1], self._most_bytes, path)
        return path

    def keep_fix(
        self, picture: str, read: tuple[int, ...], truth: tuple[int, ...], game: Game
    ) -> None:
        """Save a misread picture with its true faces. It shows the last throw of `game`."""
        cached = self._picture_cache.get(picture)
        if not self._folder or not self._fixed_throws or not cached:
            return
        beside_the_throw = without(cached.faces, read)  # The label must name these dice too.
        if beside_the_throw is None:
            return
        cached.faces = tuple(sorted(plain(beside_the_throw) + truth))
        if cached.saved_as and cached.faces == tuple(sorted(cached.faces_as_read)):
            self.drop_fix(picture)  # It was fixed back, so the reader was right after all.
            return
        path = cached.saved_as or self._unused(FIXES, "fix", ".jpg")
        cached.saved_as = path
        with writing(path) as draft:
            draft.write_bytes(cached.jpeg)
            add_label(path.parent, Label(path.name, list(cached.faces)))
        self._fixed_throws.remember(path, game)
        make_room(self._folder, self._most_bytes, path)

    def drop_fix(self, picture: str) -> None:
        """Delete a picture that `keep_fix` saved, and its label."""
        cached = self._picture_cache.get(picture)
        if not cached or not cached.saved_as:
            return
        _delete_fix(cached.saved_as)
        cached.faces = cached.faces_as_read
        cached.saved_as = None

    def drop_fixes_taken_back(self, before: Game, after: Game) -> None:
        """Delete the saved pictures of throws that have left the game, and their labels.

        Unlike `drop_fix`, this also finds those that were saved before a restart.
        """
        if self._fixed_throws:
            for path in self._fixed_throws.taken_back(before, after):
                _delete_fix(path)

    def _unused(self, folder: str, kind: str, suffix: str) -> Path:
        """A new path. It is numbered as well as dated, since a Pi's clock can repeat itself."""
        assert self._folder
        paths = (
            self._folder / folder / f"{kind}-{time.strftime('%Y%m%d')}-{n}{suffix}"
            for n in count(1)
        )
        return next(path for path in paths if not path.exists())
