"""Reads a photograph of a throw. The page's server calls this on one of its worker threads."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from farkle_pi.camera.heap import release_free_memory
from farkle_pi.events import actions
from farkle_pi.events.camera_events import Die
from farkle_pi.recording.picture_cache import PictureCache
from farkle_pi.support.words import _

if TYPE_CHECKING:
    from farkle_pi.vision.net_io import Array
    from farkle_pi.vision.reader import Reading

PIXELS_READ = 5_000_000  # A larger photograph is halved until it fits, to spare the memory.
MARGIN = 3  # Die widths from the dice to the edge of the picture that is kept.
LONGEST_SIDE_KEPT = 1280  # pixels


def opened_photo(file: bytes) -> "Array":
    """A photograph, small enough to read during play.

    Raises:
        PictureError: The file is no picture, or would take too much memory.
    """
    from farkle_pi.vision.pictures import MOST_BYTES_IN_PLAY, open_shrunk

    release_free_memory()
    picture = open_shrunk(file, _("The photo"), PIXELS_READ, MOST_BYTES_IN_PLAY)[0]
    release_free_memory()
    return picture


class PhotoReader:
    """Turns photographs into throws. `read` finds the dice in a picture."""

    def __init__(self, read: Callable[["Array"], "Reading"], picture_cache: PictureCache) -> None:
        self._read = read
        self._picture_cache = picture_cache

    def read(self, file: bytes) -> actions.Photo:
        """The throw that a picture file shows. It may have no dice.

        Only the dice are kept of it, and not its place and time.

        Raises:
            PictureError: The file is no picture.
        """
        from farkle_pi.vision.dice_only import dice_only, worth_keeping
        from farkle_pi.vision.pictures import to_jpeg
        from farkle_pi.vision.reader import of_a_file

        picture = opened_photo(file)
        reading = of_a_file(self._read(picture), 1, "The photo")
        if not reading.dice:
            return actions.Photo((), reading.sure)
        part, things = _around_the_dice(picture, worth_keeping(picture, reading))
        name = self._picture_cache.add(to_jpeg(dice_only(part, things)), tuple(reading.faces))
        return actions.Photo(things[: len(reading.dice)], reading.sure, name)


def _around_the_dice(picture: "Array", dice: list[Die]) -> tuple["Array", tuple[Die, ...]]:
    """The part of the picture that holds the dice, and the dice with their places in that part."""
    import cv2

    margin = MARGIN * max(die.size for die in dice)
    left = max(0, round(min(die.x for die in dice) - margin))
    top = max(0, round(min(die.y for die in dice) - margin))
    right = round(max(die.x for die in dice) + margin)
    bottom = round(max(die.y for die in dice) + margin)
    part = picture[top:bottom, left:right]
    scale = min(1, LONGEST_SIDE_KEPT / max(part.shape))
    part = cv2.resize(part, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    moved = (
        replace(
            die,
            x=round((die.x - left) * scale, 1),
            y=round((die.y - top) * scale, 1),
            size=round(die.size * scale, 1),
        )
        for die in dice
    )
    return part, tuple(moved)
