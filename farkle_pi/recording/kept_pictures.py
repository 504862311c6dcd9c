"""Keeps the folders of throws' pictures and of fixes in step with the game's moves."""

import logging
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from farkle_pi.game import moves
from farkle_pi.game.dice import plain, without
from farkle_pi.game.game import Game
from farkle_pi.recording.labels import Label, add_label, drop_labels
from farkle_pi.recording.picture_cache import Picture, PictureCache
from farkle_pi.recording.quota import FIXES, Quota
from farkle_pi.referee.referee import Referee
from farkle_pi.store.folders import writing

log = logging.getLogger(__name__)


class _Throw(NamedTuple):
    """A played throw that has a picture."""

    picture: str
    faces: tuple[int, ...]
    as_a_fix: str  # Its file's name, if it was misread. No other game's throw has that name.


def _throws_ending(games: Iterable[Game], game_id: int | None) -> list[_Throw]:
    throws = []
    for game in games:
        if game.last and (picture := game.last.picture):
            name = f"game{game_id or 0}-move{game.move_number}-{picture}"
            match game.last.move:
                case moves.Throw(dice=faces):
                    throws.append(_Throw(picture, plain(faces), name))
                case moves.RollOff(face):
                    throws.append(_Throw(picture, (face,), name))
    return throws


def _true_faces(picture: Picture, played: tuple[int, ...]) -> list[int] | None:
    """All that a picture shows if its throw was `played`, or None if the reader may be right."""
    thrown = picture.faces if picture.thrown is None else picture.thrown
    if len(played) > len(thrown) and without(picture.faces, played) is not None:
        return None  # The die was read, but was taken to lie aside.
    faces = sorted(plain(without(picture.faces, thrown) or ()) + played)
    return None if faces == sorted(picture.faces) else faces


class KeptPictures:
    """A throw that is played has its picture saved, and is a fix while it differs from that.

    The disk is written on a thread of its own, so that a slow card never holds up the game.

    Args:
        game_id: Gives the number of the game in play.
    """

    def __init__(
        self, folder: Path, cache: PictureCache, most_bytes: int, game_id: Callable[[], int | None]
    ) -> None:
        self._fixes = folder / FIXES
        self._cache = cache
        self._quota = Quota(folder, most_bytes)
        self._game_id = game_id
        self._writer = ThreadPoolExecutor(1, "pictures")

    def follow(self, before: Referee, after: Referee) -> None:
        """Begin to save and delete whatever this step of the referee calls for."""
        landing = after.story.landing
        if landing and not landing.unfixed and (seen := self._cache.in_memory(landing.picture)):
            faces = plain(landing.faces)
            if without(seen.faces, faces) is not None:
                seen.thrown = faces
        if after.game is before.game:
            return
        back, ahead = after.game.since(before.game)
        for throw in _throws_ending(islice(before.game.history(), back), self._game_id()):
            self._later(self._drop_fix, throw.as_a_fix)
        for throw in _throws_ending(ahead, self._game_id()):
            recent = self._cache.in_memory(throw.picture)
            self._later(
                self._save, throw, recent and Picture(recent.jpeg, recent.faces, recent.thrown)
            )

    def make_room_for(self, path: Path) -> None:
        """Count a new file towards the quota."""
        self._later(self._quota.add, path)

    def wait(self) -> None:
        """Return when all that was begun is on the disk."""
        self._writer.submit(lambda: None).result()

    def _later(self, work: Callable[..., None], *arguments: object) -> None:
        def survive() -> None:
            try:
                work(*arguments)
            except Exception:  # Nobody else would hear of it, and the game must go on.
                log.warning("A picture could not be saved or deleted", exc_info=True)

        self._writer.submit(survive)

    def _save(self, throw: _Throw, recent: Picture | None) -> None:
        picture = recent or self._cache.get(throw.picture)
        if not picture:
            return
        if recent and self._cache.folder:
            self._write(self._cache.folder / throw.picture, picture)
        if faces := _true_faces(picture, throw.faces):
            self._write(self._fixes / throw.as_a_fix, picture)
            add_label(self._fixes, Label(throw.as_a_fix, faces))

    def _write(self, path: Path, picture: Picture) -> None:
        with writing(path) as draft:
            draft.write_bytes(picture.as_file())
        self._quota.add(path)

    def _drop_fix(self, name: str) -> None:
        if (self._fixes / name).exists():
            drop_labels(self._fixes, {name})
            (self._fixes / name).unlink()
