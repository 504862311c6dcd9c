"""Learns faces that have no pips from what players say, and forgets what they take back."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import TYPE_CHECKING

from msgspec.structs import replace

from farkle_pi.camera.worker import CameraWorker
from farkle_pi.events.camera_events import Die
from farkle_pi.events.lessons import NOT_A_DIE
from farkle_pi.game.game import Game
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.referee.referee import Referee
from farkle_pi.referee.story import Landing
from farkle_pi.store.lesson_book import LessonBook
from farkle_pi.support.errors import IllegalMoveError, StorageError
from farkle_pi.support.words import _

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array

MOVES_LOOKED_BACK = 8  # for a throw that has just been played

log = logging.getLogger(__name__)


def _pictures_in(game: Game, most: int | None = None) -> set[str | None]:
    return {past.last.picture for past in islice(game.history(), most) if past.last}


def _vouched_for(landing: Landing, is_played: bool) -> Iterator[Die]:
    """The dice whose faces a person has given, or has accepted by playing on."""
    as_read = landing
    while as_read.unfixed:
        as_read = as_read.unfixed
    now = {(die.x, die.y): die for die in landing.dice}
    for read in as_read.dice:
        die = now.get((read.x, read.y))
        if not die:
            yield from [replace(read, face=NOT_A_DIE)] if read.unknown else []
        elif not die.unknown and (
            read.unknown or die.face != read.face or (is_played and not read.sure)
        ):
            yield die


class Teacher:
    """Keeps the lessons in step with the game, on a thread of its own.

    Args:
        learnt: Is called after each answer has been learnt.
        failed: Is told why a lesson could not be saved.
    """

    def __init__(
        self,
        book: LessonBook,
        camera: CameraWorker,
        picture_cache: PictureCache,
        learnt: Callable[[], None],
        failed: Callable[[str], None],
    ) -> None:
        self.book = book
        self._camera = camera
        self._picture_cache = picture_cache
        self._learnt = learnt
        self._failed = failed
        self._thread = ThreadPoolExecutor(1, "teacher")
        self._wanted: dict[str, tuple[Die, ...]] = {}  # What each picture of this game teaches.
        self._names: dict[str, list[str]] = {}  # Its lessons. Only the teacher's thread uses this.

    def note(self, before: Referee, after: Referee) -> None:
        """Follow one change within a game. The game's thread calls this."""
        played = _pictures_in(after.game, MOVES_LOOKED_BACK)
        landing = after.story.landing
        for each in (before.story.landing, landing):
            is_current = each and landing and each.picture == landing.picture
            if each and each.picture and (each is landing or not is_current):
                is_played = each.picture in played
                stands = is_played or each is landing
                self._want(each.picture, tuple(_vouched_for(each, is_played)) if stands else ())
        if self._wanted and after.game.move_number < before.game.move_number:
            for picture in _pictures_in(before.game) - _pictures_in(after.game):
                if picture and not (landing and landing.picture == picture):
                    self._want(picture, ())

    def _want(self, picture: str, dice: tuple[Die, ...]) -> None:
        if dice != self._wanted.get(picture, ()):
            self._wanted[picture] = dice
            self._thread.submit(self._teach, picture, dice)

    def _teach(self, name: str, dice: tuple[Die, ...]) -> None:
        try:
            self.book.forget(self._names.pop(name, []))
            picture = self.picture(name)
            if dice and picture is not None:
                self._names[name] = self._add(picture, dice)
                self._learnt()
        except StorageError as error:
            log.warning("A lesson could not be saved", exc_info=True)
            self._failed(str(error))
        except Exception:  # Nobody waits for this thread, so nobody else would hear of it.
            log.exception("A lesson could not be made")

    def _add(self, picture: "Array", dice: tuple[Die, ...]) -> list[str]:
        from farkle_pi.vision.teaching import lessons_of_dice

        return self.book.add(lessons_of_dice(self._camera.reader(), picture, dice))

    def picture(self, name: str | None) -> "Array | None":
        """A throw's picture, unless it has been dropped."""
        from farkle_pi.vision.pictures import open_shrunk

        cached = self._picture_cache.get(name)
        return open_shrunk(cached.jpeg, "The picture")[0] if cached else None

    def face_of(self, die: Die, picture_name: str | None) -> int | None:
        """What a die in a throw's picture shows by today's lessons, if they leave no doubt."""
        picture = self.picture(picture_name)
        dice = () if picture is None else self._camera.reader().read(picture, die.size).dice
        return next((now.face for now in dice if now.sure and now.widths_from(die) < 0.5), None)

    def teach_face(self, face: int, picture: "Array | None" = None) -> tuple[int, list[str]]:
        """Every die in the picture, or else in the camera's view, shows this face.

        Returns:
            How many dice there are, and the names of the new lessons.

        Raises:
            IllegalMoveError: There are no dice, or the pips of one show another face.
            StorageError: The lessons could not be saved.
        """
        picture = self._camera.frame if picture is None else picture
        if picture is None:
            raise IllegalMoveError(_("The camera gives no picture. Take a photo instead"))
        dice = self._camera.reader().without_lessons().read(picture).dice
        if not dice:
            raise IllegalMoveError(_("I see no dice"))
        for die in dice:
            if die.sure and die.face != face:
                raise IllegalMoveError(
                    _("One die shows {shown}. Turn them all to {face}", shown=die.face, face=face)
                )
        return len(dice), self._add(picture, tuple(replace(die, face=face) for die in dice))

    def finish(self) -> None:
        """Wait for the lessons that are being made."""
        self._thread.shutdown()
